"""The expert: a search of sampled deals, on a learned value of a position for each seat."""

from functools import cache

from spieltisch.bots.advice import Advice, Adviser
from spieltisch.bots.expert import shipped
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.games.detonator.bots.expert.judge import Judge
from spieltisch.games.detonator.bots.expert.lines import Lines, Style
from spieltisch.games.detonator.bots.expert.network import Network, unpacked
from spieltisch.games.detonator.bots.expert.root_search import RootSearch
from spieltisch.games.detonator.bots.expert.trials import SearchTrials
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge

STYLE = Style(breadth=0.5, curiosity=0.15, own_doubt=0.05, doubt=0.15, thrift=0.02)
# Interpreted, a round takes a few milliseconds.
BATCH_SIZE = 4
# The share of the time that is kept for freeing the trees.
TIDYING = 0.1


def weights_name(players: int) -> str:
    return f"players-{players}.weights"


@cache
def networks(players: int) -> list[Network]:
    return unpacked(shipped(__name__, weights_name(players)), players)


class DetonatorExpert(Adviser):
    """Its effort counts the positions whose turns it values."""

    effort_of_a_deal = 100

    def advice(self, view: View[DetonatorKnowledge], dice: Dice) -> Advice:
        knowledge = view.knowledge
        judge = Judge(networks(view.game.players), knowledge.position.turn)
        search = RootSearch(knowledge, Lines(judge, STYLE), dice)

        self.deadline -= TIDYING * self.seconds
        self.spend(search.grow, BATCH_SIZE, done=lambda: search.is_done)
        return Advice(search.ranking(), SearchTrials(search))
