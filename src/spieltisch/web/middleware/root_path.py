"""Serving under a path, whether or not the proxy strips it."""

from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.routing import Match
from starlette.types import ASGIApp, Receive, Scope, Send

from spieltisch.web.addresses import ROOT_PATH


class RootPathMiddleware:
    """Further in, a request's `path` always begins with its `root_path`, as ASGI has it."""

    def __init__(self, app: ASGIApp, root_path: str) -> None:
        self.app = app
        self.root_path = root_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            if self._was_stripped(scope):
                scope["path"] = self.root_path + scope["path"]
                scope["raw_path"] = quote(scope["path"]).encode()
            scope["root_path"] = self.root_path
            _keep_nearest_cookies(scope)
        # It ends with the request's task. The page for a crash is drawn further out, and needs it too.
        ROOT_PATH.set(self.root_path)
        await self.app(scope, receive, send)

    def _was_stripped(self, scope: Scope) -> bool:
        """Under /games, /games/me is whole and /games/twilight is stripped. Only the routes can tell."""
        path = scope["path"]
        if not f"{path}/".startswith(f"{self.root_path}/"):
            return True
        return not _is_routed(scope, path.removeprefix(self.root_path)) and _is_routed(scope, path)


def _is_routed(scope: Scope, path: str) -> bool:
    return any(route.matches({**scope, "path": path})[0] is not Match.NONE for route in scope["app"].routes)


def _keep_nearest_cookies(scope: Scope) -> None:
    """A Spieltisch further up on this host has cookies of the same names. Browsers send those last."""
    headers = MutableHeaders(scope=scope)
    if cookies := "; ".join(headers.getlist("cookie")):
        nearest: dict[str, str] = {}
        for cookie in cookies.split(";"):
            nearest.setdefault(cookie.partition("=")[0].strip(), cookie.strip())
        headers["cookie"] = "; ".join(nearest.values())


def route_path(scope: Scope) -> str:
    """The request's path as the routes write it."""
    return str(scope["path"]).removeprefix(ROOT_PATH.get())
