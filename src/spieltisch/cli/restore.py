from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.common import DatabaseUrl, Language, reporting_errors
from spieltisch.core.errors import InputError, Phrase


def restore(
    file: Annotated[Path, typer.Argument(help="As `spieltisch backup` wrote it.")],
    database: DatabaseUrl = None,
    only_missing: Annotated[
        bool, typer.Option("--only-missing", help="Keep the tables that the database has already.")
    ] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Set those tables back to the backup.")] = False,
    lang: Language = None,
) -> None:
    """Put a backup into a database, also while a server runs."""
    from spieltisch.storage import maintenance
    from spieltisch.storage.restore import OnExisting

    with reporting_errors(lang) as words:
        if only_missing and replace:
            raise InputError(Phrase("Give --only-missing or --replace, not both."))
        existing = OnExisting.replace if replace else OnExisting.keep if only_missing else OnExisting.refuse
        print(maintenance.restore_backup(database, file, existing, words))
