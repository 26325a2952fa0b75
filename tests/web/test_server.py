"""HTTP as its standard and its clients expect it."""

import asyncio
import errno
import gc
import socket

import pytest
import uvicorn
from websockets.asyncio.client import connect

from spieltisch.core.errors import OS_CAUSES, InputError
from spieltisch.text.words import Words
from spieltisch.web import http_protocol
from spieltisch.web.server import listen, listening
from spieltisch.web.visitor import Visitor
from tests.live.registries import in_loop
from tests.web.calling import Remote, failure
from tests.web.in_process import Device, serving


def test_head_answers_as_get_does_without_the_body(http):
    for path in ("/", "/healthz", "/review", "/static/review/review.css", Remote(http).path, "/nowhere"):
        head, get = http.head(path), http.get(path)
        assert (head.status_code, head.content) == (get.status_code, b"")
        assert head.headers["content-length"] == get.headers["content-length"]


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [
        ("POST", "/healthz", "GET, HEAD"),
        ("HEAD", "/api/tables", "POST"),
        ("OPTIONS", "/review", "GET, HEAD, POST"),
        ("PUT", "/static/review/review.css", "GET, HEAD"),
    ],
)
def test_a_wrong_method_is_told_the_right_ones(http, method, path, allowed):
    reply = http.request(method, path, headers={"accept": "text/html"})
    assert (reply.status_code, reply.headers["allow"]) == (405, allowed)
    assert failure(http.patch(path)) == (405, "wrong_method")


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_every_ipv6_address_includes_ipv4_whose_clients_keep_their_address():
    with listening("::", 0) as (six, four), socket.create_connection(("127.0.0.1", six.getsockname()[1])):
        connection, (client, _) = four.accept()
        connection.close()
    assert client == "127.0.0.1"


def test_a_server_that_cannot_listen_says_why_in_the_players_language():
    def refusal(host, port):
        with pytest.raises(InputError) as raised:
            listen(host, port)
        return Words("de").phrase(raised.value.phrase).partition("öffnen: ")[2]

    with listen("127.0.0.1", 0) as taken:
        in_use = refusal("127.0.0.1", taken.getsockname()[1])
    assert in_use.startswith(f"{Words('de').phrase(OS_CAUSES[errno.EADDRINUSE])}. Läuft Spieltisch schon?")
    assert refusal("127.0.0.1", 70_000) == "Ports gehen von 0 bis 65535."
    for host in ("no..name", "1::2::3"):
        assert refusal(host, 0) == f"{Words('de').phrase(OS_CAUSES[errno.EADDRNOTAVAIL])}."


def test_a_request_leaves_no_visitor_for_the_garbage_collector(sqlite_url):
    def visitors():
        return sum(type(thing) is Visitor for thing in gc.get_objects())

    with serving(sqlite_url) as client:
        gc.collect()
        gc.disable()
        try:
            before = visitors()
            for _ in range(10):
                assert Device(client).get("/healthz").is_success
            # The last one may still be under way.
            assert visitors() <= before + 1
        finally:
            gc.enable()


async def slow_app(scope, receive, send):
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
    await asyncio.sleep(2 * http_protocol.HEAD_SECONDS)
    if scope["type"] == "websocket":
        return await send({"type": "websocket.send", "text": "late"})
    await send({"type": "http.response.start", "status": 204})
    return await send({"type": "http.response.body"})


@in_loop
async def test_a_client_that_sends_no_whole_request_is_cut_off_and_no_other(monkeypatch):
    monkeypatch.setattr(http_protocol, "HEAD_SECONDS", 0.4)
    config = uvicorn.Config(
        slow_app, http=http_protocol.HttpProtocol, lifespan="off", log_config=None, timeout_keep_alive=600
    )
    server, listener = uvicorn.Server(config), listen("127.0.0.1", 0)
    port, half = listener.getsockname()[1], b"GET / HTTP/1.1\r\nHost: localhost\r\n"

    async def answer_to(data):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(data)
        answer = await reader.read()
        writer.close()
        return answer[:12]

    async def first_message():
        async with connect(f"ws://127.0.0.1:{port}", proxy=None) as line:
            return await line.recv()

    serving = asyncio.create_task(server.serve([listener]))
    answers = await asyncio.gather(*map(answer_to, (b"", half, half + b"\r\n" + half)), first_message())
    server.should_exit = True
    await serving
    assert answers == [b"", b"", b"HTTP/1.1 204", "late"]
