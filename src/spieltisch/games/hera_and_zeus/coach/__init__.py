"""Reasons for hints, warnings and the memory aid."""

from collections.abc import Iterable, Sequence

from spieltisch.core.view import View
from spieltisch.games.hera_and_zeus.cards import cards_in
from spieltisch.games.hera_and_zeus.coach.foresight import exposes_hostage, sure_loss
from spieltisch.games.hera_and_zeus.coach.reasons import Weighing
from spieltisch.games.hera_and_zeus.coach.wording import Wording
from spieltisch.games.hera_and_zeus.expert.plain import is_futile
from spieltisch.games.hera_and_zeus.names import card_entries
from spieltisch.games.hera_and_zeus.presenter import near_and_far, table_of
from spieltisch.games.hera_and_zeus.sightings import grouped, is_open, knowledge_of, never_seen, sightings
from spieltisch.games.hera_and_zeus.steps import PLACE_NAMES
from spieltisch.games.hera_and_zeus.trace import FETCHED
from spieltisch.kit.coach import Coach, Gravity, Mistake, Reason, Section, telling


class HeraCoach(Coach):
    @classmethod
    def reasons(cls, view: View, step: str, rivals: Sequence[str], seed: int) -> Iterable[Reason]:
        weighing, others = Weighing(view, seed), [view.game.actions[rival] for rival in rivals]
        shared = [reason for rival in others[:1] for reason in weighing.merits(rival)]
        merits = telling(list(weighing.merits(view.game.actions[step])), shared)
        if any(reason.kind == "frees" for reason in merits):
            return merits
        flaws = [] if any(weighing.flaws([view.game.actions[step]])) else weighing.flaws(others)
        if step == "draw":
            return [*merits[:1], *flaws, *weighing.risks(others), *merits[1:]]
        return [*merits[:1], *flaws, *merits[1:], *weighing.risks(others)]

    def sentence(self, view: View, reason: Reason) -> str | None:
        return Wording(self, view).sentence(reason)

    def mistake(self, view: View, step: str) -> Mistake | None:
        table, action, say = table_of(view), view.game.actions[step], self.say
        match sure_loss(table, action):
            case "pandora":
                return Mistake(
                    Gravity.FATAL, say("Pandora will take your hostage with her, and you will lose.")
                )
            case "no-action":
                return Mistake(
                    Gravity.FATAL, say("You will have an action left and no way to spend it, and lose.")
                )
            case "empty-field":
                return Mistake(
                    Gravity.FATAL, say("Your turn will end with no card on your field, and you will lose.")
                )
        if exposes_hostage(table, action):
            return Mistake(
                Gravity.COSTLY, say("Your hostage will be at the front, where one attack loses you the game.")
            )
        if is_futile(table, action):
            return Mistake(Gravity.IDLE, say("You will lose a card, and gain nothing by it."))
        return None

    def memory(self, view: View) -> list[Section]:
        return [section for seat in reversed(near_and_far(view)) for section in self._side(view, seat)]

    def _side(self, view: View, seat: int) -> list[Section]:
        name, trace = self.names[seat], knowledge_of(view).trace(seat)

        def section(heading: str, cards: Iterable[int]) -> Section:
            return self.section(heading, card_entries(self.words, seat, cards))

        if is_open(view, seat):
            return [section(self.say("{name}, deck", name=name), cards_in(table_of(view).side(seat).deck))]
        unseen = card_entries(self.words, seat, cards_in(never_seen(view, seat)))
        if fetched := any(note.kind == FETCHED for note in trace.notes):
            unseen.append(self.say("one more if Hades' card was seen twice"))
        sections = [self.section(self.say("{name}, not yet seen", name=name), unseen)]
        for in_hand, places, cards in grouped(sightings(view, seat)):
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
        return [*sections, section(heading, cards_in(trace.pile))]
