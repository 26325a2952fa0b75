"""A socket's frames by plain requests, one for each, for a client behind a proxy that drops WebSockets."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from fastapi import FastAPI, Request

from spieltisch.core.tokens import new_secret
from spieltisch.text.protocol import Polled
from spieltisch.web.routes.sockets import Frames, SourceFor, Viewer, counted, frames
from spieltisch.web.schemas import Poll
from spieltisch.web.visitor import Visitor

# A request is answered within this time, which is less than a stopping server waits for it.
HOLD_SECONDS = 4.0
# A client that does not ask again within this time has left.
LINGER_SECONDS = 4.0


class Polls:
    """Between two requests, a client's frames wait here under a ticket that is good once."""

    def __init__(self) -> None:
        self._waiting: dict[str, Frames] = {}
        self._expiries: set[asyncio.Task[None]] = set()

    async def answer(self, request: Request, table_id: str, poll: Poll, source_for: SourceFor) -> Polled:
        """An unknown ticket, as after a lost answer or at another process, is like a new socket."""
        waiting = self._waiting.pop(poll.ticket, None)
        coming = waiting or _opened(request, table_id, poll, source_for)
        frame, ticket = await anext(coming), new_secret()
        self._waiting[ticket] = coming
        expiry = asyncio.create_task(self._expire(ticket))
        self._expiries.add(expiry)
        expiry.add_done_callback(self._expiries.remove)
        return Polled(frame=frame, ticket=ticket, resumed=waiting is not None)

    async def _expire(self, ticket: str) -> None:
        await asyncio.sleep(LINGER_SECONDS)
        if left := self._waiting.pop(ticket, None):
            await left.aclose()

    async def aclose(self) -> None:
        while self._waiting:
            await self._waiting.popitem()[1].aclose()
        for expiry in self._expiries:
            expiry.cancel()


async def _opened(request: Request, table_id: str, poll: Poll, source_for: SourceFor) -> Frames:
    with counted(request):
        visitor = Visitor(request, poll.language)
        viewer = Viewer(visitor, await visitor.registry.room(table_id), source_for(visitor, poll))
        async with contextlib.aclosing(frames(viewer, HOLD_SECONDS)) as coming:
            async for frame in coming:
                yield frame


@contextlib.asynccontextmanager
async def keeping_polls(app: FastAPI) -> AsyncIterator[None]:
    async with contextlib.aclosing(Polls()) as app.state.polls:
        yield


async def next_frame(request: Request, table_id: str, poll: Poll, source_for: SourceFor) -> Polled:
    polls: Polls = request.app.state.polls
    return await polls.answer(request, table_id, poll, source_for)
