"""The network as it plays, in NumPy. `training/model.py` is the same network as it learns.

    seen ────────▶ clues · belief ───────────▶ the logit of each hidden input
    seen ─────┬──▶ policy ─▶ query · action ─▶ the logit of each action
    hidden ──(+)─▶ value ──▶ result ─────────▶ the share of the win of each seat, and of nobody

All numbers are whole, and no sum reaches 2**24. So float32 adds them up exactly, in whatever order a
machine's BLAS takes them, and a seeded bot chooses the same everywhere.
"""

import pkgutil
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spieltisch.bots.learned.features import Features
from spieltisch.bots.learned.inputs import Rows
from spieltisch.bots.learned.noise import ONE
from spieltisch.bots.learned.playouts import Inputs, Playout, choose_all
from spieltisch.bots.learned.weights import Weights
from spieltisch.core.game import Game

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Numbers = NDArray[np.uint16]

# The highest activation.
CEILING = 2 * ONE - 1
# A whole win.
WIN = 1 << 20
# The odds of a logit that is so far below the best. `exp` would differ between machines in its last digit.
ODDS = (np.cumprod(np.full(20 * ONE, 0.9961013694701175)) * 2**40).astype(np.int64)
# So many weights are gathered at a time, which then stay in the processor's cache.
CHUNK = 1 << 18


def features_for(game: Game) -> Features:
    name = game.title.features
    features: Features = (pkgutil.resolve_name(name) if name else Features)(game)
    return features


def numbers(rows: Rows) -> Numbers:
    return np.frombuffer(rows.cells, "<u2").reshape(-1, rows.width)[:, : rows.longest]


def utilities(game: Game) -> Ints:
    """What a win of each seat, and of nobody, is worth to each seat. As in the arena, a draw is shared."""
    worth = np.zeros((game.players, game.players + 1), np.int64)
    for side in game.sides:
        worth[np.ix_(side, side)] = WIN
    worth[:, -1] = WIN // len(game.sides) if len(game.sides) > 1 else 0
    return worth


def results_for(seats: int) -> list[int]:
    """Which columns of the result count with so many players. The last is nobody's."""
    return [*range(seats), -1]


class Appraisal(NamedTuple):
    # A row for each playout, which adds up to `WIN`: each seat's share, then nobody's.
    shares: Ints
    # Of those that have not stopped.
    running: list[Playout]
    inputs: Inputs
    logits: Ints


class Network:
    def __init__(self, weights: Weights, seats: int) -> None:
        self.about = weights.about
        self.arrays = weights.arrays | {"result": weights.arrays["result"][:, results_for(seats)]}
        self.layers = {
            name: (array[:-1].astype(np.float32), array[-1].astype(np.float32) * ONE + ONE // 2)
            for name in ("policy", "query", "value", "result")
            for array in [self.arrays[name]]
        }
        # The network counts seats from the actor. For each actor: where it has each seat, and nobody.
        self.columns = np.array([[*np.roll(range(seats), actor), seats] for actor in range(seats)])

    def appraise(self, features: Features, playouts: list[Playout], with_actions: bool) -> Appraisal:
        running = [playout for playout in playouts if playout.options]
        inputs = Inputs(features, running, with_actions)
        seen = self.summed("seen", inputs.seen)
        shares = self.shares(seen + self.summed("hidden", inputs.hidden), inputs.actors)
        if len(running) < len(playouts):
            is_running = np.array([bool(playout.options) for playout in playouts])
            results = [playout.result for playout in playouts if not playout.options]
            estimates, shares = shares, np.zeros((len(playouts), shares.shape[1]), np.int64)
            shares[is_running], shares[~is_running, :-1] = estimates, np.array(results) * WIN
        if features.patience < 1:
            shares = (shares * np.array([[playout.worth] for playout in playouts])).astype(np.int64)
        shares[:, -1] = WIN - shares[:, :-1].sum(axis=1)
        logits = self.logits(seen, inputs) if with_actions else np.zeros(0, np.int64)
        return Appraisal(shares, running, inputs, logits)

    def play_on(
        self, features: Features, playouts: list[Playout], goes_on: Callable[[Playout], bool]
    ) -> None:
        """By the policy, until each has stopped or is not to go on."""
        while playouts := [playout for playout in playouts if playout.options and goes_on(playout)]:
            choose_all(playouts, self.appraise(features, playouts, True).logits.tolist())

    def shares(self, everything: NDArray[np.int16], actors: list[int]) -> Ints:
        logits = self.layer("result", self.layer("value", active(everything), 0), None).astype(np.int64)
        odds = ODDS.take(logits.max(axis=1, keepdims=True) - logits, mode="clip")
        shares: Ints = odds * WIN // odds.sum(axis=1, keepdims=True)
        by_seat: Ints = shares[np.arange(len(shares))[:, None], self.columns[actors]]
        return by_seat

    def logits(self, seen: NDArray[np.int16], inputs: Inputs) -> Ints:
        query = self.layer("query", self.layer("policy", active(seen), 0), -CEILING)
        actions = active(self.summed("actions", inputs.actions))
        logits: Ints = np.einsum("ij,ij->i", actions, query.repeat(inputs.counts, axis=0)).astype(np.int64)
        return logits // ONE

    def beliefs(self, features: Features, inputs: Inputs) -> list[int]:
        """For the first row: how much likelier each hidden input is on than by the events alone."""
        clues = self.summed("clues", inputs.seen)[0].astype(np.int64).clip(-CEILING, CEILING)
        believed = self.arrays["beliefs"][: features.believed] @ clues // ONE
        logits: list[int] = believed.tolist()
        return logits + [0] * (features.hidden_layout.size - features.believed)

    def summed(self, name: str, rows: Rows) -> NDArray[np.int16]:
        table, on = self.arrays[name], numbers(rows).T
        sums = np.empty((on.shape[1], table.shape[1]), np.int16)
        count = CHUNK // (len(on) * table.shape[1])
        for first in range(0, len(sums), count):
            part = slice(first, first + count)
            np.add.reduce(table.take(on[:, part], axis=0), axis=0, dtype=np.int16, out=sums[part])
        return sums

    def layer(self, name: str, values: Floats, lowest: int | None) -> Floats:
        matrix, bias = self.layers[name]
        sums = values @ matrix
        sums += bias
        sums *= 1 / ONE
        np.floor(sums, out=sums)
        return sums if lowest is None else sums.clip(lowest, CEILING, out=sums)


def active(sums: NDArray[np.int16]) -> Floats:
    values = sums.astype(np.float32)
    return values.clip(0, CEILING, out=values)


network_of = lru_cache(maxsize=8)(Network)
