"""The games that can be reviewed on this server, and the thread that replays them."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from spieltisch.analysis.reviews import Review
from spieltisch.analysis.timeline import Timeline
from spieltisch.analysis.uploads import TOO_SLOW, checked_upload
from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.record import Record
from spieltisch.live.registry import RoomRegistry
from spieltisch.live.workers import WorkerError
from spieltisch.tables.errors import Code, TableError, too_busy
from spieltisch.tables.table import Table
from spieltisch.text.seats import shown_names
from spieltisch.text.words import Words

Result = TypeVar("Result")

UPLOAD_ID_LENGTH = 32
WORKER_SECONDS = 30.0
MOST_UPLOADS = 4
MOST_WAITING = 32
# Games stay in memory until there are more than so many, or they have so many steps between them.
MOST_GAMES, MOST_STEPS = 64, 200_000


@dataclass
class Replay:
    """A finished table or an uploaded record. A restored backup can put another game under a table's id."""

    id: str
    timeline: Timeline
    table: Table | None
    reviews: dict[int, Review] = field(default_factory=dict)

    @cached_property
    def key(self) -> tuple[str, int]:
        return self.id, hash(self.timeline.record.steps)

    def shows(self, source: str | Table) -> bool:
        """A table that is read anew has a new state, and an upload's id is its digest."""
        if isinstance(source, str) or self.table is None:
            return True
        return self.table.state is source.state and self.table.version == source.version

    def names(self, words: Words) -> list[str]:
        record = self.timeline.record
        return self.table.names(words) if self.table else shown_names(record.players, record.game.players)


class ReplayCache:
    def __init__(self, registry: RoomRegistry) -> None:
        self.registry = registry
        self._replays: OrderedDict[str, Replay] = OrderedDict()
        # One thread, because a timeline fills its caches without a lock, and live games need the rest.
        self._thread = ThreadPoolExecutor(1, "review")
        self._waiting = self._uploading = 0

    async def in_thread(self, function: Callable[..., Result], *arguments: Any) -> Result:
        if self._waiting >= MOST_WAITING:
            raise too_busy()
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, function, *arguments)
        finally:
            self._waiting -= 1

    async def add(self, data: bytes) -> str:
        """The id of an upload."""
        if self._uploading >= MOST_UPLOADS:
            raise too_busy()
        self._uploading += 1
        try:
            checked = await self.registry.workers.run_in_background(
                checked_upload, data, seconds=WORKER_SECONDS
            )
        except WorkerError:
            raise InputError(TOO_SLOW) from None
        finally:
            self._uploading -= 1
        if isinstance(checked, Phrase):
            raise InputError(checked)
        return await self.registry.save_upload(checked)

    async def replay(self, subject_id: str) -> Replay:
        """The only way to a game's cards. It asks the registry each time, so what is deleted is gone."""
        source = await self._source(subject_id)
        replay = self._replays.get(subject_id)
        if not (replay and replay.shows(source)):
            replay = self._replays[subject_id] = await self.in_thread(_open, subject_id, source)
        if isinstance(source, Table):
            replay.table = source
        self._replays.move_to_end(subject_id)
        self._evict_oldest()
        return replay

    async def _source(self, subject_id: str) -> str | Table:
        if len(subject_id) == UPLOAD_ID_LENGTH:
            return await self.registry.load_upload(subject_id)
        room = await self.registry.room(subject_id)
        # The registry leaves a watched table to its next poll.
        if room.watchers:
            await room.refresh()
        if not room.table.outcome:
            raise TableError(
                Code.not_over, Phrase("This game is still running. It can be reviewed once it is over.")
            )
        return room.table

    def _evict_oldest(self) -> None:
        replays = self._replays
        while len(replays) > 1 and (
            len(replays) > MOST_GAMES or sum(each.timeline.end for each in replays.values()) > MOST_STEPS
        ):
            replays.popitem(last=False)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


def _open(subject_id: str, source: str | Table) -> Replay:
    if isinstance(source, str):
        return Replay(subject_id, Timeline(Record.from_json(source)), None)
    timeline = Timeline(source.record(Words("en")))
    timeline.check_begun()
    return Replay(subject_id, timeline, source)
