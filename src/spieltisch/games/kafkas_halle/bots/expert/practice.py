# mypyc: compiled
"""Learning values from games against oneself, by temporal differences (Sutton, 1988)."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.logistic import logistic
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.kafkas_halle.bots.expert.course import Course
from spieltisch.games.kafkas_halle.bots.expert.impression import Impression
from spieltisch.games.kafkas_halle.bots.expert.judge import Judge, discount
from spieltisch.games.kafkas_halle.rules.hall import Hall
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition

MAX_TURNS: Final = 250
# One step in so many is random, or nobody would ever learn what despair is worth.
WHIMS: Final = 50
# Lessons wait in a pool and leave it at random, since those of one game are much alike.
POOL: Final = 2048


@final
class Lesson:
    def __init__(self, impression: Impression, turns: i64, whim: bool) -> None:
        self.impression = impression
        self.turns: i64 = turns
        # Whether the next step was random, so that what followed says nothing about this position.
        self.whim = whim
        self.target = 0.0


@final
class Practice:
    """`trace` is the lambda of TD(lambda).

    `anchor` is the share of each value that comes from the first guess. In a crowd the win is so far off
    that without it no step seems to matter, and the seats learn to dawdle.
    """

    def __init__(self, judge: Judge, dice: Dice, trace: float, anchor: float) -> None:
        self.judge, self.dice, self.trace, self.anchor = judge, dice, trace, anchor
        self.pool: list[Lesson] = []

    def play(self, hall: Hall, may_despair: bool, rate: float) -> i64:
        """Learn from one game. Returns the number of its last turn."""
        position, dice = KafkaPosition(hall, hall.opening(), may_despair, MAX_TURNS), self.dice
        while position.actor == CHANCE:
            position.apply(position.random_action(dice))
        course = Course(self.judge, position, [], dice)
        # Two seats' lessons are enough for one game.
        first = dice.below(hall.seats)
        pupils = [int(first), int(position.next_seat(first))][: min(2, hall.seats)]
        lessons: list[list[Lesson]] = [[] for _ in pupils]
        while position.actor != OVER:
            whim = dice.below(WHIMS) == 0
            for index, seat in enumerate(pupils):
                lessons[index].append(Lesson(course.impression(seat), position.turns, whim))
            course.take(position.random_action(dice) if whim else self.judge.first_choice(position))
        for index, seat in enumerate(pupils):
            self.look_back(position, lessons[index], course.value(seat), rate)
        return position.turns + 1

    def look_back(self, end: KafkaPosition, lessons: list[Lesson], outcome: float, rate: float) -> None:
        turns = end.turns
        for lesson in reversed(lessons):
            value = self.judge.rate(lesson.impression)
            lesson.target = outcome * discount(end, turns - lesson.turns)
            turns = lesson.turns
            if lesson.whim:
                outcome = value
            else:
                outcome = value + self.trace * (lesson.target - value)
                self.study(lesson, rate)
            if self.anchor:
                outcome += self.anchor * (logistic(lesson.impression.guess) - outcome)

    def study(self, lesson: Lesson, rate: float) -> None:
        if len(self.pool) < POOL:
            self.pool.append(lesson)
            return
        index = self.dice.below(POOL)
        due = self.pool[index]
        self.pool[index] = lesson
        error = due.target - self.judge.rate(due.impression)
        self.judge.network.nudge(due.impression.active, rate * error)
