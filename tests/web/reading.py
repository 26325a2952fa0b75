"""The frames that a page is sent, without a server or a browser."""

from types import SimpleNamespace

from starlette.requests import HTTPConnection

from spieltisch.web.render.frames import PageFrames
from spieltisch.web.schemas import Hello
from spieltisch.web.settings import Settings
from spieltisch.web.visitor import Visitor


def visitor(secret, query="", **preferences):
    cookies = "; ".join(
        f"spieltisch_{name}={value}" for name, value in {"key": secret, **preferences}.items()
    )
    app = SimpleNamespace(state=SimpleNamespace(settings=Settings()))
    headers = [(b"cookie", cookies.encode())]
    return Visitor(HTTPConnection({"type": "http", "app": app, "headers": headers, "query_string": query}))


def reader(secret, query="", **preferences):
    return PageFrames(visitor(secret, query, **preferences), Hello())
