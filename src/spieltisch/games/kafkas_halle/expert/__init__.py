"""The expert: a learned value of the hall and the hand, checked by playing on."""

from functools import cache

from spieltisch.bots.advice import Advice, Adviser
from spieltisch.bots.expert import shipped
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
    return Judge(unpacked(shipped(__name__, name)))


class KafkaExpert(Adviser):
    """Its effort counts the decisions that it plays through."""

    turns = 3
    trust = 8.0
    # Exchanging one permit can pay, but a step into the wall looks like a slip to everyone else.
    shame = 0.05
    effort_of_a_deal = 32

    def advice(self, view: View, dice: Dice) -> Advice:
        knowledge = view.memory.knowledge
        assert isinstance(knowledge, KafkaKnowledge)
        judge, actions = judge_from(WEIGHTS[view.game.players]), shortlist(knowledge.sample(dice))
        deliberation = Deliberation(judge, knowledge, dice, actions, self.turns, self.trust, self.shame)

        def work(decisions: int) -> None:
            deliberation.work(decisions)
            if deliberation.is_settled():
                self.deadline = 0.0

        self.spend(work, BREATH)
        return Advice(deliberation.ranking(), deliberation)
