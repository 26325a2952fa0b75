"""The hall from one seat: which way things lie, and how to walk to the exit."""

import heapq
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from spieltisch.games.kafkas_halle.rules.cards import BACK, FORWARD, LEFT, RIGHT
from spieltisch.games.kafkas_halle.rules.hall import BLOCK, CORNERS, WALL, Hall, square_of
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition

AROUND = (FORWARD, RIGHT, BACK, LEFT)


class Leg(NamedTuple):
    direction: int
    squares: tuple[int, ...]


@lru_cache(maxsize=64)
def _steps(hall: Hall, seat: int, quarters: int) -> Mapping[int, int]:
    return {direction: hall.step(seat, quarters, direction) for direction in AROUND}


class Perspective:
    def __init__(self, position: KafkaPosition, seat: int, quarters: int | None = None) -> None:
        self.position, self.hall = position, position.hall
        self.here = square_of(position.pieces, seat)
        self.goal = self.hall.goal(seat)
        self.steps = _steps(self.hall, seat, position.quarters if quarters is None else quarters)

    def offsets(self, square: int) -> list[tuple[int, int]]:
        """From the seat's pawn: up to two directions, forward or back first, each with its distance."""
        ranks, files = square // 16 - self.here // 16, square % 16 - self.here % 16
        along = {16: ranks, -16: -ranks, 1: files, -1: -files}
        distances = ((direction, along[self.steps[direction]]) for direction in (FORWARD, BACK, LEFT, RIGHT))
        return [(direction, distance) for direction, distance in distances if distance > 0]

    def line(self, direction: int) -> list[int]:
        """The squares from the pawn to the wall."""
        squares = [self.here]
        while self.hall.ground(squares[-1] + self.steps[direction]) != WALL:
            squares.append(squares[-1] + self.steps[direction])
        return squares[1:]

    def rows(self) -> list[list[int]]:
        """All squares as the seat sees them: the far row first, each from the left."""
        forward, right = self.steps[FORWARD], self.steps[RIGHT]
        far_left = next(
            corner
            for corner in CORNERS
            if self.hall.ground(corner + forward) == self.hall.ground(corner - right) == WALL
        )
        return [[far_left - row * forward + column * right for column in range(8)] for row in range(8)]

    def way(self) -> list[Leg]:
        """In single steps round the blocks: past the fewest pieces, then shortest, then straightest.

        Where the blocks leave no way round, they count as pieces, since a run-up can leap them.
        """
        return self._way(BLOCK) or self._way(WALL)

    def _way(self, impassable: int) -> list[Leg]:
        queue: list[tuple[int, int, int, int, tuple[Leg, ...]]] = [(0, 0, 0, self.here, ())]
        reached: set[tuple[int, int]] = set()
        while queue:
            obstacles, length, _, square, legs = heapq.heappop(queue)
            if square == self.goal:
                return list(legs)
            heading = legs[-1].direction if legs else -1
            if (square, heading) in reached:
                continue
            reached.add((square, heading))
            for direction, step in self.steps.items():
                ahead = square + step
                if self.hall.ground(ahead) < impassable:
                    if direction == heading:
                        longer = (*legs[:-1], Leg(direction, (*legs[-1].squares, ahead)))
                    else:
                        longer = (*legs, Leg(direction, (ahead,)))
                    met = obstacles + (not self.hall.is_free(self.position.pieces, ahead))
                    heapq.heappush(queue, (met, length + 1, len(longer), ahead, longer))
        return []
