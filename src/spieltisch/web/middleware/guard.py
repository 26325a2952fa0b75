"""What every request passes first: Host, Origin, rate and size. What every response gets: strict headers."""

import asyncio

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spieltisch.core.errors import Phrase
from spieltisch.core.files import MEGABYTE
from spieltisch.tables.errors import Code, TableError
from spieltisch.web.middleware.errors import error_response
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.middleware.root_path import route_path
from spieltisch.web.settings import Settings

BODY_LIMIT = 64 * 1024
UPLOAD_PATH = "/review"
BODY_SECONDS = 60.0
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "content-security-policy": POLICY,
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
FOREIGN_HOST = Phrase(
    "This server does not answer to that name. Its operator can allow it with --public-url."
)
FOREIGN_ORIGIN = Phrase("Requests from other sites are refused.")
TOO_LARGE = Phrase("A request may have at most 64 KB.")
RECORD_TOO_LARGE = Phrase("A record may have at most {size} MB.", size=1)


class GuardMiddleware:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        refusal = self._refusal(scope)
        if scope["type"] == "websocket":
            return await (send({"type": "websocket.close"}) if refusal else self.app(scope, receive, send))

        async def send_strictly(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                # Pages hold cards, which the Back button must not bring back.
                headers.setdefault("cache-control", "no-cache" if "etag" in headers else "no-store")
            await send(message)

        try:
            if refusal:
                raise TableError(*refusal)
            spend(HTTPConnection(scope), "requests")
            body = await _whole_body(scope, receive)
        except TableError as error:
            return await error_response(HTTPConnection(scope), error)(scope, receive, send_strictly)
        pending: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return pending.pop() if pending else await receive()

        return await self.app(scope, receive_again, send_strictly)

    def _refusal(self, scope: Scope) -> tuple[Code, Phrase] | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self.settings.knows_host(host):
            return Code.bad_host, FOREIGN_HOST
        if origin is not None and not self.settings.knows_origin(origin, host):
            return Code.bad_origin, FOREIGN_ORIGIN
        return None


async def _whole_body(scope: Scope, receive: Receive) -> bytes:
    """A body is counted as it comes, whatever length it claimed."""
    most, phrase = (
        (MEGABYTE, RECORD_TOO_LARGE) if route_path(scope) == UPLOAD_PATH else (BODY_LIMIT, TOO_LARGE)
    )
    too_large = TableError(Code.too_large, phrase)
    claimed = Headers(scope=scope).get("content-length", "")
    if claimed.isdecimal() and float(claimed) > most:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while len(body) <= most:
                message = await receive()
                body += message.get("body", b"")
                if message["type"] == "http.disconnect":
                    break
                if not message.get("more_body") and len(body) <= most:
                    return bytes(body)
            else:
                raise too_large
    except TimeoutError:
        pass
    raise TableError(Code.bad_request, Phrase("The request's body did not arrive whole."))
