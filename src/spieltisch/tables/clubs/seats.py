"""A club's tables. Only its members sit at them, and they need no invitation."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from spieltisch.core.game import Game
from spieltisch.tables.clubs.members import Club, Member
from spieltisch.tables.context import Context
from spieltisch.tables.keys import player_digest
from spieltisch.tables.players import Player
from spieltisch.tables.seat import Seat
from spieltisch.tables.seating import create_table, free_seat, seat_player
from spieltisch.tables.table import Table
from spieltisch.tables.timing import Timing
from spieltisch.text.seats import HUMAN


class Setup(NamedTuple):
    game: Game
    timing: Timing
    hints: bool


def club_table(club: Club, setup: Setup, sitters: Sequence[Member | str], context: Context) -> Table:
    """Each seat is a member's, a bot's or OPEN."""
    kinds = [HUMAN if isinstance(sitter, Member) else sitter for sitter in sitters]
    table = create_table(setup.game, kinds, (), "normal", context, setup.hints, setup.timing)
    for seat, sitter in enumerate(sitters):
        if isinstance(sitter, Member) and sitter.player:
            table = table.with_seat(seat, Seat(HUMAN, sitter.name, holder=seat, member=sitter.id))
            table = table.with_digest(player_digest(sitter.player), [seat])
    return replace(table, club=club.id)


def sit_down(table: Table, member: Member, seat: int | None, context: Context) -> Table:
    """Whoever has a seat here keeps it, and gets no second one."""
    assert member.player
    if member.player in table.players:
        return table
    seat = free_seat(table, seat)
    table = seat_player(table, Player(member.player, member.name, {}), seat, context)
    return table.with_seat(seat, replace(table.seats[seat], member=member.id))
