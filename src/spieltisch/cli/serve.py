from enum import StrEnum
from typing import Annotated, Any

import typer

from spieltisch.bots.base import bot
from spieltisch.bots.factories import is_weights_file
from spieltisch.cli.common import DatabaseUrl, reporting_errors


class LogLevel(StrEnum):
    debug = "debug"
    info = "info"
    warning = "warning"
    error = "error"


def setting(flag: str, text: str, **more: Any) -> Any:
    """A flag that the environment can set too, as SPIELTISCH_PUBLIC_URL sets --public-url."""
    return typer.Option(f"--{flag}", envvar=f"SPIELTISCH_{flag.upper().replace('-', '_')}", help=text, **more)


def serve(
    host: Annotated[str, setting("host", "0.0.0.0 opens the server to the home network.")] = "127.0.0.1",
    port: Annotated[int, setting("port", "0 takes any free port.")] = 8765,
    public_url: Annotated[
        str | None, setting("public-url", "The address of a tunnel or proxy in front.", metavar="URL")
    ] = None,
    database: DatabaseUrl = None,
    no_browser: Annotated[bool, setting("no-browser", "Do not open the browser.")] = False,
    patience: Annotated[
        float, setting("patience", "Seconds before the others may let a bot sit in for someone.", min=0)
    ] = 90,
    own_bots: Annotated[
        list[str] | None, setting("bot", "Offer a bot of your own.", metavar="MODULE:FACTORY|FILE.npz")
    ] = None,
    lobby_club: Annotated[
        str | None, setting("lobby-club", "Show this club in the lobby, open to all.", metavar="ADDRESS")
    ] = None,
    workers: Annotated[
        int | None, setting("workers", "Processes for bots and reviews; one a core, up to 4.", min=1, max=256)
    ] = None,
    limits: Annotated[
        list[str] | None, setting("limit", "Change a limit, as in tables=100.", metavar="NAME=NUMBER")
    ] = None,
    keep_days: Annotated[
        float | None, setting("keep-days", "Delete tables unchanged for so long; by default never.", min=1)
    ] = None,
    proxies: Annotated[
        list[str] | None,
        setting("proxy", "Believe its X-Forwarded headers; by default this computer's.", metavar="NETWORK"),
    ] = None,
    metrics_from: Annotated[
        list[str] | None,
        setting("metrics-from", "Who may read /metrics; by default this computer.", metavar="NETWORK"),
    ] = None,
    log_level: Annotated[LogLevel, setting("log-level", "debug lists every request.")] = LogLevel.warning,
) -> None:
    """Serve the table for the browser. This is what a bare `spieltisch` does."""
    from spieltisch.web import server
    from spieltisch.web.middleware.rate_limits import parsed_limits
    from spieltisch.web.settings import Settings, networks

    with reporting_errors(None) as words:
        players = {name: bot(name) for name in own_bots or ()}
        of_clients, of_tables = parsed_limits(limits or [], keep_days)
        settings = Settings(
            host=host,
            port=port,
            public_url=public_url,
            patience=patience,
            own_bots=tuple(players),
            trained_for={name: one.trained_for for name, one in players.items() if is_weights_file(name)},
            workers=workers,
            lobby_club=lobby_club,
            limits=of_clients,
            table_limits=of_tables,
            proxies=networks(proxies),
            metrics_from=networks(metrics_from),
        )
        server.start_log(log_level)
        server.serve(settings, database, not no_browser, words)
