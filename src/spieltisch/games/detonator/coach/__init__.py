"""Reasons for hints, warnings and the memory aid."""

from spieltisch.authoring.coach import Coach, Mistake, Severity
from spieltisch.authoring.coach import Reason as Reason
from spieltisch.core.game import View
from spieltisch.games.detonator.coach.explainer import DetonatorExplainer
from spieltisch.games.detonator.coach.foresight import loses_at_once
from spieltisch.games.detonator.coach.reasons import DetonatorReasonFinder
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.cards import count
from spieltisch.games.detonator.text.presenter import DetonatorPresenter
from spieltisch.text.presenter import Section


class DetonatorCoach(Coach[DetonatorKnowledge]):
    reason_finder = DetonatorReasonFinder
    explainer = DetonatorExplainer
    presenter: DetonatorPresenter

    def mistake(self, view: View[DetonatorKnowledge], action: int) -> Mistake | None:
        if not (lost := loses_at_once(view, action)):
            return None
        winner, reason = lost
        if reason == "out":
            text = self.say("{name} can then go out with their last card, and win.", name=self.names[winner])
        else:
            text = self.say(
                "{name} then wins at the turn limit, with the fewest cards.", name=self.names[winner]
            )
        return Mistake(Severity.FATAL, text)

    def memory(self, view: View[DetonatorKnowledge]) -> list[Section]:
        knowledge, runs = view.knowledge, self.presenter.card_names.runs
        sections = [self.section(self.say("Not yet seen"), runs(knowledge.unseen()))]
        for seat in range(view.game.players):
            holding, name = knowledge.holdings[seat], self.names[seat]
            if seat != view.seat:
                span = self.presenter.hand_span(view, seat)
                items = self._partly_known(holding.known_hand(), knowledge.position.hand(seat), span)
                sections.append(self.section(self.say("{name}, hand", name=name), items))
            if knowledge.position.reserve(seat):
                items = self._partly_known(holding.known_reserve(), knowledge.position.reserve(seat), None)
                sections.append(self.section(self.say("{name}, reserve", name=name), items))
        return [*sections, self.section(self.say("In the pile"), runs(knowledge.position.pile))]

    def _partly_known(self, cards: int, stand_ins: int, span: tuple[int, int] | None) -> list[str]:
        others, items = count(stand_ins) - count(cards), self.presenter.card_names.runs(cards)
        return [*items, self.presenter.unknown_cards(others, span)] if others else items
