"""Reasons for hints, warnings and the memory aid."""

from collections.abc import Iterable

from spieltisch.authoring.coach import Coach, Mistake, Severity
from spieltisch.authoring.coach import Reason as Reason
from spieltisch.core.game import View
from spieltisch.games.hera_and_zeus.bots.sight import is_futile
from spieltisch.games.hera_and_zeus.coach.explainer import HeraExplainer
from spieltisch.games.hera_and_zeus.coach.foresight import exposes_hostage, sure_loss
from spieltisch.games.hera_and_zeus.coach.reasons import HeraReasonFinder
from spieltisch.games.hera_and_zeus.knowledge.hand_log import FETCHED
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.knowledge.seen_cards import (
    grouped_by_place,
    is_open,
    never_seen,
    seen_cards,
)
from spieltisch.games.hera_and_zeus.rules.actions import PLACE_NAMES
from spieltisch.games.hera_and_zeus.text.names import card_entries
from spieltisch.games.hera_and_zeus.text.presenter import near_and_far
from spieltisch.text.presenter import Section


class HeraCoach(Coach[HeraKnowledge]):
    reason_finder = HeraReasonFinder
    explainer = HeraExplainer

    def mistake(self, view: View[HeraKnowledge], action: int) -> Mistake | None:
        position, say = view.imagined, self.say
        match sure_loss(position, action):
            case "pandora":
                return Mistake(
                    Severity.FATAL, say("Pandora will take your hostage with her, and you will lose.")
                )
            case "no-action":
                return Mistake(
                    Severity.FATAL, say("You will have an action left and no way to spend it, and lose.")
                )
            case "empty-field":
                return Mistake(
                    Severity.FATAL,
                    say("Your turn will end with no card on your field, and an empty field loses."),
                )
        if exposes_hostage(position, action):
            return Mistake(
                Severity.COSTLY,
                say("Your hostage will be at the front, where one attack loses you the game."),
            )
        if is_futile(position, action):
            return Mistake(Severity.IDLE, say("You will lose a card, and gain nothing by it."))
        return None

    def memory(self, view: View[HeraKnowledge]) -> list[Section]:
        return [section for seat in reversed(near_and_far(view)) for section in self._side(view, seat)]

    def _side(self, view: View[HeraKnowledge], seat: int) -> list[Section]:
        name, hand_log = self.names[seat], view.knowledge.hand_log(seat)

        def section(heading: str, cards: Iterable[int]) -> Section:
            return self.section(heading, card_entries(self.words, seat, cards))

        if is_open(view, seat):
            return [
                section(
                    self.say("{name}, deck", name=name),
                    view.knowledge.bags.cards_in(view.imagined.side(seat).deck),
                )
            ]
        unseen = card_entries(self.words, seat, view.knowledge.bags.cards_in(never_seen(view, seat)))
        if fetched := any(entry.kind == FETCHED for entry in hand_log.entries):
            unseen.append(self.say("one more if Hades' card was seen twice"))
        sections = [self.section(self.say("{name}, not yet seen", name=name), unseen)]
        for in_hand, places, cards in grouped_by_place(seen_cards(view, seat)):
            values = {"name": name, "places": ", ".join(PLACE_NAMES[place] for place in places)}
            if not places:
                sections.append(section(self.say("{name}, surely in hand", name=name), cards))
            elif in_hand:
                sections.append(section(self.say("{name}, in hand or at {places}", **values), cards))
            else:
                sections.append(section(self.say("{name}, at {places}", **values), cards))
        if fetched:
            heading = self.say("{name}, discarded, but Hades took one back", name=name)
        else:
            heading = self.say("{name}, discarded", name=name)
        return [*sections, section(heading, view.knowledge.bags.cards_in(hand_log.pile))]
