"""A table on a server, reached by its link."""

import asyncio
import contextlib
import ipaddress
import json
import random
import re
import urllib.request
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit

import httpx2
from pydantic import BaseModel, ValidationError
from socksio import SOCKSError
from websockets.asyncio.client import connect
from websockets.exceptions import (
    ConnectionClosed,
    InvalidProxy,
    InvalidStatus,
    ProxyError,
    WebSocketException,
)

from spieltisch.core.errors import InputError, Phrase, os_cause
from spieltisch.core.files import make_folder
from spieltisch.core.home import home
from spieltisch.core.tokens import new_secret
from spieltisch.tables.keys import derived
from spieltisch.terminal.screen import Screen
from spieltisch.text.protocol import DETAIL_COOKIE, KEY_COOKIE, Frame, JoinInfo, Polled

Shape = TypeVar("Shape", bound=BaseModel)
Greeting = Callable[[], dict[str, Any]]

ANSWER_SECONDS = 20
OPENING_SECONDS = 5
SILENCE_SECONDS = 40
UNKNOWN_TICKET_SECONDS = 1
FIRST_RETRY, LAST_RETRY = 0.3, 5.0
MOST_BYTES = 4 << 20
GONE = (4404, 4410)
BUSY = (429, 503)
NO_LONGER = Phrase("This table is no longer on the server.")
STRANGE = Phrase("What answers at that link is no Spieltisch table, or one too old or too new for this one.")


class GoneError(InputError):
    """The server has nothing at that address."""


class BusyError(InputError):
    """The server asks for patience."""


class UnreachableError(InputError):
    """No answer, so it is worth trying again."""


@dataclass(frozen=True)
class Link:
    # The server's address, with the path that it may be served under.
    site: str
    # Empty for a player's list of games.
    table_id: str
    # "join" for an invitation, "return" for a private or personal link, and none for a page's own address.
    kind: str | None = None
    secret: str = ""

    @classmethod
    def parsed(cls, text: str) -> "Link":
        text = text.strip().strip("<>")
        if re.search(r"/(join|return)/?#?$", text):
            raise InputError(
                Phrase("The link is cut off: its secret comes after the #. Put all of it in quotes.")
            )
        with contextlib.suppress(ValueError):
            parts = urlsplit(text if "://" in text else f"{_likely_scheme(text)}://{text}")
            path = re.fullmatch(
                r"((?:/[\w.~-]+)*?)/(?:tables/(\w+)|me)(?:/(join|return))?/?", parts.path, re.ASCII
            )
            if path and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
                return cls(
                    f"{parts.scheme}://{parts.netloc}{path[1]}", path[2] or "", path[3], parts.fragment
                )
        # The text is not repeated, for it may hold a secret.
        raise InputError(
            Phrase("That is no link to a table. One looks like https://HOST/tables/ID/join#SECRET.")
        )


def _likely_scheme(link: str) -> str:
    """`spieltisch serve` speaks plain HTTP on a port of its own. A public name without a port gets HTTPS."""
    parts = urlsplit(f"//{link}")
    host = parts.hostname or ""
    if parts.port:
        return "https" if parts.port == 443 else "http"
    with contextlib.suppress(ValueError):
        return "http" if ipaddress.ip_address(host).is_private else "https"
    return "http" if "." not in host or host.endswith(".local") else "https"


class ConnectWithoutRedirects(connect):
    """A redirect would carry the key to another host."""

    def process_redirect(self, exc: Exception) -> Exception:
        return exc


def own_key(site: str) -> str:
    """What a browser keeps in a cookie. Each server gets its own, so none can use it at another."""
    path = home() / "key"
    make_folder(path.parent)
    try:
        path.touch(0o600)
        with path.open("r+", encoding="latin-1") as file:
            if not (secret := file.read()):
                file.write(secret := new_secret())
    except OSError as error:
        raise InputError(Phrase("Cannot write {path}: {cause}.", path=path, cause=os_cause(error))) from error
    return derived(secret, site.lower())


