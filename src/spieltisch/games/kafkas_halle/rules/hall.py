# mypyc: compiled
"""The hall, and how pawns and barriers move in it.

A square is 16 * rank + file, both from 0, so one test tells whether a step has left the board.
`pieces` is one integer with seven bits for the square of each piece: the seats' pawns, then the light
barriers, then the dark. A barrier's square is the one nearer to a1. A piece that the game lacks is
`NOWHERE`, and so never moves or is met.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, lowest
from spieltisch.games.kafkas_halle.rules.cards import (
    ANTICLOCKWISE,
    BACK,
    CLOCKWISE,
    DARK,
    LIGHT,
    PULL,
    is_direction,
)

# Where the pawn of each side of the table starts: a1, a8, h8, h1. Its goal is the corner opposite.
CORNERS: Final = b"\x00\x70\x77\x07"

FLOOR: Final = 0
GOAL: Final = 1
BLOCK: Final = 2
WALL: Final = 3

FIRST_LIGHT: Final = 4
FIRST_DARK: Final = 6
PIECES: Final = 8
MOST_BARRIERS: Final = 2
PAWNS: Final = 0x0F
BARRIERS: Final = 0xF0
NOWHERE: Final = 0x7F

# For left, right, back and forward: how many edges further clockwise than the player's own each leads.
BEARINGS: Final = b"\x01\x03\x00\x02"
SQUARES: Final = [16 * rank + file for rank in range(8) for file in range(8)]


def square_name(square: int) -> str:
    return "abcdefgh"[square % 16] + str(square // 16 + 1)


def step_towards(edge: i64) -> i64:
    """The edges are rank 1, the a-file, rank 8 and the h-file."""
    length: i64 = 1 if edge & 1 else 16
    return length if edge & 2 else -length


def turned(quarters: i64, card: i64) -> i64:
    return (quarters + (1 if card == CLOCKWISE else 3 if card == ANTICLOCKWISE else 2)) & 3


def square_of(pieces: i64, piece: i64) -> i64:
    return (pieces >> (7 * piece)) & 0x7F


def shifted(pieces: i64, piece: i64, offset: i64) -> i64:
    return pieces + offset * bit(7 * piece)


def barriers_of(pieces: i64) -> i64:
    """The same number for all halls whose barriers stand alike."""
    return pieces >> (7 * FIRST_LIGHT)


@final
class Hall:
    """What never changes in a game: the floor plan, and where everyone sits."""

    def __init__(
        self,
        seats: i64,
        blocks: list[int],
        light: list[tuple[int, ...]],
        dark: list[tuple[int, ...]],
        is_printed: bool,
    ) -> None:
        self.seats: i64 = seats
        self.blocks = blocks
        plan = [FLOOR] * 128
        for square in blocks:
            plan[square] = BLOCK
        for side in [0, 1, 2, 3] if seats > 2 else [0, 2]:
            plan[CORNERS[side]] = GOAL
        self.plan = bytes(plan)
        places: dict[int, tuple[int, ...]] = dict(enumerate(light, FIRST_LIGHT))
        places.update(enumerate(dark, FIRST_DARK))
        # The numbers of those that there are.
        self.barriers = list(places)
        for seat in range(int(seats)):
            places[seat] = (int(CORNERS[seat if seats > 2 else 2 * seat]),)
        opening = spans = 0
        for piece in range(PIECES):
            place = places.get(piece, (NOWHERE,))
            opening += place[0] << (7 * piece)
            spans += (place[-1] - place[0]) << (7 * piece)
        self.opening: i64 = opening
        self.spans: i64 = spans
        # It tells halls apart in a cache, and leaves 32 low bits free. A small number is quicker.
        self.key: int = 0 if is_printed else (2 * (sum([1 << at for at in blocks]) << 64 | spans) + 1) << 32

    def span(self, piece: i64) -> i64:
        """From a piece's square to its other end."""
        return square_of(self.spans, piece)

    def pieces_on(self, pieces: i64, square: i64) -> i64:
        found: i64 = 0
        piece: i64 = 0
        while piece < FIRST_LIGHT:
            if square == square_of(pieces, piece):
                found |= bit(piece)
            piece += 1
        while piece < PIECES:
            offset = square - square_of(pieces, piece)
            if offset == 0 or offset == self.span(piece):
                found |= bit(piece)
            piece += 1
        return found

    def side(self, seat: i64) -> i64:
        return seat if self.seats > 2 else 2 * seat

    def goal(self, seat: i64) -> i64:
        return CORNERS[self.side(seat) ^ 2]

    def edge(self, seat: i64, quarters: i64, direction: i64) -> i64:
        """The edge that lies in this direction for the seat, after so many clockwise quarter turns."""
        bearing: i64 = BEARINGS[direction]
        return (self.side(seat) - quarters + bearing) & 3

    def step(self, seat: i64, quarters: i64, direction: i64) -> i64:
        return step_towards(self.edge(seat, quarters, direction))

    def ground(self, square: i64) -> i64:
        return WALL if square & 0x88 else self.plan[square]

    def at_their_goals(self, pieces: i64) -> i64:
        seats: i64 = 0
        for seat in range(self.seats):
            if square_of(pieces, seat) == self.goal(seat):
                seats |= bit(seat)
        return seats

    def is_free(self, pieces: i64, square: i64) -> bool:
        """Whether a pawn can land here."""
        ground = self.ground(square)
        return ground == GOAL or (ground == FLOOR and self.pieces_on(pieces, square) == 0)

    def landing(self, pieces: i64, seat: i64, step: i64, run_ups: i64) -> i64:
        """The square that a move aims at, over anything."""
        return square_of(pieces, seat) + step * (run_ups + 1) if run_ups < 7 else NOWHERE

    def move(self, pieces: i64, seat: i64, step: i64, run_ups: i64) -> i64:
        square = self.landing(pieces, seat, step, run_ups)
        if self.is_free(pieces, square):
            return shifted(pieces, seat, square - square_of(pieces, seat))
        return pieces

    def train(self, pieces: i64, first: i64, step: i64) -> i64:
        """The pieces that go one square along with this one; none if any of them is held up."""
        moving = waiting = bit(first)
        in_a_pawns_way: i64 = 0
        while waiting:
            piece = lowest(waiting)
            ahead = square_of(pieces, piece) + step
            ground = self.ground(ahead)
            met: i64 = 0
            if has(BARRIERS, piece):
                if ground != FLOOR or self.ground(ahead + self.span(piece)) != FLOOR:
                    return 0
                met = self.pieces_on(pieces, ahead) | self.pieces_on(pieces, ahead + self.span(piece))
            elif ground == FLOOR:
                met = self.pieces_on(pieces, ahead)
                in_a_pawns_way |= met & BARRIERS
                met &= PAWNS
            elif ground != GOAL:
                return 0
            waiting = (waiting & ~bit(piece)) | (met & ~moving)
            moving |= met
        return 0 if in_a_pawns_way & ~moving else moving

    def nudge(self, pieces: i64, piece: i64, step: i64) -> i64:
        moving = self.train(pieces, piece, step)
        while moving:
            pieces = shifted(pieces, lowest(moving), step)
            moving &= moving - 1
        return pieces

    def slide(self, pieces: i64, piece: i64, twin: i64, step: i64) -> i64:
        """One or two pieces go a square each by turns, until neither can."""
        while True:
            after = self.nudge(pieces, piece, step)
            if twin != piece:
                after = self.nudge(after, twin, step)
            if after == pieces:
                return pieces
            pieces = after

    def after(self, pieces: i64, seat: i64, card: i64, target: i64, quarters: i64, run_ups: i64) -> i64:
        """Where the pieces stand once the seat's card has taken effect."""
        if is_direction(card):
            return self.move(pieces, seat, self.step(seat, quarters, card), run_ups)
        if card == LIGHT:
            return self.slide(pieces, FIRST_LIGHT, FIRST_LIGHT + 1, self.step(seat, quarters, BACK))
        if card == DARK:
            return self.slide(pieces, FIRST_DARK, FIRST_DARK + 1, self.step(seat, quarters, BACK))
        if card == PULL:
            return self.slide(pieces, target, target, self.step(seat, quarters, BACK))
        return pieces
