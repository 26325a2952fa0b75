"""The expert: a learned policy tells what the others hold, and plays each move out on such deals."""

from spieltisch._build import WHY_INTERPRETED
from spieltisch.bots.advice import Advice, Adviser
from spieltisch.bots.expert import shipped
from spieltisch.core.dice import Dice
from spieltisch.core.events import Event
from spieltisch.core.game import View
from spieltisch.games.twilight.bots.expert.beliefs import Beliefs, clues_in
from spieltisch.games.twilight.bots.expert.deal import deal_of
from spieltisch.games.twilight.bots.expert.learned_policy import LearnedPolicy
from spieltisch.games.twilight.bots.expert.root_search import RootSearch
from spieltisch.games.twilight.bots.expert.stakes import Stakes
from spieltisch.games.twilight.bots.expert.trials import PlayoutTrials
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules import events
from spieltisch.games.twilight.rules.cards import CARDS

WEIGHT_FILES = {4: "four.weights", 3: "three.weights"}
# Each card takes at most two steps; before them come the deal's beginning and, in a sample, a seat's cards.
LONGEST_DEAL = 2 * CARDS + 2


def weights_for(players: int) -> bytes:
    return shipped(__name__, WEIGHT_FILES[players])


def events_of_deal(view: View[TwilightKnowledge]) -> list[Event]:
    history = view.history
    told = [event for step in history.since(max(0, len(history) - LONGEST_DEAL)) for event in step]
    begin = max(number for number, event in enumerate(told) if event.kind == events.DEAL_BEGINS)
    return told[begin:]


class TwilightExpert(Adviser):
    def advice(self, view: View[TwilightKnowledge], dice: Dice) -> Advice:
        knowledge = view.knowledge
        position = knowledge.sample(dice)
        deal = deal_of(position)
        clues = clues_in(events_of_deal(view), deal)
        beliefs = Beliefs(deal, knowledge.unseen, clues, LearnedPolicy(weights_for(position.seats)), dice)
        stakes = Stakes(position, position.actor)
        search = RootSearch(beliefs, stakes, self.endgame_cards())

        self.spend(search.run, done=search.is_decided)
        return Advice([deal.action_of(move) for move in search.ranking()], PlayoutTrials(beliefs, stakes))

    def endgame_cards(self) -> int:
        """Three tricks take milliseconds to solve, and many times that when interpreted."""
        if self.effort is not None:
            return 12 if self.effort >= 1000 else 8
        return 12 if self.seconds >= 0.1 and not WHY_INTERPRETED else 8
