"""Keeping one client informed. Its frames are made as it takes them, so a slow one only skips ahead."""

import asyncio
import contextlib
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from typing import Any, Protocol

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError
from starlette.requests import HTTPConnection

from spieltisch.live.reading import read_from
from spieltisch.live.room import Room
from spieltisch.tables.errors import TableError
from spieltisch.tables.table import Table
from spieltisch.web.middleware.rate_limits import client_of, rate_limiter_of, spend
from spieltisch.web.schemas import Hello
from spieltisch.web.visitor import Visitor

HELLO_SECONDS = 10.0
# A page that hears nothing for longer than this knows that its connection is dead.
HEARTBEAT_SECONDS = 15.0
BAD_HELLO = 4422
# It writes a board several times as fast as `json`.
JSON: TypeAdapter[Any] = TypeAdapter(Any)


class FrameSource(Protocol):
    secret: str | None

    async def identify(self) -> None:
        """Finds out whether `secret` is a player's, now."""

    def frame(self, table: Table, present: frozenset[int]) -> dict[str, Any] | None:
        """What is new for this client, if anything."""


SourceFor = Callable[[Visitor, Hello], FrameSource]
Frames = AsyncGenerator[dict[str, Any], None]


class Viewer:
    """A client that follows a table. It is looked up again only when the room's `access` has changed."""

    def __init__(self, visitor: Visitor, room: Room, source: FrameSource) -> None:
        self.visitor = visitor
        self.room = room
        self.source = source
        self.access: object = None
        self._seats: list[int] = []

    async def seats(self) -> list[int]:
        while self.access != (access := self.room.access):
            await self.source.identify()
            self.access, self._seats = access, self.room.table.seats_of(self.source.secret)
        return self._seats


# The reply to a message.
Answer = Callable[[Viewer, str], Awaitable[dict[str, Any]]]


@contextlib.contextmanager
def counted(connection: HTTPConnection) -> Iterator[None]:
    """Against the limits on open connections."""
    rate_limiter = rate_limiter_of(connection)
    with rate_limiter.holding("connections", client_of(connection)), rate_limiter.holding("all-connections"):
        yield


async def frames(viewer: Viewer, heartbeat: float) -> Frames:
    """An empty one after so many seconds without news. The client is present until this is closed."""
    connection, room, source = viewer.visitor.connection, viewer.room, viewer.source
    while True:
        seats = await viewer.seats()
        place = (
            contextlib.nullcontext()
            if seats
            else rate_limiter_of(connection).holding("spectators", room.table.id)
        )
        with place, room.watched(seats), room.listening() as listener:
            due = time.monotonic() + heartbeat
            while True:
                if not seats:
                    await _take_turns(connection.app.state.spectator_lock)
                if seats != await viewer.seats():
                    break
                room.check_open()
                listener.heard = False
                if frame := await read_from(room.table, source.frame, room.table, room.present):
                    yield frame
                    del frame
                    due = time.monotonic() + heartbeat
                while not await listener.hears_by(due):
                    yield {}
                    due = time.monotonic() + heartbeat


async def keep_informed(
    socket: WebSocket, table_id: str, source_for: SourceFor, answer: Answer | None = None
) -> None:
    """With an `answer`, the first frame says `answers`, and each further message gets a `reply`, in turn."""
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            spend(socket, "requests")
            with counted(socket):
                first = await asyncio.wait_for(socket.receive(), HELLO_SECONDS)
                if first["type"] == "websocket.receive":
                    hello = Hello.model_validate_json(first.get("text") or "")
                    visitor = Visitor(socket, hello.language)
                    room = await visitor.registry.room(table_id)
                    await _until_gone(socket, Viewer(visitor, room, source_for(visitor, hello)), answer)
        except (ValidationError, TimeoutError):
            await socket.close(BAD_HELLO, "bad_request")
        except TableError as error:
            await socket.close(4000 + error.code.status, error.code.name)


async def _until_gone(socket: WebSocket, viewer: Viewer, answer: Answer | None) -> None:
    both = _push(socket, viewer, {"answers": True} if answer else {}), _listen(socket, viewer, answer)
    tasks = [asyncio.create_task(work) for work in both]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    # All are asked, or asyncio would log the other's.
    if errors := [error for task in done if (error := task.exception())]:
        raise errors[0]


async def _listen(socket: WebSocket, viewer: Viewer, answer: Answer | None) -> None:
    while (message := await socket.receive())["type"] != "websocket.disconnect":
        if answer:
            await _send(socket, {"reply": await answer(viewer, message.get("text") or "")})
        else:
            spend(socket, "requests")


async def _send(socket: WebSocket, message: dict[str, Any]) -> None:
    text = JSON.dump_json(message).decode()
    try:
        await socket.send_text(text)
    except RuntimeError:
        # The other task, or the event loop, has found the socket closed.
        raise WebSocketDisconnect from None


async def _push(socket: WebSocket, viewer: Viewer, first: dict[str, Any]) -> None:
    async with contextlib.aclosing(frames(viewer, HEARTBEAT_SECONDS)) as coming:
        async for frame in coming:
            await _send(socket, frame | first)
            first = {}
            # Or each waiting connection would keep a board in memory.
            del frame


async def _take_turns(spectator_lock: asyncio.Lock) -> None:
    """One spectator for each round of the event loop, so that a crowd at one table holds up no player."""
    async with spectator_lock:
        await asyncio.sleep(0)
