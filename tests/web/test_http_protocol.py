"""The server pings a socket to find out whether anyone is still there."""

import asyncio
from types import SimpleNamespace

import uvicorn
from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode

from spieltisch.web import http_protocol


def test_only_a_silent_client_is_pinged(monkeypatch):
    clock, pings = SimpleNamespace(now=100.0), []
    monkeypatch.setattr(http_protocol, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(
        http_protocol.WebSocketsSansIOProtocol, "send_keepalive_ping", lambda _: pings.append(clock.now)
    )

    async def keepalives():
        config = uvicorn.Config(lambda: None, ws_ping_interval=20, log_config=None)
        protocol = http_protocol.SocketProtocol(config, ServerState(), {})
        protocol.handle_text(Frame(Opcode.TEXT, b"{", fin=False))
        clock.now = 105.0
        protocol.send_keepalive_ping()
        wait = protocol.ping_timer.when() - protocol.loop.time()
        clock.now = 120.0
        protocol.send_keepalive_ping()
        return round(wait)

    assert asyncio.run(keepalives()) == 15
    assert pings == [120.0]
