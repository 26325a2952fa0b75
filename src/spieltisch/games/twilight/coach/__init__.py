"""Reasons for hints, warnings and the memory aid."""

from collections.abc import Iterable, Sequence

from spieltisch.core.bits import listed, size
from spieltisch.core.view import View
from spieltisch.games.twilight.cards import MOON, SUN, of_cult
from spieltisch.games.twilight.coach.foresight import forfeits_deal, loses_match, may_bring, sure_hand
from spieltisch.games.twilight.coach.reasons import Weighing, own_cult
from spieltisch.games.twilight.coach.wording import Wording
from spieltisch.games.twilight.names import card_name, cult_name, face_name
from spieltisch.games.twilight.presenter import TwilightPresenter, knowledge_of
from spieltisch.games.twilight.rules import ASK, PLAY
from spieltisch.kit.coach import Coach, Gravity, Mistake, Reason, Section


class TwilightCoach(Coach):
    presenter: TwilightPresenter

    @classmethod
    def reasons(cls, view: View, step: str, rivals: Sequence[str], seed: int) -> Iterable[Reason]:
        actions = view.game.actions
        return Weighing(
            knowledge_of(view), actions[step], [actions[rival] for rival in rivals], seed
        ).reasons()

    def sentence(self, view: View, reason: Reason) -> str | None:
        return Wording(self, self.presenter, view).sentence(reason)

    def mistake(self, view: View, step: str) -> Mistake | None:
        known, action = knowledge_of(view), view.game.actions[step]
        table = known.table
        cards = listed(may_bring(known, action - ASK)) if action >= ASK else [action - PLAY]
        if all(loses_match(table, card, table.actor) for card in cards):
            return Mistake(Gravity.FATAL, self.say("You will lose the game with this trick."))
        if all(forfeits_deal(table, card, own_cult(known, table.actor)) for card in cards):
            text = self.say("Your cult will lose its last sanctuary, and score nothing in this deal.")
            return Mistake(Gravity.COSTLY, text)
        return None

    def memory(self, view: View) -> list[Section]:
        known = knowledge_of(view)
        own = None if view.seat is None else known.table.match.place_of(view.seat, known.table.deal)
        unseen = [
            self.section(
                self.say("{cult} cards not yet seen", cult=cult_name(self.words, cult)),
                (face_name(self.words, card) for card in listed(of_cult(known.unseen, cult))),
            )
            for cult in (MOON, SUN)
        ]
        return [*unseen, *(self._hand(view, place) for place in range(4) if place != own)]

    def _hand(self, view: View, place: int) -> Section:
        known = knowledge_of(view)
        sure = sure_hand(known, place)
        items = [card_name(self.words, card) for card in listed(sure)]
        if moon := size(of_cult(known.table.hand(place) & ~sure, MOON)):
            items.append(self.words.say_n("{n} unknown Moon card", "{n} unknown Moon cards", moon))
        if sun := size(of_cult(known.table.hand(place) & ~sure, SUN)):
            items.append(self.words.say_n("{n} unknown Sun card", "{n} unknown Sun cards", sun))
        return self.section(self.presenter.who(place, known.table.deal), items)
