"""Views, steps and outcomes as numbers, which all the adapters share."""

import itertools
import math
import pkgutil
from functools import cached_property, lru_cache
from typing import Any

from spieltisch.adapters.stepping import Stepper
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.extras import requires_extra
from spieltisch.core.game import Game, View
from spieltisch.core.outcome import Outcome
from spieltisch.core.position import Knowledge
from spieltisch.core.tensor import Encoding, TensorWriter

with requires_extra("pettingzoo"):
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["action_mask", "actions", "layout", "rewards", "tensor"]

INTEGERS = (int, np.integer)
# As `TensorWriter` and `Stepper` write them.
CELL = np.dtype("<f4")
MARK = np.dtype(np.int8)


def refusal(phrase: Phrase) -> InputError:
    return InputError(phrase)


class Codec:
    """Steps are numbered in alphabetical order, so the engine is free to renumber its own actions."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.encoding: Encoding | None = (
            pkgutil.resolve_name(game.title.tensor) if game.title.tensor else None
        )
        self.steps = self.chance_steps = tuple(sorted(game.actions))
        self.layout: dict[str, tuple[int, ...]] = {}
        if self.encoding:
            verbs = self.encoding.chance_verbs
            self.chance_steps = tuple(step for step in self.steps if step.split()[0] in verbs)
            self.steps = tuple(step for step in self.steps if step.split()[0] not in verbs)
            self.layout = _measured(game, self.encoding)
        self.size = sum(map(math.prod, self.layout.values()))
        self.numbers = {step: number for number, step in enumerate(self.steps)}
        self.chance_numbers = {step: number for number, step in enumerate(self.chance_steps)}

    def step(self, number: object, chance: bool = False) -> str:
        steps = self.chance_steps if chance else self.steps
        if isinstance(number, np.ndarray) and number.size == 1:
            number = number.item()
        if not isinstance(number, INTEGERS) or not 0 <= number < len(steps):
            raise refusal(self.no_action(number, chance))
        return steps[number]

    def no_action(self, number: object, chance: bool = False) -> Phrase:
        last = len(self.chance_steps if chance else self.steps) - 1
        return Phrase("An action is a number from 0 to {last}, not {value}.", last=last, value=quoted(number))

    @cached_property
    def stepper(self) -> Stepper:
        if self.encoding is None:
            raise refusal(Phrase("{game} has no tensor.", game=self.game.id))
        return Stepper(self.encoding.write, self.size, [self.game.actions[step] for step in self.steps])

    def tensor(self, knowledge: Knowledge, seat: int | None) -> NDArray[np.float32]:
        write, cells = self.stepper.write, bytearray(CELL.itemsize * self.size)
        if seat is None:
            raise refusal(Phrase("A tensor needs the view of a seat, not a spectator's."))
        write(TensorWriter(cells), knowledge, seat)
        return np.frombuffer(cells, CELL)

    def __reduce__(self) -> tuple[Any, ...]:
        return Codec, (self.game,)


def _measured(game: Game, encoding: Encoding) -> dict[str, tuple[int, ...]]:
    fields: list[tuple[str, int]] = []
    encoding.write(TensorWriter(bytearray(), fields), game.title.knowledge(game.options), 0)
    rows = {field: len(list(alike)) for field, alike in itertools.groupby(fields)}
    return {name: (count, size) if count > 1 else (size,) for (name, size), count in rows.items()}


codec = lru_cache(maxsize=64)(Codec)


def actions(game: Game) -> tuple[str, ...]:
    """The step for each action number."""
    return codec(game).steps


def layout(game: Game) -> dict[str, tuple[int, ...]]:
    """The name and shape of each part of the tensor, in order."""
    return dict(codec(game).layout)


def tensor(view: View) -> NDArray[np.float32]:
    """What the seat knows now, as a flat array of numbers from 0 to 1."""
    return codec(view.game).tensor(view.knowledge, view.seat)


def action_mask(view: View) -> NDArray[np.int8]:
    """1 for each legal action. All 0 unless the seat is to act."""
    numbers = codec(view.game).numbers
    mask = np.zeros(len(numbers), np.int8)
    mask[[numbers[step] for step in view.legal_steps()]] = 1
    return mask


def rewards(game: Game, outcome: Outcome | None) -> list[float]:
    """For each seat. Of winners and losers the smaller group gets 1 or -1 each, and the other evens it out.

    With a plain -1 for each loser, a table of three would gain by never finishing.
    """
    if outcome is None or not outcome.winners:
        return [0.0] * game.players
    won, lost = len(outcome.winners), game.players - len(outcome.winners)
    if not lost:
        return [1.0] * won
    return [
        min(1.0, lost / won) if seat in outcome.winners else -min(1.0, won / lost)
        for seat in range(game.players)
    ]


def ending(outcome: Outcome | None) -> tuple[bool, bool]:
    """Terminated and truncated. A limit that names a winner is both: no reward is left to estimate."""
    if outcome is None:
        return False, False
    at_limit = outcome.reason.endswith("-limit")
    return bool(outcome.winners) or not at_limit, at_limit
