"""The commands that the page carries out itself: all but moves and questions."""

import asyncio
import logging
from functools import partial
from typing import Any

from spieltisch.analysis.hints import hint, hint_lines
from spieltisch.live.room import Room
from spieltisch.live.workers import WorkerError
from spieltisch.tables import playing, practice
from spieltisch.text.commands import Wish
from spieltisch.text.detail import Detail, level_line
from spieltisch.text.questions import DETAIL, HINT, MUTE, RULES, SAY, UNDO
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.render.table import Drawing
from spieltisch.web.visitor import Visitor

log = logging.getLogger(__name__)

Reply = dict[str, Any]

HINT_SECONDS = 1.0
GRACE_SECONDS = 6.0


async def granted(wish: Wish, version: int, first_sent: int | None, room: Room, drawing: Drawing) -> Reply:
    """The level of detail and muting are the client's to keep, so a reply only tells it to."""
    if wish.word is HINT:
        return await _hint(room, drawing)
    if wish.word is UNDO:
        return await _take_back(version, room, drawing.visitor)
    if wish.word is SAY:
        await say_to_all(wish.text, drawing.seat, room, drawing.visitor, first_sent)
        return {"still_pending": True}
    if wish.word is DETAIL:
        return {"lines": [level_line(drawing.words, Detail(wish.text))], "detail": wish.text}
    if wish.word is MUTE:
        return {"mute": True}
    return {"open": "rules"} if wish.word is RULES else {"go": "/"}


async def say_to_all(
    text: str, seat: int | None, room: Room, visitor: Visitor, first_sent: int | None = None
) -> None:
    spend(visitor.connection, "chat")
    own = visitor.seats(room.table)
    speaker = seat if seat in own else min(own, default=None)
    await room.change(lambda table: playing.chat(table, speaker, text, visitor.registry.limits, first_sent))


async def _hint(room: Room, drawing: Drawing) -> Reply:
    say, view, workers = drawing.words.say, drawing.view, room.workers
    practice.check_hints(drawing.table)
    playing.check_playing(drawing.table)
    if not drawing.deciding:
        return {"refused": say("It is not your turn.")}
    spend(drawing.visitor.connection, "hints")
    thinking = partial(hint, seconds=workers.share(HINT_SECONDS))
    try:
        found = await workers.run(thinking, view, seconds=HINT_SECONDS + GRACE_SECONDS)
    except WorkerError as error:
        log.warning("A hint failed: %s", error)
        return {"refused": say("No hint could be found just now. Try again.")}
    if room.table.version != drawing.table.version:
        return {"stale": True}
    return {"lines": hint_lines(drawing.presenter, view, found), "hinted": found.step}


async def _take_back(version: int, room: Room, visitor: Visitor) -> Reply:
    table = room.table
    seats = visitor.own_seats(table)
    if table.outcome:
        spend(visitor.connection, "tables")
        again = await asyncio.to_thread(practice.second_try, table, seats)
        await visitor.registry.create_table(again)
        return {"go": f"/tables/{again.id}"}
    await room.take_back(seats, version)
    return {"taken": True}
