"""Running the application."""

import contextlib
import logging
import os
import socket
import sys
import threading
import webbrowser
from dataclasses import replace
from urllib.parse import urlsplit

import uvicorn

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.kit.words import Words
from spieltisch.tables.database import default_url
from spieltisch.tables.store import Store
from spieltisch.web.app import create_app
from spieltisch.web.guard import BODY_LIMIT
from spieltisch.web.settings import Settings, address, hostname
from spieltisch.web.visitor import PACKAGE


def public_origin(url: str) -> str:
    origin = url.strip().rstrip("/").lower()
    parts = urlsplit(origin) if hostname(origin) else None
    if not parts or parts.scheme not in ("http", "https") or origin != f"{parts.scheme}://{parts.netloc}":
        phrase = Phrase(
            "--public-url must look like https://games.example, with no path: {url}", url=quoted(url)
        )
        raise InputError(phrase.of(PACKAGE))
    return origin.removesuffix(":443" if parts.scheme == "https" else ":80")


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError, UnicodeError, TypeError) as error:
        phrase = Phrase(
            "Cannot listen on {host}, port {port}: {cause}. "
            "Is Spieltisch running already? --port picks another.",
            host=host,
            port=port,
            cause=str(getattr(error, "strerror", None) or error).partition(" (")[0],
        )
        raise InputError(phrase.of(PACKAGE)) from error
    # Connections inherit it. Without it a small reply can wait 40 ms for the client's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def own_url(settings: Settings) -> str:
    found = address(settings.host)
    host = ("127.0.0.1" if found.version == 4 else "::1") if found and found.is_unspecified else settings.host
    return f"http://[{host}]:{settings.port}" if ":" in host else f"http://{host}:{settings.port}"


def serve(settings: Settings, database: str | None, open_browser: bool, words: Words) -> None:
    """Until Ctrl-C."""
    say = words.including(PACKAGE).say
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    public_url = settings.public_url and public_origin(settings.public_url)
    with listen(settings.host, settings.port) as listener:
        settings = replace(settings, port=listener.getsockname()[1], public_url=public_url)
        app = create_app(Store(database or default_url()), settings)
        url = own_url(settings)
        print(say("Spieltisch is at {url}", url=url), flush=True)
        if settings.base_for_others(url) != url:
            print(say("Friends reach it at {url}", url=settings.base_for_others(url)))
        print(say("Ctrl-C stops it. Games are kept."), flush=True)
        if open_browser:
            threading.Thread(target=_open_in_window, args=(url,), daemon=True).start()
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            ws_max_size=BODY_LIMIT,
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _open_in_window(url: str) -> None:
    """Without a desktop Python would pick a text browser, which would take over this terminal."""
    desktop = (
        sys.platform != "linux"
        or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME"} & os.environ.keys()
    )
    if desktop:
        webbrowser.open(url)
