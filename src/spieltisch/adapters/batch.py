"""Many games, stepped by one call, with their observations in NumPy arrays."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from spieltisch.core.extras import requires_extra

with requires_extra("pettingzoo"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

from spieltisch.adapters.base_batch import BaseBatch
from spieltisch.adapters.stepping import EVERY_SEAT, Observations, TrackedGame
from spieltisch.adapters.tensors import CELL, MARK, codec, ending, refusal, rewards
from spieltisch.bots.base import Bot, bot
from spieltisch.core.bits import listed
from spieltisch.core.dice import Dice
from spieltisch.core.errors import IllegalStepError, InputError, Phrase, quoted
from spieltisch.core.game import Game, check_seat
from spieltisch.core.outcome import Outcome
from spieltisch.core.position import OVER
from spieltisch.core.registry import load

__all__ = ["env"]

Opponents = str | Bot | Sequence[str | Bot]


class TimeStep(NamedTuple):
    """A row for each game. No later call writes to these arrays."""

    # For the seat that is to act now.
    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int64]
    # Of the game in which the action was taken.
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class Batch(BaseBatch):
    def __init__(
        self,
        game: Game,
        count: int,
        seed: int | None,
        opponents: list[str | Bot],
        effort: int,
        seat: int | None,
    ) -> None:
        super().__init__(game, count, seed)
        if seat is not None:
            check_seat(game, seat)
            if not opponents:
                raise refusal(Phrase("With a seat, name an opponent for the other seats."))
        self._codec = codec(game)
        self.observation_size, self.action_count = self._codec.stepper.size, len(self._codec.steps)
        self._opponents = opponents
        self._effort, self._seat = effort, None if seat is None else int(seat)
        self._rows = np.arange(len(self))
        # Our own copy of the masks, since the caller may write to theirs.
        self._legal = np.zeros((len(self), self.action_count), np.bool_)

    def reset(self, seed: int | None = None) -> TimeStep:
        """Deal all games anew. A seed starts its series again, and without one the series goes on."""
        games, stepper = self._deal_all(seed), self._codec.stepper
        rows = stepper.rows(len(self))
        for tracked in games:
            stepper.observe(tracked, tracked.position.actor, rows)
        return self._publish(games, rows)

    def step(self, actions: ArrayLike) -> TimeStep:
        """Take an action in each game. If one is wrong, it raises a `ValueError` and changes nothing."""
        numbers = self.numbers(actions)
        for index, error in self.refusals(numbers, most=1).items():
            raise IllegalStepError(self._in_game(index, error))
        return self.advance(numbers)

    # The three parts of a step, which the vector environment puts together in its own way.

    def numbers(self, actions: ArrayLike) -> NDArray[np.int64]:
        self._running()
        try:
            numbers = np.asarray(actions)
        except ValueError:
            numbers = np.asarray(actions, object)
        if numbers.shape != self._rows.shape or numbers.dtype.kind not in "iu":
            raise refusal(
                Phrase(
                    "This batch of {game} takes whole numbers in the shape {wanted}, not {kind} in {shape}.",
                    game=self.game.id,
                    wanted=self._rows.shape,
                    kind=numbers.dtype.name,
                    shape=numbers.shape,
                )
            )
        for index in np.flatnonzero((numbers < 0) | (numbers >= self.action_count))[:1].tolist():
            raise refusal(self._in_game(index, self._codec.no_action(numbers[index].item())))
        return numbers.astype(np.int64)

    def refusals(self, numbers: NDArray[np.int64], most: int | None = None) -> dict[int, Phrase]:
        """Why the rules forbid an action, by the game's index."""
        found = {}
        for index in np.flatnonzero(~self._legal[self._rows, numbers])[:most].tolist():
            try:
                self.game.legal_action(self._games[index].position, self._codec.steps[numbers[index]])
            except InputError as error:
                found[index] = error.phrase
        return found

    def advance(self, numbers: NDArray[np.int64]) -> TimeStep:
        games, self._games = self._games, []
        rows, self.ended = self._codec.stepper.step(games, numbers.tolist(), self._deal)
        return self._publish(games, rows)

    def _publish(self, games: list[TrackedGame], rows: Observations) -> TimeStep:
        count, players = len(games), self.game.players
        masks = np.frombuffer(rows.masks, MARK).reshape(count, -1)
        results = np.zeros((count, players + 2), np.float32)
        for index, tracked in self.ended.items():
            if (position := tracked.position).actor == OVER:
                results[index] = _results(self.game, position.winners, position.reason)
        np.copyto(self._legal, masks.view(np.bool_))
        self._games = games
        return TimeStep(
            np.frombuffer(rows.tensors, CELL).reshape(count, -1),
            masks,
            np.frombuffer(rows.seats, np.uint8).astype(np.int64),
            results[:, :players].copy(),
            results[:, players] != 0,
            results[:, players + 1] != 0,
        )

    def _begin(self, seed: tuple[int, ...]) -> TrackedGame:
        tracked = self._seated(seed) if self._opponents else TrackedGame(self.game, seed, EVERY_SEAT, [])
        tracked.advance()
        return tracked

    def _seated(self, seed: tuple[int, ...]) -> TrackedGame:
        dice = Dice(("seats", seed))
        seat = dice.below(self.game.players) if self._seat is None else self._seat
        drawn = [self._opponents[dice.below(len(self._opponents))] for _ in range(self.game.players - 1)]
        bots = [
            bot(one, seed=dice.below(2**31 - 1), effort=self._effort) if isinstance(one, str) else one
            for one in drawn
        ]
        return TrackedGame(self.game, seed, seat, bots)

    def _in_game(self, index: int, reason: Phrase) -> Phrase:
        return Phrase("In game {index} of {game}: {reason}", index=index, game=self.game.id, reason=reason)


@lru_cache(maxsize=1024)
def _results(game: Game, winners: int, reason: str) -> NDArray[np.float32]:
    """Each seat's reward, then terminated and truncated."""
    outcome = Outcome(tuple(listed(winners)), reason)
    return np.array([*rewards(game, outcome), *ending(outcome)], np.float32)


def checked_opponents(opponent: Any, effort: int) -> list[str | Bot]:
    opponents = list(opponent) if isinstance(opponent, list | tuple) and opponent else [opponent]
    for one in opponents:
        if isinstance(one, str):
            bot(one, effort=effort)
        elif isinstance(one, type) or not callable(getattr(one, "choose", None)):
            raise refusal(Phrase("An opponent is a bot or a bot's name, not {value}.", value=quoted(one)))
    return opponents


def env(
    game: str,
    /,
    count: int,
    *,
    seed: int | None = None,
    opponent: Opponents | None = None,
    effort: int = 100,
    seat: int | None = None,
    **options: object,
) -> Batch:
    """`count` games at once. Without `opponent`, the caller plays every seat.

    With one, the caller plays `seat`, or one drawn for each game. An opponent is drawn for each other seat.
    """
    opponents = [] if opponent is None else checked_opponents(opponent, effort)
    return Batch(load(game, **options), count, seed, opponents, effort, seat)
