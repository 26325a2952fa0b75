# mypyc: compiled
"""Learning values from games against oneself, by temporal differences (Sutton, 1988)."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.logistic import logistic
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.kafkas_halle.bots.expert.evaluator import Evaluator, discount
from spieltisch.games.kafkas_halle.bots.expert.features import Features
from spieltisch.games.kafkas_halle.bots.expert.playout import Playout
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition
from spieltisch.games.kafkas_halle.rules.variant import Variant

MAX_TURNS: Final = 250
# One step in so many is random, or nobody would ever learn what despair is worth.
EXPLORE_EVERY: Final = 50
# Examples wait in a pool and leave it at random, since those of one game are much alike.
POOL: Final = 2048


@final
class Example:
    def __init__(self, features: Features, turns: i64, explored: bool) -> None:
        self.features = features
        self.turns: i64 = turns
        # Whether the next step was random, so that what followed says nothing about this position.
        self.explored = explored
        self.target = 0.0


@final
class SelfPlay:
    """`trace` is the lambda of TD(lambda).

    `anchor` is the share of each value that comes from the first guess. In a crowd the win is so far off
    that without it no step seems to matter, and the seats learn to dawdle.
    """

    def __init__(self, evaluator: Evaluator, dice: Dice, trace: float, anchor: float) -> None:
        self.evaluator, self.dice, self.trace, self.anchor = evaluator, dice, trace, anchor
        self.pool: list[Example] = []

    def play(self, variant: Variant, rate: float) -> i64:
        """Learn from one game. Returns the number of its last turn."""
        position, dice = KafkaPosition(variant), self.dice
        while position.actor == CHANCE:
            position.apply(position.random_action(dice))
        playout = Playout(self.evaluator, position, [], dice)
        # Two seats' examples are enough for one game.
        first = dice.below(position.seats)
        learners = [int(first), int(position.next_seat(first))][: min(2, position.seats)]
        examples: list[list[Example]] = [[] for _ in learners]
        while position.actor != OVER:
            explored = dice.below(EXPLORE_EVERY) == 0
            for index, seat in enumerate(learners):
                examples[index].append(Example(playout.features(seat), position.turns, explored))
            playout.take(position.random_action(dice) if explored else self.evaluator.first_choice(position))
        for index, seat in enumerate(learners):
            self.look_back(position, examples[index], playout.value(seat), rate)
        return position.turns + 1

    def look_back(self, end: KafkaPosition, examples: list[Example], outcome: float, rate: float) -> None:
        turns = end.turns
        for example in reversed(examples):
            value = self.evaluator.rate(example.features)
            example.target = outcome * discount(end, turns - example.turns)
            turns = example.turns
            if example.explored:
                outcome = value
            else:
                outcome = value + self.trace * (example.target - value)
                self.study(example, rate)
            if self.anchor:
                outcome += self.anchor * (logistic(example.features.guess) - outcome)

    def study(self, example: Example, rate: float) -> None:
        if len(self.pool) < POOL:
            self.pool.append(example)
            return
        index = self.dice.below(POOL)
        due = self.pool[index]
        self.pool[index] = example
        error = due.target - self.evaluator.rate(due.features)
        self.evaluator.network.nudge(due.features.active, rate * error)
