import asyncio
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from pydantic import BaseModel
from websockets.asyncio.server import serve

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


@pytest.mark.parametrize(
    "origin",
    [
        "http://localhost:8000",
        "http://192.168.1.5",
        "http://laptop.local",
        "http://[::1]:80",
        "https://games.example",
        "https://games.example/Spiele/me",
    ],
)
def test_a_link_needs_no_scheme(origin):
    link = f"{origin.split('://')[1]}/tables/abc/join#secret"
    assert Link.parsed(link) == Link(origin, "abc", "join", "secret")


def remote_at(origin):
    screen = SimpleNamespace(detail="full", plain=True, words=SimpleNamespace(language="en"))
    return Remote(Link(origin, "abc"), screen)


def test_the_socket_follows_no_redirect():
    paths = []

    def redirect(connection, request):
        paths.append(request.path)
        response = connection.respond(307, "")
        response.headers["Location"] = "/elsewhere"
        return response

    async def listen():
        async with serve(None, "127.0.0.1", 0, process_request=redirect) as server:
            await anext(remote_at(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}").frames(dict))

    with pytest.raises(InputError, match="another address"):
        asyncio.run(listen())
    assert len(paths) == 1


@pytest.mark.parametrize(("verdict", "message"), [(0, "no longer on the server"), (2, "proxy does not let")])
def test_the_socket_takes_a_socks_proxy_or_says_that_it_refuses(verdict, message, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    asked = []

    async def gone(connection):
        await connection.close(4410)

    async def pipe(reader, writer):
        while data := await reader.read(4096):
            writer.write(data)
        writer.close()

    async def listen():
        async def socks(reader, writer):
            await reader.read(100)
            writer.write(b"\5\0")
            asked.append(await reader.read(100))
            writer.write(bytes([5, verdict, 0, 1, 0, 0, 0, 0, 0, 0]))
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

        async with (
            serve(gone, "127.0.0.1", 0) as table,
            await asyncio.start_server(socks, "127.0.0.1", 0) as proxy,
        ):
            port = table.sockets[0].getsockname()[1]
            monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
            remote = remote_at(f"http://127.0.0.1:{port}")
            remote.direct = False
            await anext(remote.frames(dict))

    with pytest.raises(InputError, match=message):
        asyncio.run(listen())
    # After a refusal, a plain request is tried too.
    assert len(asked) == (2 if verdict else 1)
