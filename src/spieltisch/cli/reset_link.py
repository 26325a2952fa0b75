from typing import Annotated

import typer

from spieltisch.cli.common import DatabaseUrl, Language, reporting_errors


def reset_link(
    table: Annotated[str, typer.Argument(help="The table's address or id.")],
    player: Annotated[str, typer.Argument(help="The player's name, or their seat, counting from 0.")],
    public_url: Annotated[
        str,
        typer.Option(
            metavar="URL",
            envvar="SPIELTISCH_PUBLIC_URL",
            help="The server's address, if TABLE is an id.",
        ),
    ] = "http://127.0.0.1:8765",
    database: DatabaseUrl = None,
    lang: Language = None,
) -> None:
    """Print a new private link for a seat, and sign its devices out."""
    from spieltisch.storage import maintenance

    with reporting_errors(lang) as words:
        print(maintenance.reset_link(database, table, player, public_url, words))
