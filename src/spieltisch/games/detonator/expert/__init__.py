"""The expert: a search of sampled deals, on each seat's chance of winning as learned by self-play."""

from functools import cache
from importlib import resources

from spieltisch.bots.base import EngineBot
from spieltisch.core.dice import Dice
from spieltisch.core.view import View
from spieltisch.games.detonator.expert.judge import Judge
from spieltisch.games.detonator.expert.lookahead import Lookahead, Style
from spieltisch.games.detonator.expert.network import Network, unpacked
from spieltisch.games.detonator.knowledge import DetonatorKnowledge

# Interpreted, a round takes a few milliseconds.
BREATH = 4
# The share of the time that is kept for freeing the trees.
TIDYING = 0.1


def weights_name(players: int) -> str:
    return f"players-{players}.weights"


@cache
def shipped(players: int) -> Network:
    return unpacked(resources.files(__name__).joinpath(weights_name(players)).read_bytes())


class DetonatorExpert(EngineBot):
    style = Style()

    def action(self, view: View, dice: Dice) -> int:
        knowledge, players = view.memory.knowledge, view.game.players
        assert isinstance(knowledge, DetonatorKnowledge)
        lookahead = Lookahead(knowledge, Judge(shipped(players), players), dice, self.style)

        def work(rounds: int) -> None:
            lookahead.grow(rounds)
            if lookahead.is_full():
                self.deadline = 0.0

        self.deadline -= TIDYING * self.seconds
        self.spend(work, BREATH)
        return lookahead.best_action()
