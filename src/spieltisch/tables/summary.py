"""What a list of games says of a table to one of its players. It is stored, so listing replays no game."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from spieltisch.core.outcome import Outcome
from spieltisch.core.record import Takeover
from spieltisch.tables.leaving import removal, sole_seats
from spieltisch.tables.seat import Seat, seat_names
from spieltisch.tables.table import Table
from spieltisch.text.results import result_names, taken_over
from spieltisch.text.words import Words

WON, TIED, LOST = "won", "tied", "lost"


class Urgency(IntEnum):
    """A list begins with the highest. The numbers are stored."""

    OVER = 0
    WAITING = 1
    RUNNING = 2
    # Other people wait for the player's move.
    AWAITED = 3


class Summary(NamedTuple):
    urgency: Urgency
    own: tuple[int, ...]
    actor: int | None
    your_turn: bool
    # A person waits for a step that the server is to take.
    server_acts: bool
    outcome: Outcome | None
    # WON, TIED or LOST. None if the game is not over, a bot finished it, or the player held several seats.
    result: str | None
    stand_ins: tuple[Takeover, ...]
    # A hint, an undo or a stand-in had a part in the game.
    assisted: bool
    removal: str | None
    # The seats of the other sides.
    opponents: tuple[int, ...] = ()


class ListedTable(NamedTuple):
    id: str
    game: str
    status: str
    seats: Sequence[Seat]
    practice: bool
    # Of the latest move, or of the start or the end. In seconds since 1970.
    moved_at: float
    summary: Summary

    def names(self, words: Words) -> list[str]:
        names = seat_names(self.seats, words)
        return result_names(words, names, self.summary.stand_ins) if self.summary.outcome else names


class Listing(NamedTuple):
    tables: list[ListedTable]
    # The cursor of the next page.
    next: str | None


EMPTY = Listing([], None)


def summaries(table: Table) -> dict[str, Summary]:
    """By the player's id."""
    return {player: _summary(table, player) for player in table.players}


def _summary(table: Table, player: str) -> Summary:
    own = sole_seats(table, player) or table.players[player]
    your_turn = table.deciding in own
    if table.status != "playing":
        urgency = Urgency.OVER if table.outcome else Urgency.WAITING
    else:
        urgency = Urgency.AWAITED if your_turn and set(table.people) - set(own) else Urgency.RUNNING
    return Summary(
        urgency=urgency,
        own=tuple(own),
        actor=table.actor,
        your_turn=your_turn,
        server_acts=table.actor is not None and table.deciding is None and bool(table.attending),
        outcome=table.outcome,
        result=_result(table, own),
        stand_ins=table.stand_ins,
        assisted=table.assisted,
        removal=removal(table, player),
        opponents=tuple(seat for side in table.game.sides if own[0] not in side for seat in side),
    )


def _result(table: Table, own: list[int]) -> str | None:
    if not table.outcome or len(own) > 1 or own[0] in taken_over(table.stand_ins):
        return None
    sides = [side for side in table.game.sides if set(side) & set(table.outcome.winners)]
    if sides and own[0] not in table.outcome.winners:
        return LOST
    return WON if len(sides) == 1 else TIED
