# mypyc: compiled
"""The events that take more than a line to put together."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from spieltisch.core.bits import bit, lowest
from spieltisch.games.kafkas_halle.rules.actions import ANSWERING, DEALING, NOBODY
from spieltisch.games.kafkas_halle.rules.cards import EXTRA, FORWARD, RUN_UP, cards_in
from spieltisch.games.kafkas_halle.rules.hall import FLOOR, PIECES, pieces_on, square_of

if TYPE_CHECKING:
    from spieltisch.games.kafkas_halle.rules.position import KafkaPosition


def drawn(position: KafkaPosition, seat: i64, card: i64) -> None:
    """A card that replaces a played one is news by itself; a whole hand is told once it is complete."""
    if position.phase == ANSWERING:
        position.tell("drawn", (seat,), (card,), bit(seat))
        return
    position.tell("dealt", (seat,), (card,), bit(seat))
    if position.owed < (position.seats if position.phase == DEALING else 1):
        position.tell("new-hand", (seat,), cards_in(position.hand(seat)), bit(seat))


def shifted(position: KafkaPosition, after: i64) -> None:
    seat, card, before = position.player, position.card, position.pieces
    if card > FORWARD:
        facts: list[int] = [seat, card, position.target]
        for piece in range(PIECES):
            if square_of(before, piece) != square_of(after, piece):
                facts += [piece, square_of(before, piece), square_of(after, piece)]
        position.tell("slid", tuple(facts))
    elif after != before:
        position.tell("moved", (seat, square_of(before, seat), square_of(after, seat), position.run_ups))
    else:
        hall = position.hall
        square = hall.landing(before, seat, hall.step(seat, position.quarters, card), position.run_ups)
        ground = hall.ground(square)
        obstacle = lowest(pieces_on(before, square)) if ground == FLOOR else NOBODY
        position.tell("stuck", (seat, square_of(before, seat), square, ground, obstacle))


def prepared(position: KafkaPosition) -> None:
    if position.card == RUN_UP:
        position.tell("ran-up", (position.player, position.run_ups))
    elif position.card == EXTRA:
        position.tell("gained", (position.player, position.actions))
    else:
        position.tell("turned", (position.card, position.quarters))
