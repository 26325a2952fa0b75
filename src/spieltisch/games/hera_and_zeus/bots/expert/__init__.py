"""The expert: a policy, a value and beliefs learned in self-play, and playouts that check the policy."""

import zlib
from functools import cache

from spieltisch.bots.advice import Advice, Adviser
from spieltisch.bots.expert import shipped
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.games.hera_and_zeus.bots.expert.root_search import RootSearch
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge

WEIGHTS = "self-play.weights"
RATED_TURNS = 8


@cache
def weights() -> bytes:
    return zlib.decompress(shipped(__name__, WEIGHTS))


class Playouts:
    def __init__(self, search: RootSearch) -> None:
        self.search = search

    def shuffle(self) -> None:
        self.deal = self.search.beliefs.sample()

    def chance_after(self, action: int) -> float:
        return self.search.play_out(self.deal, action, self.search.dice.state, RATED_TURNS, 1.0)


class HeraExpert(Adviser):
    effort_of_a_deal = 4 * RATED_TURNS

    def advice(self, view: View[HeraKnowledge], dice: Dice) -> Advice:
        search = RootSearch(view.knowledge, weights(), dice)
        if not search.is_settled():
            self.spend(search.work)
        return Advice(search.ranking(), Playouts(search))
