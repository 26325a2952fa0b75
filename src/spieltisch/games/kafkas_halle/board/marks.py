"""Marks on the hall's floor: what a permit would do, and what those in the file did.

Places are columns and rows of the unturned hall, from a8.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from spieltisch.games.kafkas_halle.board.viewer import Viewer
from spieltisch.games.kafkas_halle.rules import events
from spieltisch.games.kafkas_halle.rules.cards import (
    NAMES,
    RUN_UP,
    TURN,
    category,
    is_direction,
    shifts_pieces,
)
from spieltisch.games.kafkas_halle.rules.hall import FIRST_DARK, FIRST_LIGHT, Hall, square_of, turned
from spieltisch.games.kafkas_halle.text.hall import shifts

Place = tuple[float, float]
DIRECTIONS = {1: (1, 0), -1: (-1, 0), 16: (0, -1), -16: (0, 1)}
# Where a cross for a move into the wall is drawn.
NEAR_WALL, FAR_WALL = -0.6, 7.6


class Mark(NamedTuple):
    # pawn, light, dark, exit, cross, reach, or the name of a permit that turns the hall
    shape: str
    at: Place
    # Where its arrow begins, if it has one.
    start: Place | None = None
    seat: int | None = None
    askew: bool = False

    @property
    def tip(self) -> Place:
        """The arrow ends short of the middle, which it would cover."""
        (x, y), (from_x, from_y) = self.at, self.start or self.at
        return x - 0.25 * ((x > from_x) - (x < from_x)), y - 0.25 * ((y > from_y) - (y < from_y))


Marks = tuple[Mark, ...]


@cache
def place(square: int, span: int = 0) -> Place:
    """The middle of the piece on that square."""
    end = square + span
    return (square % 16 + end % 16) / 2, 7 - (square // 16 + end // 16) / 2


def shape(piece: int) -> str:
    return "pawn" if piece < FIRST_LIGHT else "light" if piece < FIRST_DARK else "dark"


def is_askew(hall: Hall, piece: int) -> bool:
    """Whether a barrier lies across its picture, which is along a rank if light and a file if dark."""
    return hall.span(piece) == (16 if piece < FIRST_DARK else 1)


@lru_cache(maxsize=2000)
def _journey(hall: Hall, piece: int, start: int, end: int) -> Mark:
    span, seat = hall.span(piece), piece if piece < FIRST_LIGHT else None
    return Mark(shape(piece), place(end, span), place(start, span), seat, is_askew(hall, piece))


def foreseen(viewer: Viewer, card: int, target: int) -> Marks:
    """For a permit of the player whose turn it is."""
    return tuple(_foreseen(viewer, card, target))


def _foreseen(viewer: Viewer, card: int, target: int) -> list[Mark]:
    position = viewer.position
    if category(card) == TURN:
        return _after_turning(viewer, card)
    if card == RUN_UP:
        aims = (
            position.hall.landing(position.pieces, position.player, way, position.run_ups + 1)
            for way in DIRECTIONS
        )
        return [Mark("reach", place(aim)) for aim in aims if position.hall.is_free(position.pieces, aim)]
    if not shifts_pieces(card):
        return []
    after = position.pieces_after(card, target)
    if after == position.pieces and is_direction(card):
        return [_blocked(viewer, card)]
    return [_journey(position.hall, *shift) for shift in shifts(position.pieces, after)]


def _blocked(viewer: Viewer, card: int) -> Mark:
    position = viewer.position
    start = place(square_of(position.pieces, position.player))
    way = DIRECTIONS[position.hall.step(position.player, position.quarters, card)]
    reach = int(position.run_ups) + 1
    x, y = (min(max(start[i] + way[i] * reach, NEAR_WALL), FAR_WALL) for i in (0, 1))
    return Mark("cross", (x, y))


def _after_turning(viewer: Viewer, card: int) -> list[Mark]:
    """Where on the screen the nearest seat's pawn and exit would come to lie."""
    position, seat = viewer.position, viewer.scene.near
    marks = [Mark(NAMES[card], (3.5, 3.5))]
    for thing, square in (("exit", position.hall.goal(seat)), ("pawn", square_of(position.pieces, seat))):
        x, y = place(square)
        for _ in range(turned(0, card)):
            x, y = 7 - y, x
        marks.append(Mark(thing, (x, y), seat=seat))
    return marks


def tracks(viewer: Viewer) -> Marks:
    hall, marks = viewer.position.hall, []
    for action in viewer.actions:
        for event in action.events:
            if event.kind == events.MOVED:
                marks.append(_journey(hall, *event.facts[:3]))
            elif event.kind == events.SLID:
                marks += [_journey(hall, *event.facts[at : at + 3]) for at in range(3, len(event.facts), 3)]
    return tuple(marks)
