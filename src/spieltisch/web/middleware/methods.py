"""HEAD wherever GET is taken, and Allow with each 405. FastAPI's routes do neither in full."""

from starlette.datastructures import MutableHeaders
from starlette.routing import Match
from starlette.types import ASGIApp, Message, Receive, Scope, Send

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


class MethodsMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_allow(message: Message) -> None:
            if message.get("status") == 405:
                MutableHeaders(scope=message)["allow"] = ", ".join(_allowed(scope))
            await send(message)

        # A copy, because the server looks at its own to leave out the body, and routing changes it.
        inner = {**scope, "method": "GET" if scope["method"] == "HEAD" else scope["method"]}
        return await self.app(inner, receive, send_with_allow)


def _allowed(scope: Scope) -> list[str]:
    def is_routed(method: str) -> bool:
        return any(
            route.matches({**scope, "method": method})[0] is Match.FULL for route in scope["app"].routes
        )

    # The static files are handed every method, and refuse it themselves.
    methods = ["GET"] if is_routed("OTHER") else list(filter(is_routed, METHODS))
    return sorted([*methods, "HEAD"] if "GET" in methods else methods)
