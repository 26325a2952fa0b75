"""Keeping one client informed. Its frames are made as it takes them, so a slow one only skips ahead."""

import asyncio
import contextlib
import json
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from typing import Any, Protocol

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError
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


class FrameSource(Protocol):
    secret: str | None

    async def identify(self) -> None:
        """Finds out whether `secret` is a player's, now."""

    def frame(self, table: Table, present: frozenset[int]) -> dict[str, Any] | None:
        """What is new for this client, if anything."""


SourceFor = Callable[[Visitor, Hello], FrameSource]
Frames = AsyncGenerator[dict[str, Any], None]


@contextlib.contextmanager
def counted(connection: HTTPConnection) -> Iterator[None]:
    """Against the limits on open connections."""
    rate_limiter = rate_limiter_of(connection)
    with rate_limiter.holding("connections", client_of(connection)), rate_limiter.holding("all-connections"):
        yield


async def frames(connection: HTTPConnection, room: Room, source: FrameSource, heartbeat: float) -> Frames:
    """An empty one after so many seconds without news. The client is present until this is closed."""
    identified: object = None

    async def own_seats() -> list[int]:
        """A device that is signed out, or becomes a player, revises all the tables where that matters."""
        nonlocal identified
        while identified != (room.catch_ups, room.table.keys):
            identified = room.catch_ups, room.table.keys
            await source.identify()
        return room.table.seats_of(source.secret)

    while True:
        seats = await own_seats()
        place = (
            contextlib.nullcontext()
            if seats
            else rate_limiter_of(connection).holding("spectators", room.table.id)
        )
        with place, room.watched(seats):
            due = time.monotonic() + heartbeat
            while True:
                if not seats:
                    await _take_turns(connection.app.state.spectator_lock)
                if seats != await own_seats():
                    break
                news = room.next_news()
                if frame := await read_from(room.table, source.frame, room.table, room.present):
                    yield frame
                    del frame
                    due = time.monotonic() + heartbeat
                while not news.is_set():
                    try:
                        async with asyncio.timeout(due - time.monotonic()):
                            await news.wait()
                    except TimeoutError:
                        yield {}
                        due = time.monotonic() + heartbeat


async def keep_informed(socket: WebSocket, table_id: str, source_for: SourceFor) -> None:
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            spend(socket, "requests")
            with counted(socket):
                first = await asyncio.wait_for(socket.receive(), HELLO_SECONDS)
                if first["type"] == "websocket.receive":
                    hello = Hello.model_validate_json(first.get("text") or "")
                    visitor = Visitor(socket, hello.language)
                    await _until_gone(
                        socket, await visitor.registry.room(table_id), source_for(visitor, hello)
                    )
        except (ValidationError, TimeoutError):
            await socket.close(BAD_HELLO, "bad_request")
        except TableError as error:
            await socket.close(4000 + error.code.status, error.code.name)


async def _until_gone(socket: WebSocket, room: Room, source: FrameSource) -> None:
    tasks = [asyncio.create_task(_push(socket, room, source)), asyncio.create_task(_gone(socket))]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for task in done:
        task.result()


async def _gone(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        spend(socket, "requests")


async def _push(socket: WebSocket, room: Room, source: FrameSource) -> None:
    async with contextlib.aclosing(frames(socket, room, source, HEARTBEAT_SECONDS)) as coming:
        async for frame in coming:
            await socket.send_text(json.dumps(frame))
            # Or each waiting connection would keep a board in memory.
            del frame


async def _take_turns(spectator_lock: asyncio.Lock) -> None:
    """One spectator for each round of the event loop, so that a crowd at one table holds up no player."""
    async with spectator_lock:
        await asyncio.sleep(0)
