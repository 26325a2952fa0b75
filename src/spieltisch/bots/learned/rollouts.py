"""The `Rollouts` of hints and reviews. They ask deal by deal, but the network is quick only on many."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from spieltisch.bots.foresight import foresight_for
from spieltisch.bots.learned.network import WIN
from spieltisch.bots.learned.playouts import Playout
from spieltisch.bots.learned.search import Search
from spieltisch.bots.trials import FEWEST_DEALS
from spieltisch.core.dice import Dice

RATED_STEPS = 12

Judge = Callable[[list[Playout]], list[float]]


class LearnedRollouts:
    def __init__(self, search: Search) -> None:
        self.search, self.dealt = search, 0
        self.side = next(side for side in search.view.game.sides if search.seat in side)
        self.knows_limit = search.features.knows_limit

    @cached_property
    def leaves_out_draws(self) -> bool:
        """Where the ratings allow for the limit themselves. Alone, nobody's share stands for time taken."""
        view = self.search.view
        return not self.knows_limit and view.game.players > 1 and foresight_for(view).turns_left() is not None

    def shuffle(self) -> None:
        if self.dealt % FEWEST_DEALS == 0:
            sampler = self.search.new_sampler(Dice(self.search.dice.state))
            self.deals = self.search.deals(sampler, FEWEST_DEALS)
            self.results: dict[tuple[Judge, int], list[float]] = {}
        self.dealt += 1

    def chance_after(self, action: int) -> float:
        return self._in_this_deal(self._chances, action)

    def wins_after(self, action: int) -> bool:
        return self._in_this_deal(self._shares_at_the_end, action) > 0

    def _in_this_deal(self, judge: Judge, action: int) -> float:
        if (judge, action) not in self.results:
            self.results[judge, action] = judge([deal.branch(action, luck) for deal, luck in self.deals])
        return self.results[judge, action][(self.dealt - 1) % FEWEST_DEALS]

    def _chances(self, playouts: list[Playout]) -> list[float]:
        shares, _ = self.search.played_out(playouts, RATED_STEPS)
        whole = WIN - shares[:, -1] if self.leaves_out_draws else WIN
        chances: list[float] = (shares[:, self.side].sum(axis=1) / np.maximum(1, whole)).tolist()
        return chances

    def _shares_at_the_end(self, playouts: list[Playout]) -> list[float]:
        self.search.network.play_on(self.search.features, playouts, lambda playout: True)
        return [playout.result[self.search.seat] for playout in playouts]
