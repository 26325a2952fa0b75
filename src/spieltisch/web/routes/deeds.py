"""What the page has buttons for, and a terminal types as a whole word."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from spieltisch.core.errors import Phrase
from spieltisch.live.room import Room
from spieltisch.tables import playing, seating
from spieltisch.tables.table import Table
from spieltisch.text.protocol import Reply
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.render.table import Drawing
from spieltisch.web.visitor import Visitor

Doing = Callable[[Room, Visitor, int, int], Awaitable[Reply]]

START, STAND_IN, BACK = Phrase("start with bots"), Phrase("stand in"), Phrase("i am back")
AGREE, REFUSE, REMATCH = Phrase("agree"), Phrase("refuse"), Phrase("rematch")
PASS_TURN, ASK_LESS = Phrase("allow all"), Phrase("ask less")


class Deed(NamedTuple):
    word: Phrase
    # Gets the room, the visitor, their seat, and the version that they have seen.
    do: Doing
    # Told on sitting down, for a deed that no notice will mention.
    help: Phrase | None = None


def _changing(change: Callable[[Table, Visitor, int, int], Table]) -> Doing:
    async def do(room: Room, visitor: Visitor, seat: int, version: int) -> Reply:
        await room.change(lambda table: change(table, visitor, visitor.acting_seat(table, seat), version))
        return Reply()

    return do


def _answering(target: int, agreed: bool) -> Doing:
    return _changing(
        lambda table, visitor, *_: seating.answer_claim(table, visitor.seats(table), target, agreed)
    )


async def _rematch(room: Room, visitor: Visitor, seat: int, _: int) -> Reply:
    spend(visitor.connection, "tables")
    return Reply(next_table=await room.rematch(), seat=(seat - 1) % len(room.table.seats))


async def _ask_less(room: Room, visitor: Visitor, seat: int, _: int) -> Reply:
    table = await room.change(lambda table: playing.ask_less(table, seat, not table.seats[seat].ask_less))
    say = visitor.words.say
    less, always = say("You are asked only when you have a choice."), say("You are asked about every card.")
    return Reply(lines=[less if table.seats[seat].ask_less else always])


def _claimed(table: Table) -> int | None:
    """One request for a seat at a time, so that a bare "agree" is never in doubt."""
    return next((number for number, seat in enumerate(table.seats) if seat.claimant), None)


def deeds(table: Table) -> list[Deed]:
    if table.outcome:
        return [Deed(REMATCH, _rematch)]
    found = [
        Deed(START, _changing(lambda table, *_: seating.fill_with_bots(table))),
        Deed(BACK, _changing(lambda table, _, seat, __: playing.come_back(table, [seat]))),
    ]
    if not table.alone:
        sit_in = _changing(
            lambda table, visitor, *_: playing.let_bot_sit_in(
                table, visitor.seats(table), visitor.settings.patience
            )
        )
        help = Phrase('If someone keeps you waiting, "{word}" lets a bot play for them.', word=STAND_IN)
        found.append(Deed(STAND_IN, sit_in, help))
    if table.game.title.passing:
        passing = _changing(lambda table, _, seat, version: playing.pass_this_turn(table, [seat], version))
        found.append(
            Deed(PASS_TURN, passing, Phrase('"{word}" lets the rest of a turn pass.', word=PASS_TURN))
        )
    if table.game.title.passing and not table.alone:
        help = Phrase(
            '"{word}" spares you questions without a choice, which others may notice.', word=ASK_LESS
        )
        found.append(Deed(ASK_LESS, _ask_less, help))
    if (claimed := _claimed(table)) is not None:
        found += [Deed(AGREE, _answering(claimed, True)), Deed(REFUSE, _answering(claimed, False))]
    return found


def notices(drawing: Drawing) -> list[str]:
    """What calls for a deed now."""
    table, seat, say = drawing.table, drawing.seat, drawing.words.say
    if seat is None:
        return []
    if table.outcome:
        ready = [say("A rematch is ready.")] if table.rematch else []
        return [*ready, say('Type "{word}" for another game.', word=REMATCH)]
    found = []
    if table.open_seats:
        found.append(say('Type "{word}" if you will wait no longer.', word=START))
    if table.seats[seat].away:
        found.append(say('Type "{word}" to take your seat back from the bot.', word=BACK))
    if (claimed := _claimed(table)) is not None and (request := drawing.claim_notice(claimed)):
        found += [request, say('Type "{yes}" or "{no}".', yes=AGREE, no=REFUSE)]
    return found
