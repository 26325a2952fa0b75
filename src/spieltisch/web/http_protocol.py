"""uvicorn's protocols, with what its settings do not offer."""

import asyncio
import time
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

from spieltisch.web import garbage
from spieltisch.web.deflate import SHORTEST_BYTES, DeflateFactory

HEAD_SECONDS = 10.0
DEFLATE = DeflateFactory()


class SocketProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.conn.available_extensions = [DEFLATE]
        self._spoke_at = 0.0

    def handle_text(self, event: Frame) -> None:
        self._spoke_at = time.monotonic()
        super().handle_text(event)

    def send_keepalive_ping(self) -> None:
        """Only to a client that has been silent for the whole interval."""
        early = self._spoke_at + (self.ping_interval or 0) - time.monotonic()
        if early > 0:
            self.ping_timer = self.loop.call_later(early, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()

    async def send(self, message: Any) -> None:
        await super().send(message)
        if len(message.get("text") or "") > SHORTEST_BYTES:
            garbage.collect()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # It refers back to the compressor's owner, which would wait for one of the rare full collections.
        self.conn.parser.close()


class HttpProtocol(H11Protocol):
    """With a deadline for each request's head. uvicorn itself would wait for ever."""

    _head_timer: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._head_timer = self.loop.call_later(HEAD_SECONDS, self._close_if_idle)

    def on_response_complete(self) -> None:
        self._head_timer.cancel()
        self._head_timer = self.loop.call_later(HEAD_SECONDS, self._close_if_idle)
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._head_timer.cancel()
        super().connection_lost(exc)

    def _close_if_idle(self) -> None:
        # A WebSocket has taken the transport over, and has deadlines of its own.
        if self.transport.get_protocol() is self and (self.cycle is None or self.cycle.response_complete):
            self.transport.close()
