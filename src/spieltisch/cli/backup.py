from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.common import DatabaseUrl, Language, reporting_errors


def backup(
    output: Annotated[Path, typer.Option(metavar="FILE", help="A name that ends in .gz is compressed.")],
    database: DatabaseUrl = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
    lang: Language = None,
) -> None:
    """Copy a server's tables to a file, also while it runs."""
    from spieltisch.storage import maintenance

    with reporting_errors(lang) as words:
        print(maintenance.back_up(database, output, replace, words))
