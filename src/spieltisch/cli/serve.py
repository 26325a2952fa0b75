from typing import Annotated

import typer

from spieltisch.bots.base import bot
from spieltisch.cli.common import speaking


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 opens the server to the home network.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="0 takes any free port.")] = 8765,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of a tunnel or proxy in front.")
    ] = None,
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="By default SQLite, in the user's data folder.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
    patience: Annotated[
        float, typer.Option(min=0, help="Seconds before the others may let a bot sit in for someone.")
    ] = 90,
    own_bots: Annotated[
        list[str] | None, typer.Option("--bot", metavar="MODULE:FACTORY", help="Offer a bot of your own.")
    ] = None,
) -> None:
    """Serve the table for the browser. This is what a bare `spieltisch` does."""
    from spieltisch.web import server
    from spieltisch.web.settings import Settings

    with speaking(None) as words:
        for name in own_bots or ():
            bot(name)
        settings = Settings(host, port, public_url, patience, tuple(own_bots or ()))
        server.serve(settings, database, not no_browser, words)
