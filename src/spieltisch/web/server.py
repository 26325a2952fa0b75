"""Running the application."""

import contextlib
import errno
import logging
import os
import re
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from dataclasses import replace

import uvicorn

from spieltisch.core.errors import OS_CAUSES, InputError, Phrase, os_cause, quoted
from spieltisch.core.signals import STOP_SIGNALS, handling
from spieltisch.storage.clubs import members
from spieltisch.storage.database import default_url
from spieltisch.storage.store import Store
from spieltisch.text.words import Words
from spieltisch.web import garbage
from spieltisch.web.app import create_app
from spieltisch.web.http_protocol import HttpProtocol, SocketProtocol
from spieltisch.web.middleware.guard import BODY_LIMIT
from spieltisch.web.settings import Settings, address, hostname

OPEN_FILES = 24_000
PUBLIC_URL = re.compile(r"(https?://[^/?#\s]+)((?:/[\w~-][\w.~-]*)*)", re.ASCII | re.IGNORECASE)
# Under these, one request could mean two routes, depending on whether the proxy has stripped the path.
AMBIGUOUS_PATHS = ("/api", "/static")


def checked_public_url(url: str) -> str:
    """As a browser writes it, and without a slash at its end."""
    parts = PUBLIC_URL.fullmatch(url.strip().rstrip("/"))
    if not parts or not hostname(parts[0]):
        phrase = Phrase(
            "--public-url must look like https://games.example or https://example.org/games, "
            "with a path of plain letters, digits and dashes: {url}",
            url=quoted(url),
        )
        raise InputError(phrase)
    origin, path = parts[1].lower(), parts[2]
    if path in AMBIGUOUS_PATHS:
        raise InputError(Phrase("Spieltisch uses {path} itself. Give --public-url another path.", path=path))
    return origin.removesuffix(":443" if origin.startswith("https") else ":80") + path


def _cannot_listen(host: str, port: int, error: Exception) -> Phrase:
    number = error.errno if isinstance(error, OSError) else None
    if isinstance(error, OverflowError):
        cause = Phrase("ports go from 0 to 65535")
    elif isinstance(error, OSError) and not isinstance(error, socket.gaierror):
        cause = os_cause(error)
    else:
        cause = OS_CAUSES[errno.EADDRNOTAVAIL]
    if number == errno.EADDRINUSE:
        return Phrase(
            "Cannot listen on {host}, port {port}: {cause}. "
            "Is Spieltisch running already? --port picks another.",
            host=host,
            port=port,
            cause=cause,
        )
    return Phrase("Cannot listen on {host}, port {port}: {cause}.", host=host, port=port, cause=cause)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # create_server would report an unknown name as a plain OSError with the resolver's number.
        socket.getaddrinfo(host or None, 0, family)
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError, UnicodeError, TypeError) as error:
        raise InputError(_cannot_listen(host, port, error)) from error
    # Connections inherit it. Without it a small reply can wait 40 ms for the client's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextlib.contextmanager
def listening(host: str, port: int) -> Iterator[list[socket.socket]]:
    """:: takes IPv4 too. One socket for both would disguise IPv4 clients, which --proxy must recognise."""
    with contextlib.ExitStack() as stack:
        listeners = [stack.enter_context(listen(host, port))]
        if address(host) == address("::"):
            listeners.append(stack.enter_context(listen("0.0.0.0", listeners[0].getsockname()[1])))
        yield listeners


def own_url(settings: Settings) -> str:
    found = address(settings.host)
    host = ("127.0.0.1" if found.version == 4 else "::1") if found and found.is_unspecified else settings.host
    origin = f"http://[{host}]:{settings.port}" if ":" in host else f"http://{host}:{settings.port}"
    return origin + settings.root_path


def start_log(level: str) -> None:
    """Libraries log addresses and statements below WARNING, so only our own log goes lower."""
    number = logging.getLevelNamesMapping()[level.upper()]
    logging.basicConfig(level=max(number, logging.WARNING), format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("spieltisch").setLevel(number)


def _allow_many_connections() -> None:
    """Many systems start a process with room for only 1,024 open files, or 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))


def _keep_pauses_short() -> None:
    # A database thread must win the interpreter back some thirty times a commit, and waits this long for it.
    sys.setswitchinterval(0.0005)
    garbage.take_over()


class _Server(uvicorn.Server):
    async def on_tick(self, counter: int) -> bool:
        garbage.collect()
        return await super().on_tick(counter)


def _club_id(store: Store, address: str | None, words: Words) -> str | None:
    """A club can be deleted while the server runs, which must not keep it from starting again."""
    club_id = members.named(store.database, address) if address else None
    if address and not club_id:
        warning = words.say(
            "There is no club {address}, so the lobby shows none.", address=quoted(address.partition("#")[0])
        )
        print(warning, file=sys.stderr, flush=True)
    return club_id


def serve(settings: Settings, database: str | None, open_browser: bool, words: Words) -> None:
    """Until Ctrl-C, SIGTERM or SIGHUP."""
    say = words.say
    _allow_many_connections()
    _keep_pauses_short()
    public_url = settings.public_url and checked_public_url(settings.public_url)
    with (
        listening(settings.host, settings.port) as listeners,
        contextlib.closing(Store(database or default_url())) as store,
    ):
        settings = replace(settings, port=listeners[0].getsockname()[1], public_url=public_url)
        settings = replace(settings, lobby_club=_club_id(store, settings.lobby_club, words))
        app = create_app(store, settings)
        url = own_url(settings)
        print(say("Spieltisch is at {url}", url=url), flush=True)
        if settings.base_for_others(url) != url:
            print(say("Friends reach it at {url}", url=settings.base_for_others(url)))
        print(say("Ctrl-C stops it. Games are kept."), flush=True)
        if open_browser:
            threading.Thread(target=_open_in_window, args=(url,), daemon=True).start()
        config = uvicorn.Config(
            app,
            http=HttpProtocol,
            ws=SocketProtocol,
            log_config=None,
            access_log=False,
            ws_max_size=BODY_LIMIT,
            server_header=False,
            forwarded_allow_ips=[str(network) for network in settings.proxies],
            timeout_graceful_shutdown=5,
        )
        server = _Server(config)
        # uvicorn knows no SIGHUP, and raises the other signals again once it has shut down.
        with handling(STOP_SIGNALS, server.handle_exit), contextlib.suppress(KeyboardInterrupt):
            server.run(listeners)


def _open_in_window(url: str) -> None:
    """Without a desktop Python would pick a text browser, which would take over this terminal."""
    desktop = (
        sys.platform != "linux"
        or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME"} & os.environ.keys()
    )
    if desktop:
        webbrowser.open(url)
