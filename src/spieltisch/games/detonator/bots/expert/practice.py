# mypyc: compiled
"""Learning from play, with TD(lambda). Every seat sees all cards, and the pupil looks one turn ahead."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.tree import Tree
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER, Knowledge
from spieltisch.games.detonator.bots.expert.judge import Judge, likelihood, result, standing
from spieltisch.games.detonator.bots.expert.vectors import blend, part, plus, times, zeros
from spieltisch.games.detonator.bots.policy import DetonatorPolicy
from spieltisch.games.detonator.rules.position import DetonatorPosition
from spieltisch.games.detonator.rules.variant import Variant

TRACE: Final = 0.75
# The share of a target that goes to having few cards now.
IMPATIENCE: Final = 0.002
# The pupil plays one turn in so many at random.
STRAY_EVERY: Final = 50
# One game in so many is dealt anew. The others go on from the end of the last, with a new limit.
DEAL_EVERY: Final = 7
APPEAL_RATE: Final = 3.0


@final
class OpenCards(Knowledge[DetonatorPosition]):
    def __init__(self, position: DetonatorPosition) -> None:
        self.position = position

    def sample(self, dice: Dice) -> DetonatorPosition:
        return self.position.copy()


@final
class Sparring:
    """The bot `search`, shown all cards."""

    def __init__(self, effort: i64) -> None:
        self.effort: i64 = effort

    def action(self, position: DetonatorPosition, dice: Dice) -> i64:
        knowledge = OpenCards(position)
        tree = Tree(knowledge, DetonatorPolicy(knowledge), dice)
        tree.grow(self.effort)
        return tree.ranking()[0]


@final
class Turn:
    def __init__(self, action: i64, position: DetonatorPosition, judge: Judge) -> None:
        self.action: i64 = action
        self.position = position
        self.chances = judge.chances(position)
        self.appeal = judge.appeal


@final
class Lesson:
    def __init__(self, judge: Judge, position: DetonatorPosition) -> None:
        self.judge = judge
        self.position = position
        self.target = zeros()
        self.strayed = False


@final
class Practice:
    def __init__(
        self,
        judges: list[Judge],
        variants: list[Variant],
        sparring: Sparring | None,
        doubt: float,
        dice: Dice,
    ) -> None:
        """A judge for each seat. Without a sparring partner, the pupil plays all seats."""
        self.judges = judges
        self.tables = [DetonatorPosition(variant) for variant in variants]
        self.sparring = sparring
        self.doubt = doubt
        self.dice = dice

    def study(self, rate: float, longest: i64) -> None:
        """Play a game at each table, and learn from all their turns in a random order."""
        lessons: list[Lesson] = []
        for table in range(len(self.tables)):
            judge = self.judges[self.dice.below(len(self.judges))]
            position = self.opening(self.tables[table], longest)
            self.tables[table] = self.game(judge, position, lessons, rate)
        left: i64 = len(lessons)
        while left:
            index = self.dice.below(left)
            left -= 1
            lesson = lessons[index]
            lessons[index] = lessons[left]
            lesson.judge.learn(lesson.position, lesson.target, rate)

    def opening(self, last: DetonatorPosition, longest: i64) -> DetonatorPosition:
        """Going on from an end teaches many more ends than whole games would."""
        if last.reason == "turn-limit" and self.dice.below(DEAL_EVERY):
            position, turns = last.copy(), 10 + self.dice.below(longest - 10)
            position.turn = position.actor = position.next_seat()
        else:
            position, turns = DetonatorPosition(last.variant), 40 + self.dice.below(150)
            self.play_chance(position)
        position.turns_played = position.variant.max_turns - turns
        return position

    def game(
        self, judge: Judge, position: DetonatorPosition, lessons: list[Lesson], rate: float
    ) -> DetonatorPosition:
        played: list[Lesson] = []
        while position.actor != OVER:
            lesson, sparring = Lesson(judge, position), self.sparring
            turns = [Turn(action, self.after(position, action), judge) for action in position.legal()]
            if sparring is None or position.turn == judge.seat or len(turns) == 1:
                position = self.pupils_turn(lesson, turns).position
            else:
                position = self.rivals_turn(
                    lesson, turns, sparring.action(position, self.dice), rate
                ).position
            played.append(lesson)
        later = result(position)
        for lesson in reversed(played):
            ahead = lesson.target if lesson.strayed else blend(lesson.target, later, TRACE)
            later = lesson.target = blend(ahead, standing(lesson.position), IMPATIENCE)
        lessons.extend(played)
        return position

    def pupils_turn(self, lesson: Lesson, turns: list[Turn]) -> Turn:
        seat, best, total, taken = lesson.position.turn, 0.0, 0.0, turns[0]
        for turn in turns:
            best = max(best, part(turn.chances, seat))
        for turn in turns:
            weight = likelihood(part(turn.chances, seat), best, self.doubt)
            total += weight
            lesson.target = plus(lesson.target, times(turn.chances, weight))
            if self.dice.fraction() * total < weight:
                taken = turn
        lesson.target = times(lesson.target, 1.0 / total)
        lesson.strayed = len(turns) > 1 and self.dice.below(STRAY_EVERY) == 0
        return turns[self.dice.below(len(turns))] if lesson.strayed else taken

    def rivals_turn(self, lesson: Lesson, turns: list[Turn], action: i64, rate: float) -> Turn:
        """The judge learns which steps appeal to the sparring partner."""
        total, taken = 0.0, turns[0]
        for turn in turns:
            total += turn.appeal
            if turn.action == action:
                taken = turn
        for turn in turns:
            error = (1.0 if turn is taken else 0.0) - turn.appeal / total
            lesson.judge.learn_appeal(turn.position, APPEAL_RATE * rate * error)
        lesson.target = taken.chances
        return taken

    def after(self, position: DetonatorPosition, action: i64) -> DetonatorPosition:
        following = position.copy()
        following.apply(action)
        self.play_chance(following)
        return following

    def play_chance(self, position: DetonatorPosition) -> None:
        while position.actor == CHANCE:
            position.apply(position.random_action(self.dice))
