# mypyc: compiled
"""How far a pawn is from its exit, as the bots reckon it: in quarters of an action.

A step costs an action, and so does drawing the permit, but less so where two directions will do.
"""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.learned.noise import mixed
from spieltisch.games.kafkas_halle.rules.hall import (
    BARRIERS,
    BLOCK,
    WALL,
    Hall,
    barriers_of,
    square_of,
    step_towards,
)

STEP: Final = 4
DRAWING: Final = 8
# For getting a barrier out of the way, or over it.
CLEARING: Final = 16
# For getting over a block, in a hall that has no way round.
LEAPING: Final = 32
FAR: Final = 250
UNREACHED: Final = 10_000
OPPOSITE: Final = 0x77


@final
class Measured:
    """The distances depend on nothing but the hall, its barriers and the goal."""

    def __init__(self, hall: int, barriers_and_side: i64, distances: bytes) -> None:
        self.hall: Final = hall
        self.barriers_and_side: Final = barriers_and_side
        self.distances: Final = distances


# For all halls together. A dict would box each key, which takes longer than all the rest.
CACHE_SIZE: Final = 1 << 16
CACHE: Final = [Measured(0, -1, b"")] * CACHE_SIZE


def distance(hall: Hall, pieces: i64, seat: i64) -> i64:
    return distance_map(hall, pieces, seat)[square_of(pieces, seat)]


def distance_map(hall: Hall, pieces: i64, seat: i64) -> bytes:
    """The distance from each square."""
    key = barriers_of(pieces) * 4 + hall.side(seat)
    slot = mixed(key) & (CACHE_SIZE - 1)
    found = CACHE[slot]
    if found.barriers_and_side != key or found.hall != hall.key:
        found = CACHE[slot] = Measured(hall.key, key, measured(hall, pieces, hall.goal(seat)))
    return found.distances


def measured(hall: Hall, pieces: i64, goal: i64) -> bytes:
    """A maze's long ways are scaled down to fit."""
    distances = spread(hall, pieces, goal, BLOCK)
    if distances[goal ^ OPPOSITE] == UNREACHED:
        distances = spread(hall, pieces, goal, WALL)
    longest: i64 = FAR
    for square in range(128):
        needed: i64 = distances[square]
        if longest < needed < UNREACHED:
            longest = needed
    for square in range(128):
        needed = distances[square]
        distances[square] = (
            FAR if needed == UNREACHED else needed if longest == FAR else needed * FAR // longest
        )
    return bytes(distances)


def spread(hall: Hall, pieces: i64, goal: i64, impassable: i64) -> list[int]:
    distances = [UNREACHED] * 128
    distances[goal] = 0
    improved: list[int] = [goal]
    done = 0
    while done < len(improved):
        origin: i64 = improved[done]
        done += 1
        for edge in range(4):
            square = origin + step_towards(edge)
            ground = hall.ground(square)
            if ground < impassable:
                needed = by_neighbours(distances, square)
                if ground == BLOCK:
                    needed += LEAPING
                elif hall.pieces_on(pieces, square) & BARRIERS:
                    needed += CLEARING
                if needed < distances[square]:
                    distances[square] = needed
                    improved.append(square)
    return distances


def by_neighbours(distances: list[int], square: i64) -> i64:
    """Wait for the best direction, or take whichever of the best two comes first."""
    best: i64 = UNREACHED
    second: i64 = UNREACHED
    for edge in range(4):
        neighbour = square + step_towards(edge)
        needed: i64 = UNREACHED if neighbour & 0x88 else distances[neighbour]
        if needed < best:
            best, second = needed, best
        elif needed < second:
            second = needed
    return STEP + min(DRAWING + best, (DRAWING + best + second) >> 1)
