"""Puts the expert together for one decision."""

from functools import cache
from importlib.resources import files

from spieltisch._build import WHY_INTERPRETED
from spieltisch.bots.base import EngineBot
from spieltisch.core.dice import Dice
from spieltisch.core.events import Event
from spieltisch.core.view import View
from spieltisch.games.twilight.cards import CARDS
from spieltisch.games.twilight.expert.beliefs import Beliefs, clues_in
from spieltisch.games.twilight.expert.deal import deal_of
from spieltisch.games.twilight.expert.policy import Policy
from spieltisch.games.twilight.expert.race import Race
from spieltisch.games.twilight.expert.stakes import Stakes
from spieltisch.games.twilight.knowledge import TwilightKnowledge

WEIGHT_FILES = {4: "four.weights", 3: "three.weights"}
# Each card takes at most two steps; before them come the deal's beginning and, in a sample, a seat's cards.
LONGEST_DEAL = 2 * CARDS + 2


@cache
def weights_for(players: int) -> bytes:
    return (files(__package__) / WEIGHT_FILES[players]).read_bytes()


def events_of_deal(view: View) -> list[Event]:
    sights = view.memory.sights
    events = [event for sight in sights.since(max(0, len(sights) - LONGEST_DEAL)) for event in sight]
    begin = max(number for number, event in enumerate(events) if event.kind == "deal-begins")
    return events[begin:]


class TwilightExpert(EngineBot):
    def action(self, view: View, dice: Dice) -> int:
        knowledge = view.memory.knowledge
        assert isinstance(knowledge, TwilightKnowledge)
        table = knowledge.sample(dice)
        deal = deal_of(table)
        clues = clues_in(events_of_deal(view), deal)
        beliefs = Beliefs(deal, knowledge.unseen, clues, Policy(weights_for(table.seats)), dice)
        race = Race(beliefs, Stakes(table, table.actor), self.endgame_cards())

        def run(rounds: int) -> None:
            race.run(rounds)
            if race.is_decided():
                self.deadline = 0.0

        self.spend(run)
        return deal.action_of(race.leader().move)

    def endgame_cards(self) -> int:
        """Three tricks take milliseconds to solve, and many times that when interpreted."""
        if self.effort is not None:
            return 12 if self.effort >= 1000 else 8
        return 12 if self.seconds >= 0.1 and not WHY_INTERPRETED else 8
