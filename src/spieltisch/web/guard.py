"""What every request passes first: Host, Origin and size. What every response gets: strict headers."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spieltisch.core.errors import Phrase
from spieltisch.tables.errors import Code
from spieltisch.web.failures import failure, web_error
from spieltisch.web.settings import Settings

BODY_LIMIT = 64 * 1024
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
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


class Guard:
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

        body = None if refusal else await _whole_body(receive)
        if body is None:
            response = failure(HTTPConnection(scope), web_error(*refusal or (Code.too_large, TOO_LARGE)))
            return await response(scope, receive, send_strictly)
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


async def _whole_body(receive: Receive) -> bytes | None:
    """None if it is too large, whatever length it claimed."""
    body = b""
    while len(body) <= BODY_LIMIT:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return body if len(body) <= BODY_LIMIT else None