class Remote:
    def __init__(self, link: Link, screen: Screen) -> None:
        self.site, self.table_id = link.site, link.table_id
        self.screen = screen
        self.key = own_key(link.site)
        self.direct = urlsplit(link.site).hostname in ("localhost", "127.0.0.1", "::1")

    @property
    def address(self) -> str:
        return f"{self.site}/tables/{self.table_id}" if self.table_id else f"{self.site}/me"

    def _proxy(self) -> str | None:
        """The one that the requests take. Left to itself, websockets overlooks ALL_PROXY."""
        parts, proxies = urlsplit(self.site), urllib.request.getproxies()
        proxy = proxies.get(parts.scheme) or proxies.get("all")
        if self.direct or not proxy or urllib.request.proxy_bypass(parts.netloc):
            return None
        return re.sub("^socks5:", "socks5h:", proxy) if "://" in proxy else f"http://{proxy}"

    def _headers(self) -> dict[str, str]:
        cookie = f"{KEY_COOKIE}={self.key}; {DETAIL_COOKIE}={self.screen.detail}"
        return {"Cookie": cookie, "Accept-Language": self.screen.words.language}

    def door(self, **knock: object) -> JoinInfo:
        """With a link's secret, this takes the seat."""
        return self.call(JoinInfo, "/door", knock or None)

    def call(self, shape: type[Shape], route: str, body: dict[str, Any] | None) -> Shape:
        # No redirect is followed, since it would carry the key to another host.
        request = httpx2.stream(
            "GET" if body is None else "POST",
            f"{self.address}/console{route}",
            content=None if body is None else json.dumps(body),
            headers=self._headers() | {"Content-Type": "application/json", "Accept-Encoding": "identity"},
            timeout=ANSWER_SECONDS,
            follow_redirects=False,
            trust_env=not self.direct,
        )
        try:
            with request as response:
                data = next(response.iter_raw(MOST_BYTES), b"")
        except (httpx2.HTTPError, httpx2.InvalidURL, SOCKSError, OSError, ValueError) as error:
            raise self._unreachable(re.sub(r"^\[\w+ -?\d+\]", "", str(error))) from None
        if not response.is_success:
            raise self._refusal(response, data)
        try:
            return shape.model_validate_json(data)
        except ValidationError:
            raise InputError(STRANGE) from None

    def _refusal(self, response: httpx2.Response, data: bytes) -> InputError:
        with contextlib.suppress(ValueError, LookupError, TypeError):
            failure = json.loads(data)
            if failure["code"]:
                status = response.status_code
                kind = GoneError if 4000 + status in GONE else BusyError if status in BUSY else InputError
                return kind(Phrase("{message}", message=str(failure["message"])))
        if response.is_server_error:
            return self._unreachable(f"HTTP {response.status_code} {response.reason_phrase}")
        return InputError(STRANGE)

    def _unreachable(self, cause: str) -> UnreachableError:
        phrase = Phrase("Nothing answers at {origin}: {cause}.", origin=self.site, cause=cause.strip())
        return UnreachableError(phrase)

    async def frames(self, hello: Greeting) -> AsyncGenerator[Frame | None, None]:
        """For as long as the table exists. None says that the connection is lost and being tried again."""
        retry, worked = FIRST_RETRY, False
        while True:
            width = 0 if self.screen.plain else self.screen.console.width
            heard, trouble = False, None
            # Plain requests are for a proxy that lets no socket through.
            for line in (self._by_socket, self._by_polling):
                try:
                    async with contextlib.aclosing(line(f"/live?width={width}", hello)) as frames:
                        async for frame in frames:
                            retry, worked, heard = FIRST_RETRY, True, True
                            yield frame
                except ValidationError:
                    raise InputError(STRANGE) from None
                except (OSError, WebSocketException) as error:
                    if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code in GONE:
                        raise InputError(NO_LONGER) from None
                    trouble = _lasting_trouble(error)
                if heard:
                    break
            if trouble and not worked:
                raise InputError(trouble)
            yield None
            await asyncio.sleep(retry * (0.5 + random.random()))
            retry = min(2 * retry, LAST_RETRY)

    async def _by_socket(self, route: str, hello: Greeting) -> AsyncGenerator[Frame, None]:
        async with ConnectWithoutRedirects(
            f"ws{self.address.removeprefix('http')}/console{route}",
            additional_headers=self._headers(),
            proxy=self._proxy(),
            max_size=MOST_BYTES,
            open_timeout=OPENING_SECONDS,
            close_timeout=1,
        ) as line:
            await line.send(json.dumps(hello()))
            patience = OPENING_SECONDS
            while True:
                async with asyncio.timeout(patience):
                    text = await line.recv()
                patience = SILENCE_SECONDS
                if text != "{}":
                    yield Frame.model_validate_json(text)

    async def _by_polling(self, route: str, hello: Greeting) -> AsyncGenerator[Frame, None]:
        """Until a request fails, as the first does with a server too old for this."""
        ticket = ""
        while True:
            try:
                polled = await asyncio.to_thread(self.call, Polled, route, hello() | {"ticket": ticket})
            except InputError as error:
                if ticket and isinstance(error, GoneError):
                    raise InputError(NO_LONGER) from None
                return
            if polled.frame:
                yield Frame.model_validate(polled.frame)
            if ticket and not polled.resumed:
                await asyncio.sleep(UNKNOWN_TICKET_SECONDS)
            ticket = polled.ticket


def _lasting_trouble(error: Exception) -> Phrase | None:
    """Of a socket that has never worked. A proxy's address is not repeated, for it may hold a password."""
    if isinstance(error, ProxyError | InvalidProxy):
        return Phrase("The proxy does not let the table's WebSocket through. Check your proxy settings.")
    if isinstance(error, InvalidStatus) and error.response.status_code in range(300, 400):
        return Phrase("The server sends its WebSocket to another address, and your key is not taken there.")
    return None
