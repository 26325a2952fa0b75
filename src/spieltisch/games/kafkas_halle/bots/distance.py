# mypyc: compiled
"""How far a pawn is from its exit, as the bots reckon it: in quarters of an action.

A step costs an action, and so does drawing the permit, but less so where two directions will do.
"""

from typing import Final

from mypy_extensions import i64

from spieltisch.games.kafkas_halle.rules.hall import (
    BARRIERS,
    BLOCK,
    Hall,
    barriers_of,
    pieces_on,
    square_of,
    step_towards,
)

STEP: Final = 4
DRAWING: Final = 8
# For getting a barrier out of the way, or over it.
CLEARING: Final = 16
FAR: Final = 250

# By the goal and the barriers. The maps depend on nothing else, so keeping them changes no result.
CACHE: Final[dict[int, bytes]] = {}
CACHE_SIZE: Final = 50_000


def distance(hall: Hall, pieces: i64, seat: i64) -> i64:
    return distance_map(hall, pieces, seat)[square_of(pieces, seat)]


def distance_map(hall: Hall, pieces: i64, seat: i64) -> bytes:
    """The distance from each square."""
    key = barriers_of(pieces) * 4 + hall.side(seat)
    found = CACHE.get(key)
    if found is None:
        if len(CACHE) >= CACHE_SIZE:
            CACHE.clear()
        found = CACHE[key] = measured(hall, pieces, hall.goal(seat))
    return found


def measured(hall: Hall, pieces: i64, goal: i64) -> bytes:
    distances = [FAR] * 128
    distances[goal] = 0
    improved: list[int] = [goal]
    done = 0
    while done < len(improved):
        origin: i64 = improved[done]
        done += 1
        for edge in range(4):
            square = origin + step_towards(edge)
            if hall.ground(square) < BLOCK:
                needed = by_neighbours(distances, square)
                if pieces_on(pieces, square) & BARRIERS:
                    needed += CLEARING
                if needed < distances[square]:
                    distances[square] = needed
                    improved.append(square)
    return bytes(distances)


def by_neighbours(distances: list[int], square: i64) -> i64:
    """Wait for the best direction, or take whichever of the best two comes first."""
    best: i64 = FAR
    second: i64 = FAR
    for edge in range(4):
        neighbour = square + step_towards(edge)
        needed: i64 = FAR if neighbour & 0x88 else distances[neighbour]
        if needed < best:
            best, second = needed, best
        elif needed < second:
            second = needed
    return STEP + min(DRAWING + best, (DRAWING + best + second) >> 1)
