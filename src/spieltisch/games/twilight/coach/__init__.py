"""Reasons for hints, warnings and the memory aid."""

from spieltisch.authoring.coach import Coach, Mistake, Severity
from spieltisch.authoring.coach import Reason as Reason
from spieltisch.core.bits import listed, size
from spieltisch.core.game import View
from spieltisch.games.twilight.coach.explainer import TwilightExplainer
from spieltisch.games.twilight.coach.foresight import (
    actors_cult,
    forfeits_deal,
    loses_match,
    may_bring,
    sure_hand,
)
from spieltisch.games.twilight.coach.reasons import TwilightReasonFinder
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules.actions import ASK, PLAY
from spieltisch.games.twilight.rules.cards import MOON, SUN, of_cult
from spieltisch.games.twilight.text.names import card_name, cult_name, face_name
from spieltisch.games.twilight.text.presenter import TwilightPresenter
from spieltisch.text.presenter import Section


class TwilightCoach(Coach[TwilightKnowledge]):
    reason_finder = TwilightReasonFinder
    explainer = TwilightExplainer
    presenter: TwilightPresenter

    def mistake(self, view: View[TwilightKnowledge], action: int) -> Mistake | None:
        knowledge = view.knowledge
        position = knowledge.position
        cards = listed(may_bring(knowledge, action - ASK)) if action >= ASK else [action - PLAY]
        if all(loses_match(position, card, position.actor) for card in cards):
            return Mistake(Severity.FATAL, self.say("You will lose the game with this trick."))
        if all(forfeits_deal(position, card, actors_cult(position)) for card in cards):
            text = self.say("Your cult will lose its last sanctuary, and score nothing in this deal.")
            return Mistake(Severity.COSTLY, text)
        return None

    def memory(self, view: View[TwilightKnowledge]) -> list[Section]:
        knowledge, position = view.knowledge, view.knowledge.position
        own = None if view.seat is None else position.match.place_of(view.seat, position.deal)
        unseen = [
            self.section(
                self.say("{cult} cards not yet seen", cult=cult_name(self.words, cult)),
                (face_name(self.words, card) for card in listed(of_cult(knowledge.unseen, cult))),
            )
            for cult in (MOON, SUN)
        ]
        return [*unseen, *(self._hand(view, place) for place in range(4) if place != own)]

    def _hand(self, view: View[TwilightKnowledge], place: int) -> Section:
        knowledge = view.knowledge
        sure = sure_hand(knowledge, place)
        items = [card_name(self.words, card) for card in listed(sure)]
        if moon := size(of_cult(knowledge.position.hand(place) & ~sure, MOON)):
            items.append(self.words.say_n("{n} unknown Moon card", "{n} unknown Moon cards", moon))
        if sun := size(of_cult(knowledge.position.hand(place) & ~sure, SUN)):
            items.append(self.words.say_n("{n} unknown Sun card", "{n} unknown Sun cards", sun))
        return self.section(self.presenter.who(place, knowledge.position.deal), items)
