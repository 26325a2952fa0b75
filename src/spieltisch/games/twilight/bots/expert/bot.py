"""Puts the expert together for one decision."""

from functools import cached_property

from spieltisch._build import WHY_INTERPRETED
from spieltisch.bots.advice import Advice, Adviser
from spieltisch.bots.expert import shipped
from spieltisch.core.bits import listed
from spieltisch.core.dice import Dice
from spieltisch.core.events import Event
from spieltisch.core.game import View
from spieltisch.games.twilight.bots.expert.beliefs import Beliefs, clues_in
from spieltisch.games.twilight.bots.expert.deal import deal_of
from spieltisch.games.twilight.bots.expert.learned_policy import LearnedPolicy
from spieltisch.games.twilight.bots.expert.root_search import RootSearch
from spieltisch.games.twilight.bots.expert.stakes import Stakes
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules import events
from spieltisch.games.twilight.rules.cards import CARDS

WEIGHT_FILES = {4: "four.weights", 3: "three.weights"}
# Each card takes at most two steps; before them come the deal's beginning and, in a sample, a seat's cards.
LONGEST_DEAL = 2 * CARDS + 2
# Steps of the beliefs between two rated deals: enough to make them as good as independent.
WANDERING = 40


def weights_for(players: int) -> bytes:
    return shipped(__package__, WEIGHT_FILES[players])


def events_of_deal(view: View) -> list[Event]:
    history = view.history
    told = [event for sight in history.since(max(0, len(history) - LONGEST_DEAL)) for event in sight]
    begin = max(number for number, event in enumerate(told) if event.kind == events.DEAL_BEGINS)
    return told[begin:]


class Playouts:
    def __init__(self, beliefs: Beliefs, stakes: Stakes) -> None:
        self.beliefs, self.stakes = beliefs, stakes

    @cached_property
    def search(self) -> RootSearch:
        return RootSearch(self.beliefs, self.stakes, 8)

    @cached_property
    def moves(self) -> dict[int, int]:
        return {self.beliefs.deal.action_of(move): move for move in listed(self.beliefs.deal.moves())}

    def shuffle(self) -> None:
        self.beliefs.wander(WANDERING)

    def chance_after(self, action: int) -> float:
        return min(1.0, max(0.0, self.search.played_out(self.moves[action]) * self.stakes.per_point))


class TwilightExpert(Adviser):
    def advice(self, view: View, dice: Dice) -> Advice:
        knowledge = view.knowledge
        assert isinstance(knowledge, TwilightKnowledge)
        table = knowledge.sample(dice)
        deal = deal_of(table)
        clues = clues_in(events_of_deal(view), deal)
        beliefs = Beliefs(deal, knowledge.unseen, clues, LearnedPolicy(weights_for(table.seats)), dice)
        stakes = Stakes(table, table.actor)
        search = RootSearch(beliefs, stakes, self.endgame_cards())

        def run(rounds: int) -> None:
            search.run(rounds)
            if search.is_decided():
                self.deadline = 0.0

        self.spend(run)
        return Advice([deal.action_of(move) for move in search.ranking()], Playouts(beliefs, stakes))

    def endgame_cards(self) -> int:
        """Three tricks take milliseconds to solve, and many times that when interpreted."""
        if self.effort is not None:
            return 12 if self.effort >= 1000 else 8
        return 12 if self.seconds >= 0.1 and not WHY_INTERPRETED else 8
