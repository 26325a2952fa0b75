"""The bots `level-1` to `level-6`: the game's strongest bot at a fixed effort, with a person's lapses."""

import math
import pkgutil
import time
from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple

from spieltisch.bots.advice import Adviser
from spieltisch.bots.base import EngineBot, policy_for
from spieltisch.bots.plain_sight import PlainSight
from spieltisch.bots.policy import AnyPosition, Policy
from spieltisch.bots.ratings import adviser_for
from spieltisch.bots.search import SearchBot
from spieltisch.core.dice import Dice
from spieltisch.core.game import View

# A search knows nothing before it starts, and with fewer simulations it would rank at random.
FEWEST_SIMULATIONS = 64


class Level(NamedTuple):
    # How long it thinks, in multiples of `Adviser.effort_of_a_deal`. With 0 it goes by first sight.
    thought: float
    # The share of moves that it makes by rules of thumb, which recall nothing that was played earlier.
    forgets: float = 0.0
    # The chance that it does not notice an option.
    overlooks: float = 0.0


class Levels(Generic[AnyPosition]):
    """How the levels play one game. The defaults fit any game."""

    table: ClassVar[tuple[Level, ...]] = (
        Level(8, forgets=0.5, overlooks=0.6),
        Level(8, forgets=0.5, overlooks=0.4),
        Level(12, forgets=0.35, overlooks=0.25),
        Level(20, forgets=0.2, overlooks=0.12),
        Level(40, forgets=0.1, overlooks=0.04),
        Level(150),
    )
    # However much is overlooked, the move is one of so many best.
    reach: ClassVar[int] = 3

    def __init__(self, policy: Policy[AnyPosition]) -> None:
        self.policy = policy

    def plausible(self, position: AnyPosition) -> list[int]:
        """The actions that someone might take who has overlooked a better one, by what the actor sees."""
        return self.policy.candidates(position)


def levels_for(view: View) -> Levels[Any]:
    name = view.game.title.levels
    levels: Levels[Any] = (pkgutil.resolve_name(name) if name else Levels)(policy_for(view))
    return levels


def has_rules_of_thumb(policy: Policy) -> bool:
    """Without them a policy moves at random."""
    own = type(policy)
    return own.easy_action is not Policy.easy_action or own.playout_action is not Policy.playout_action


class Decision:
    def __init__(self, player: "LevelBot", view: View, dice: Dice) -> None:
        self.player, self.view, self.dice = player, view, dice
        self.levels = levels_for(view)
        self.level = self.levels.table[player.number - 1]
        # The adviser has dice of its own, so that without lapses it chooses as it would alone.
        self.lapses = Dice(("lapses", dice.state))

    def action(self) -> int:
        sight = PlainSight(self.view, self.lapses)
        if wins := sight.wins():
            return wins[0]
        for action in self.impulses():
            if not sight.loses(action):
                return action
        return self.ranking[0]

    def impulses(self) -> Iterator[int]:
        """What it would do, and then what it would do instead."""
        policy, missed = self.levels.policy, set()
        if self.happens(self.level.forgets) and has_rules_of_thumb(policy):
            habit = policy.easy_action(self.view.knowledge.guess(self.lapses), self.lapses)
            if self.notices(habit):
                yield habit
            missed.add(habit)
        best, *others = self.ranking
        plausible = self.levels.plausible(self.view.imagined) if self.level.overlooks else []
        rivals = [action for action in others if action in plausible][: self.levels.reach - 1]
        options = [action for action in (best, *rivals) if action not in missed]
        yield from filter(self.notices, options[:-1])
        yield from options[-1:]
        yield from self.ranking

    def notices(self, action: int) -> bool:
        """Nobody vetoes for having overlooked that they may pass."""
        game = self.view.game
        return game.title.is_pass(game.notation[action]) or not self.happens(self.level.overlooks)

    def happens(self, chance: float) -> bool:
        return self.lapses.fraction() < chance

    @cached_property
    def ranking(self) -> list[int]:
        return self.adviser().advice(self.view, self.dice).actions

    def adviser(self) -> Adviser:
        adviser = adviser_for(self.view, self.player.seed, 1, None)
        thought, least = self.level.thought, 1
        if isinstance(adviser, SearchBot):
            least = FEWEST_SIMULATIONS
            if self.view.game.title.expert:
                # It stands in at a variant, and the game's table was made for an expert's quicker grasp.
                thought = max(thought, Levels.table[self.player.number - 1].thought)
        adviser.effort = max(least, round(thought * adviser.effort_of_a_deal))
        adviser.deadline, adviser.cutoff = math.inf, self.player.cutoff
        return adviser


class LevelBot(EngineBot):
    """It takes neither effort nor seconds, so that it is as strong on any machine."""

    number: ClassVar[int]

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)

    def choose_within(self, view: View, seconds: float) -> str:
        """For a server, where a move that comes too late is worse than one with less thought."""
        self.cutoff = time.monotonic() + seconds
        try:
            return self.choose(view)
        finally:
            self.cutoff = math.inf

    def action(self, view: View, dice: Dice) -> int:
        return Decision(self, view, dice).action()


class Level1(LevelBot):
    number = 1


class Level2(LevelBot):
    number = 2


class Level3(LevelBot):
    number = 3


class Level4(LevelBot):
    number = 4


class Level5(LevelBot):
    number = 5


class Level6(LevelBot):
    number = 6
