# mypyc: compiled
"""Learning from play, with TD(lambda). Every seat sees all cards, and the learner looks one turn ahead."""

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
# The learner plays one turn in so many at random.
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
class Example:
    def __init__(self, judge: Judge, position: DetonatorPosition) -> None:
        self.judge = judge
        self.position = position
        self.target = zeros()
        self.strayed = False


@final
class SelfPlay:
    def __init__(
        self,
        judges: list[Judge],
        variants: list[Variant],
        sparring: Sparring | None,
        doubt: float,
        dice: Dice,
    ) -> None:
        """A judge for each seat. Without a sparring partner, the learner plays all seats."""
        self.judges = judges
        self.positions = [DetonatorPosition(variant) for variant in variants]
        self.sparring = sparring
        self.doubt = doubt
        self.dice = dice

    def play_batch(self, rate: float, longest: i64) -> None:
        """Play a game of each variant, and learn from all their turns in a random order."""
        examples: list[Example] = []
        for slot in range(len(self.positions)):
            judge = self.judges[self.dice.below(len(self.judges))]
            position = self.opening(self.positions[slot], longest)
            self.positions[slot] = self.game(judge, position, examples, rate)
        left: i64 = len(examples)
        while left:
            index = self.dice.below(left)
            left -= 1
            example = examples[index]
            examples[index] = examples[left]
            example.judge.learn(example.position, example.target, rate)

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
        self, judge: Judge, position: DetonatorPosition, examples: list[Example], rate: float
    ) -> DetonatorPosition:
        played: list[Example] = []
        while position.actor != OVER:
            example, sparring = Example(judge, position), self.sparring
            turns = [Turn(action, self.after(position, action), judge) for action in position.legal()]
            if sparring is None or position.turn == judge.seat or len(turns) == 1:
                position = self.learners_turn(example, turns).position
            else:
                position = self.rivals_turn(
                    example, turns, sparring.action(position, self.dice), rate
                ).position
            played.append(example)
        later = result(position)
        for example in reversed(played):
            ahead = example.target if example.strayed else blend(example.target, later, TRACE)
            later = example.target = blend(ahead, standing(example.position), IMPATIENCE)
        examples.extend(played)
        return position

    def learners_turn(self, example: Example, turns: list[Turn]) -> Turn:
        seat, best, total, taken = example.position.turn, 0.0, 0.0, turns[0]
        for turn in turns:
            best = max(best, part(turn.chances, seat))
        for turn in turns:
            weight = likelihood(part(turn.chances, seat), best, self.doubt)
            total += weight
            example.target = plus(example.target, times(turn.chances, weight))
            if self.dice.fraction() * total < weight:
                taken = turn
        example.target = times(example.target, 1.0 / total)
        example.strayed = len(turns) > 1 and self.dice.below(STRAY_EVERY) == 0
        return turns[self.dice.below(len(turns))] if example.strayed else taken

    def rivals_turn(self, example: Example, turns: list[Turn], action: i64, rate: float) -> Turn:
        """The judge learns which steps appeal to the sparring partner."""
        total, taken = 0.0, turns[0]
        for turn in turns:
            total += turn.appeal
            if turn.action == action:
                taken = turn
        for turn in turns:
            error = (1.0 if turn is taken else 0.0) - turn.appeal / total
            example.judge.learn_appeal(turn.position, APPEAL_RATE * rate * error)
        example.target = taken.chances
        return taken

    def after(self, position: DetonatorPosition, action: i64) -> DetonatorPosition:
        following = position.copy()
        following.apply(action)
        self.play_chance(following)
        return following

    def play_chance(self, position: DetonatorPosition) -> None:
        while position.actor == CHANCE:
            position.apply(position.random_action(self.dice))
