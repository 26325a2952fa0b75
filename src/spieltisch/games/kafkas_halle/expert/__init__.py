"""The expert: a learned value of the hall and the hand, checked by playing on."""

from functools import cache
from importlib import resources

from spieltisch.bots.base import EngineBot
from spieltisch.core.dice import Dice
from spieltisch.core.view import View
from spieltisch.games.kafkas_halle.expert.deliberation import Deliberation
from spieltisch.games.kafkas_halle.expert.judge import Judge
from spieltisch.games.kafkas_halle.expert.network import unpacked
from spieltisch.games.kafkas_halle.expert.shortlist import shortlist
from spieltisch.games.kafkas_halle.knowledge import KafkaKnowledge

# By the number of players.
WEIGHTS = {1: "solo.weights", 2: "duel.weights", 3: "crowd.weights", 4: "crowd.weights"}
BREATH = 8


@cache
def judge_from(name: str) -> Judge:
    return Judge(unpacked((resources.files(__name__) / name).read_bytes()))


class KafkaExpert(EngineBot):
    """Its effort counts the decisions that it plays through."""

    turns = 3
    trust = 8.0

    def action(self, view: View, dice: Dice) -> int:
        knowledge = view.memory.knowledge
        assert isinstance(knowledge, KafkaKnowledge)
        judge, actions = judge_from(WEIGHTS[view.game.players]), shortlist(knowledge.sample(dice))
        deliberation = Deliberation(judge, knowledge, dice, actions, self.turns, self.trust)

        def work(decisions: int) -> None:
            deliberation.work(decisions)
            if deliberation.is_settled():
                self.deadline = 0.0

        self.spend(work, BREATH)
        return deliberation.leader().action
