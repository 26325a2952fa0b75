"""A numbered run of games with one seating. Each game follows from its number, wherever it is played."""

import time
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from spieltisch.authoring.study import DECISIONS, STEPS, study_terms
from spieltisch.core.game import Game, State
from spieltisch.core.position import CHANCE
from spieltisch.playtest.playing import BotSpec, play_game

# Small enough for a page to wait for.
QUICK_EFFORT = 50
# The two bots whose games show how much skill matters.
STRONGER, WEAKER = BotSpec("search", QUICK_EFFORT, None), BotSpec("easy", QUICK_EFFORT, None)


class Result(NamedTuple):
    """One game: its length in the game's own unit, whether it ended by itself, and the seats that won."""

    length: int
    ended: bool
    winners: tuple[int, ...]


def counts_of(state: State) -> Counter[str]:
    """The steps, the decisions, and how often each kind of event came up."""
    game, decisions = state.game, 0
    position = game.new_position()
    position.log = []
    for step in state.steps:
        decisions += position.actor != CHANCE
        position.apply(game.actions[step])
    counts = Counter(event.kind for event in position.log)
    counts[STEPS], counts[DECISIONS] = state.step_count, decisions
    return counts


def result_of(state: State, counts: Counter[str]) -> Result:
    terms, outcome = study_terms(state.game.title), state.outcome
    if outcome is None:
        return Result(counts[terms.unit], False, ())
    return Result(counts[terms.unit], outcome.reason not in terms.limits, outcome.winners)


def stronger_side(game: Game, deal: int) -> tuple[int, ...]:
    return game.sides[deal % len(game.sides)]


@dataclass(frozen=True)
class Series:
    game: Game
    # It plays every seat. With None, the stronger bot takes each side in turn, and the weaker the others.
    bot: BotSpec | None
    seed: int = 0
    # A game is broken off after so many.
    most_decisions: int | None = None

    @classmethod
    def both(
        cls, game: Game, bot: BotSpec, seed: int = 0, most_decisions: int | None = None
    ) -> list["Series"]:
        """That of equal bots, and unless it is a solo game, that of the stronger against the weaker."""
        bots = [bot, None] if len(game.sides) > 1 else [bot]
        return [cls(game, each, seed, most_decisions) for each in bots]

    def play(self, deal: int) -> State:
        stronger = stronger_side(self.game, deal)
        seating = [
            self.bot or (STRONGER if seat in stronger else WEAKER) for seat in range(self.game.players)
        ]
        return play_game(self.game, seating, self.seed, deal, most_decisions=self.most_decisions)[0]

    def result(self, deal: int) -> Result:
        state = self.play(deal)
        return result_of(state, counts_of(state))

    def results(self, deals: range, seconds: float) -> list[Result]:
        """Of the first deal, and of the next ones while there is time."""
        deadline, found = time.monotonic() + seconds, []
        for deal in deals:
            found.append(self.result(deal))
            if time.monotonic() >= deadline:
                break
        return found
