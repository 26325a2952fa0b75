# mypyc: compiled
"""Learning by self-play, with TD(lambda). Every seat sees all cards and looks one turn ahead."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.bits import lowest
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.detonator.expert.judge import Judge, result, standing
from spieltisch.games.detonator.expert.vectors import Four, blend, part, zeros
from spieltisch.games.detonator.rules import DetonatorPosition
from spieltisch.games.detonator.variant import Variant

# One turn in so many is played at random.
STRAY_EVERY: Final = 25


@final
class Lesson:
    def __init__(self, position: DetonatorPosition, target: Four, strayed: bool) -> None:
        self.position = position
        self.target = target
        self.strayed = strayed


@final
class Practice:
    def __init__(self, judge: Judge, dice: Dice, trace: float, impatience: float) -> None:
        """`trace` is lambda. `impatience` is the share of a target that goes to having few cards now."""
        self.judge = judge
        self.dice = dice
        self.trace = trace
        self.impatience = impatience

    def study(self, variants: list[Variant], rate: float) -> None:
        """Play a game of each, and learn from all their turns in a random order."""
        lessons: list[Lesson] = []
        for variant in variants:
            lessons.extend(self.game(variant))
        left: i64 = len(lessons)
        while left:
            index = self.dice.below(left)
            left -= 1
            lesson = lessons[index]
            lessons[index] = lessons[left]
            self.judge.learn(lesson.position, lesson.target, rate)

    def game(self, variant: Variant) -> list[Lesson]:
        lessons: list[Lesson] = []
        position = DetonatorPosition(variant)
        self.play_chance(position)
        while position.actor != OVER:
            best, chances = self.best_turn(position)
            strays = self.dice.below(STRAY_EVERY) == 0
            lessons.append(Lesson(position, chances, strays))
            position = self.after(position, position.random_action(self.dice)) if strays else best
        later = result(position)
        for lesson in reversed(lessons):
            ahead = lesson.target if lesson.strayed else blend(lesson.target, later, self.trace)
            later = blend(ahead, standing(lesson.position), self.impatience)
            lesson.target = later
        return lessons

    def best_turn(self, position: DetonatorPosition) -> tuple[DetonatorPosition, Four]:
        best, best_chances = position, zeros()
        actions = position.choices()
        while actions:
            following = self.after(position, lowest(actions))
            chances = self.judge.chances(following)
            if part(chances, position.turn) >= part(best_chances, position.turn):
                best, best_chances = following, chances
            actions &= actions - 1
        return best, best_chances

    def after(self, position: DetonatorPosition, action: i64) -> DetonatorPosition:
        following = position.copy()
        following.apply(action)
        self.play_chance(following)
        return following

    def play_chance(self, position: DetonatorPosition) -> None:
        while position.actor == CHANCE:
            position.apply(position.random_action(self.dice))
