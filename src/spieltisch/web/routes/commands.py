"""Carrying out the commands that reach a server, typed or not."""

import asyncio
import contextlib
import logging
from functools import partial

from spieltisch.analysis.hints import hint, hint_lines
from spieltisch.live.reading import read_from
from spieltisch.live.room import OutdatedError, Room
from spieltisch.live.workers import LOADING_SECONDS, WorkerError
from spieltisch.tables.apply import Sender
from spieltisch.tables.dialog import RESIGNING, Confirm, Declined, Dialog, acknowledgement
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.links import seat_in_rematch
from spieltisch.tables.order_texts import order_lines
from spieltisch.tables.playing import check_hints, note_hint
from spieltisch.tables.table import Table
from spieltisch.tables.undo import undo_at_new_table
from spieltisch.text import commands
from spieltisch.text.detail import level_line
from spieltisch.text.protocol import Reply
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.render.table import TableRenderer
from spieltisch.web.schemas import TypedLine
from spieltisch.web.visitor import Visitor

log = logging.getLogger(__name__)

HINT_SECONDS = 1.0
TAKEN = Reply(taken=True)
# A move is stored only if the room's `access` still holds, and the others tell no more than a frame.
NEED_NO_LOOKUP = (commands.Move, commands.Narrowed, commands.Answer, commands.Refusal, Confirm, Declined)


async def submit(
    command: commands.TableCommand, sender: Sender, room: Room, visitor: Visitor, access: object = None
) -> Table:
    if isinstance(command, commands.Chat):
        spend(visitor.connection, "chat")
    return await room.apply(command, sender, visitor.context(), access)


async def start_rematch(room: Room, visitor: Visitor, stronger: int) -> str:
    visitor.own_seats(room.table)
    if not room.table.rematch:
        spend(visitor.connection, "tables")
    return await room.rematch(stronger)


async def reply_to(line: TypedLine, room: Room, renderer: TableRenderer, access: object = None) -> Reply:
    """A refusal is an ordinary reply here, since it is part of play. `access` is for `Room.apply`."""
    try:
        return await _reply(line, room, renderer, access)
    except TableError as error:
        if error.code in (Code.storage_failed, Code.too_many):
            raise
        # A second click, or a resent one: the first has been taken.
        if (
            line.version != room.table.seen_by(renderer.visitor.secret).version
            and error.code is not Code.bad_request
        ):
            return Reply(stale=True)
        return Reply(refused=renderer.presenter.words.phrase(error.phrase))


async def _reply(line: TypedLine, room: Room, renderer: TableRenderer, access: object) -> Reply:
    """The level of detail and muting are the client's to keep, so a reply only tells it to."""
    table, seat, visitor = renderer.table, renderer.seat, renderer.visitor
    dialog = Dialog(line.since, line.offered, line.pending, line.hinted)
    stale = line.version != table.version
    sender = Sender(visitor.secret, line.seat, line.version, line.first_sent)
    meaning = await read_from(table, dialog.meaning, line.text, table, seat, renderer.presenter)
    if access and not isinstance(meaning, NEED_NO_LOOKUP):
        raise OutdatedError
    # Whoever asks something, or mistypes, during a quick response needs more time for it.
    if renderer.timed and not stale and not isinstance(meaning, commands.TableCommand):
        with contextlib.suppress(TableError):
            await submit(
                commands.StopClock(), Sender(visitor.secret, seat, line.version), room, visitor, access
            )
    match meaning:
        case commands.Move():
            await submit(meaning, sender, room, visitor, access)
            return TAKEN
        case commands.Answer(lines):
            return Reply(lines=lines, still_pending=True)
        case Declined(text):
            return Reply(lines=[text])
        case Confirm(question, pending) if pending == RESIGNING or not stale:
            return Reply(lines=[question], pending=pending)
        case commands.Refusal(text) if not stale:
            return Reply(refused=text)
        case commands.Narrowed(steps) if not stale:
            return Reply(offered=list(steps))
        case commands.Undo() if table.outcome:
            seats = visitor.own_seats(table)
            spend(visitor.connection, "tables")
            again = await asyncio.to_thread(undo_at_new_table, table, seats, visitor.context())
            if line.first_sent is not None:
                for made in await visitor.registry.tables_of(visitor.secret):
                    if made.practice and made.record(renderer.words) == again.record(renderer.words):
                        return Reply(next_table=made.id, seat=seat)
            await visitor.registry.create_table(again)
            return Reply(next_table=again.id, seat=seat)
        case commands.TableCommand() as command:
            after = await submit(command, sender, room, visitor, access)
            if seat is not None and _concerns_orders(command, after, seat):
                ended = isinstance(command, commands.QuickResponses)
                news = [renderer.words.say("Quick vetoes are off.")] if ended else []
                return Reply(lines=news + order_lines(after, seat, renderer.presenter))
            if said := acknowledgement(after, command):
                return Reply(lines=[renderer.words.phrase(said)])
            taken = isinstance(command, commands.PassTurn | commands.Undo | commands.Resign)
            return Reply(taken=taken, still_pending=isinstance(command, commands.Chat))
        case commands.Rematch(stronger) if seat is not None:
            later = (await visitor.registry.room(await start_rematch(room, visitor, stronger))).table
            return Reply(next_table=later.id, seat=seat_in_rematch(table, seat, later))
        case commands.ShowHint():
            return await _hint(room, renderer)
        case commands.ShowRules():
            return Reply(rules=renderer.presenter.rules())
        case commands.SetDetail(level):
            return Reply(lines=[level_line(renderer.words, level)], detail=level)
        case commands.Mute(on):
            return Reply(mute=True, muted=on)
        case commands.Save():
            return Reply(
                lines=[renderer.words.say("The server saves the game after every step.")], still_pending=True
            )
        case commands.Quit():
            return Reply(leave=True)
    return Reply(stale=True)


def _concerns_orders(command: commands.TableCommand, table: Table, seat: int) -> bool:
    """Whoever ends quick vetoes is still not asked about what their orders answer."""
    if command == commands.QuickResponses(False):
        return table.allows_orders and bool(table.seats[seat].order.answers or table.passes_until_turn(seat))
    return isinstance(command, commands.SetOrders | commands.PassUntilTurn)


async def _hint(room: Room, renderer: TableRenderer) -> Reply:
    check_hints(renderer.table, renderer.seat)
    spend(renderer.visitor.connection, "hints")
    thinking = partial(hint, seconds=room.workers.share(HINT_SECONDS))
    try:
        found = await room.workers.run(thinking, renderer.view, seconds=HINT_SECONDS + LOADING_SECONDS)
    except WorkerError as error:
        log.warning("A hint failed: %s", error)
        return Reply(refused=renderer.words.say("No hint could be found just now. Try again."))
    if room.table.version != renderer.table.version or renderer.seat is None:
        return Reply(stale=True)
    await room.change(partial(note_hint, seat=renderer.seat))
    return Reply(lines=hint_lines(renderer.presenter, renderer.view, found), hinted=found.step)
