"""The games that can be reviewed on this server, and the thread that leafs through them."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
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
class Subject:
    """A finished table or an uploaded record. Neither ever changes."""

    id: str
    timeline: Timeline
    table: Table | None
    reviews: dict[int, Review] = field(default_factory=dict)

    def names(self, words: Words) -> list[str]:
        record = self.timeline.record
        return self.table.names(words) if self.table else shown_names(record.players, record.game.players)


class Library:
    def __init__(self, registry: RoomRegistry) -> None:
        self.registry = registry
        self._subjects: OrderedDict[str, Subject] = OrderedDict()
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
        return await self.registry.keep_upload(checked)

    async def subject(self, subject_id: str) -> Subject:
        """The only way to a game's cards. It asks the club each time, so what is deleted is gone."""
        source: str | Table
        if len(subject_id) == UPLOAD_ID_LENGTH:
            source = await self.registry.upload(subject_id)
        elif not (source := (await self.registry.room(subject_id)).table).outcome:
            raise TableError(
                Code.not_over, Phrase("This game is still running. It can be reviewed once it is over.")
            )
        subject = self._subjects.get(subject_id) or await self.in_thread(_opened, subject_id, source)
        subject = self._subjects.setdefault(subject_id, subject)
        self._subjects.move_to_end(subject_id)
        self._forget_oldest()
        return subject

    def _forget_oldest(self) -> None:
        subjects = self._subjects
        while len(subjects) > 1 and (
            len(subjects) > MOST_GAMES or sum(each.timeline.end for each in subjects.values()) > MOST_STEPS
        ):
            subjects.popitem(last=False)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


def _opened(subject_id: str, source: str | Table) -> Subject:
    if isinstance(source, str):
        return Subject(subject_id, Timeline(Record.from_json(source)), None)
    timeline = Timeline(source.record(Words("en")))
    timeline.check_begun()
    return Subject(subject_id, timeline, source)
