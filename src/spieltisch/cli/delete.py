import math
from typing import Annotated

import typer

from spieltisch.cli.common import DatabaseUrl, Language, reporting_errors
from spieltisch.core.errors import InputError, Phrase


def delete(
    table: Annotated[
        str | None, typer.Argument(help="The id or link of a table, uploaded record or club.")
    ] = None,
    older_than: Annotated[
        float | None,
        typer.Option(metavar="DAYS", help="All in which nothing has happened for so long, finished or not."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list what would be deleted.")] = False,
    database: DatabaseUrl = None,
    lang: Language = None,
) -> None:
    """Delete a table, or all old ones, also while a server runs."""
    from spieltisch.storage import maintenance

    with reporting_errors(lang) as words:
        wanted = older_than if table is None else table
        if wanted is None or None not in (table, older_than):
            raise InputError(Phrase("Name one table, or give --older-than DAYS."))
        if older_than is not None and not 0 < older_than < math.inf:
            raise InputError(Phrase("--older-than must be a number of days above 0."))
        print(maintenance.delete_data(database, wanted, dry_run, words))
