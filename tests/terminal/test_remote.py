import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from pydantic import BaseModel

from spieltisch.core.errors import InputError
from spieltisch.terminal.remote import MOST_BYTES, Link, Remote, UnreachableError


class Reply(BaseModel):
    text: str


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        status, body = self.server.reply
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.paths, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def call(server, status, body):
    server.reply = status, body
    screen = SimpleNamespace(detail="full", words=SimpleNamespace(language="en"))
    return Remote(Link(server.url, "abc"), screen).call(Reply, "", None)


def test_this_computer_is_never_reached_through_a_proxy(server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url)
    monkeypatch.setenv("no_proxy", "")
    assert call(server, 200, b'{"text": "hello"}').text == "hello"
    assert server.paths == ["/tables/abc/console"]


@pytest.mark.parametrize(
    ("status", "body", "message", "retried"),
    [
        (302, b"", "no Spieltisch table", False),
        (200, b"<html>", "no Spieltisch table", False),
        pytest.param(200, b'{"text": "%s"}' % (b"a" * MOST_BYTES), "no Spieltisch table", False, id="huge"),
        (409, b'{"code": "taken", "message": "The seat is taken."}', "The seat is taken", False),
        (502, b"<html>", "502 Bad Gateway", True),
    ],
)
def test_a_bad_reply_is_explained_and_no_redirect_is_followed(server, status, body, message, retried):
    with pytest.raises(InputError, match=message) as caught:
        call(server, status, body)
    assert (isinstance(caught.value, UnreachableError), len(server.paths)) == (retried, 1)
