"""The expert: a learned value of the hall and the hand, checked by playing on."""

from functools import cache

from spieltisch.bots.advice import Advice, Adviser
from spieltisch.bots.expert import shipped
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.games.kafkas_halle.bots.expert.evaluator import Evaluator
from spieltisch.games.kafkas_halle.bots.expert.network import unpacked
from spieltisch.games.kafkas_halle.bots.expert.root_search import RootSearch
from spieltisch.games.kafkas_halle.bots.expert.shortlist import shortlist
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge

# By the number of players.
WEIGHTS = {1: "solo.weights", 2: "duel.weights", 3: "crowd.weights", 4: "crowd.weights"}
BATCH_SIZE = 8


@cache
def evaluator_from(name: str) -> Evaluator:
    return Evaluator(unpacked(shipped(__name__, name)))


class KafkaExpert(Adviser):
    """Its effort counts the decisions that it plays through."""

    turns = 3
    trust = 8.0
    # Exchanging one permit can pay, but a step into the wall looks like a slip to everyone else.
    penalty = 0.05
    effort_of_a_deal = 32

    def advice(self, view: View[KafkaKnowledge], dice: Dice) -> Advice:
        knowledge = view.knowledge
        evaluator, actions = evaluator_from(WEIGHTS[view.game.players]), shortlist(knowledge.sample(dice))
        search = RootSearch(evaluator, knowledge, dice, actions, self.turns, self.trust, self.penalty)

        self.spend(search.work, BATCH_SIZE, done=search.is_settled)
        return Advice(search.ranking(), search)
