"""Hera and Zeus in words."""

from spieltisch.core.bits import has, listed, size
from spieltisch.core.errors import Phrase
from spieltisch.core.game import View
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.knowledge.seen_cards import (
    grouped_by_place,
    is_open,
    is_unseen,
    seen_cards,
)
from spieltisch.games.hera_and_zeus.rules.actions import LANE_NAMES, PLACE_NAMES
from spieltisch.games.hera_and_zeus.rules.bags import STOLEN_CARDS
from spieltisch.games.hera_and_zeus.rules.base_position import OPENING, PUTTING, TOPPING
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, NAMES, NO_CARD, PEGASUS, STOLEN, is_stolen
from spieltisch.games.hera_and_zeus.rules.options import copies_in_a_deck
from spieltisch.games.hera_and_zeus.rules.side import HERA, LANES, ZEUS, Side, is_face_up, whole_lane
from spieltisch.games.hera_and_zeus.text import steps
from spieltisch.games.hera_and_zeus.text.names import (
    both_names,
    card_entries,
    card_list,
    card_name,
    card_notes,
    card_with_strength,
    god_name,
)
from spieltisch.games.hera_and_zeus.text.narration import HeraNarrator
from spieltisch.text.presenter import About, CardNote, Presenter, Question, Section, Standing


def near_and_far(view: View[HeraKnowledge]) -> tuple[int, int]:
    """The two seats, the viewer's own first."""
    return (ZEUS, HERA) if view.seat == ZEUS else (HERA, ZEUS)


class HeraPresenter(HeraNarrator, Presenter[HeraKnowledge]):
    about = About(
        name=Phrase("Hera and Zeus"),
        pitch=Phrase("A duel of face-down cards in three lanes. Find the hostage that the other side hides."),
        credit=Phrase("Richard Borg, Kosmos, 2000"),
        minutes=(2, 10),
        option_names={
            "recall": Phrase("Recalling the figure"),
            "cards": Phrase("Copies of each card"),
            "hand": Phrase("Cards in the opening hand"),
        },
        options={
            "recall": Phrase("How you may take your own god's figure off the field."),
            "cards": Phrase("For both decks alike, as in “pegasus=4 hades=0”."),
            "hand": Phrase("Each player draws this many cards at the start."),
        },
        values={
            "recall": {
                "never": Phrase("Not at all, as in the Kosmos edition."),
                "pegasus": Phrase("For an action and a Pegasus, as its developers later ruled."),
                "action": Phrase("For an action, as in the Rio Grande edition."),
            }
        },
    )

    def who(self, seat: int) -> str:
        return f"{self.names[seat]} ({god_name(self.words, seat)})"

    def task(self, view: View[HeraKnowledge]) -> str:
        position = view.imagined
        yours, name = view.actor == view.seat, self.names[position.actor]
        if position.phase == OPENING:
            lane = LANE_NAMES[position.spent]
            if yours:
                return self.say("Place your first card in lane {lane}, face down.", lane=lane)
            return self.say("{name} must place a first card in lane {lane}.", name=name, lane=lane)
        if position.phase == PUTTING:
            card = card_with_strength(self.words, position.other.seat, position.picked)
            if yours:
                return self.say("Put {card} at the front of one of your opponent's lanes.", card=card)
            return self.say("{name} must choose a lane for {card}.", name=name, card=card)
        if position.phase == TOPPING:
            if yours:
                return self.say("Choose which of your lost cards goes on top of your discard pile.")
            return self.say("{name} must choose which lost card goes on top of the discard pile.", name=name)
        left = position.actions - position.spent
        if yours:
            return self.say_n("Your turn: {n} action to spend.", "Your turn: {n} actions to spend.", left)
        return self.say_n(
            "{name} has {n} action to spend.", "{name} has {n} actions to spend.", left, name=name
        )

    def status(self, view: View[HeraKnowledge]) -> str:
        position = view.imagined
        if position.phase == OPENING:
            return self.say("opening, lane {lane}", lane=LANE_NAMES[position.spent])
        if view.outcome:
            return self.say("turn {n}", n=position.turn)
        return self.say("action {n} of {total}", n=position.spent + 1, total=position.actions)

    def labels(self, view: View[HeraKnowledge], step: str) -> tuple[str, ...]:
        return steps.labels(self.words, view.imagined.own.seat if view.seat is None else view.seat, step)

    def short_labels(self, view: View[HeraKnowledge], step: str) -> tuple[str, ...]:
        """The longest name leaves no room for the verb."""
        labels = super().short_labels(view, step)
        if step.startswith("place stolen-pegasus"):
            return card_name(self.words, HERA, STOLEN + PEGASUS).lower(), *labels[1:]
        return labels

    def note(self, view: View[HeraKnowledge], step: str) -> str:
        return steps.note(self.words, view.imagined, step)

    def hand(self, view: View[HeraKnowledge]) -> list[str]:
        lines = []
        for seat in (HERA, ZEUS):
            cards = card_list(self.words, seat, self.bags.cards_in(view.imagined.side(seat).hand))
            if seat == view.seat:
                lines.append(self.say("Your hand: {cards}.", cards=cards))
            elif is_open(view, seat):
                lines.append(self.say("{name}'s hand: {cards}.", name=self.names[seat], cards=cards))
        return lines or [self.say("Both hands are hidden.")]

    def table(self, view: View[HeraKnowledge]) -> list[str]:
        lanes = [self.lane(view, lane) for lane in range(LANES)]
        seen = [line for seat in near_and_far(view) for line in self.seen(view, seat)]
        return [*lanes, *self.players(view), *seen, *self.cards_in_transit(view)]

    def lane(self, view: View[HeraKnowledge], lane: int) -> str:
        position = view.imagined
        if has(position.closed_lanes(), lane):
            parts = [self.say("Lane {lane}, closed.", lane=LANE_NAMES[lane])]
        else:
            parts = [self.say("Lane {lane}.", lane=LANE_NAMES[lane])]
        for seat in near_and_far(view):
            pieces = [
                self.piece(view, seat, place)
                for place in listed(position.side(seat).taken & whole_lane(lane))
            ]
            parts.append(
                self.say(
                    "{name}: {cards}.", name=self.names[seat], cards=", ".join(pieces) or self.say("empty")
                )
            )
        return " ".join(parts)

    def piece(self, view: View[HeraKnowledge], seat: int, place: int) -> str:
        side = view.imagined.side(seat)
        if has(side.figure, place):
            return self.say("the figure of {god}", god=god_name(self.words, seat))
        if is_unseen(view, seat, place):
            return (
                self.say("a hidden stolen card") if is_stolen(side.card(place)) else self.say("a hidden card")
            )
        card = card_with_strength(self.words, seat, side.card(place))
        return card if is_face_up(side.piece(place)) else self.say("{card} face down", card=card)

    def players(self, view: View[HeraKnowledge]) -> list[str]:
        return [
            self.say("{name}: {cards}.", name=self.who(seat), cards=self.card_counts(view, seat))
            for seat in near_and_far(view)
        ]

    def hand_size(self, side: Side) -> str:
        text = self.say("{n} in hand", n=size(side.hand))
        if stolen := size(side.hand & STOLEN_CARDS):
            text += " " + self.say_n("({n} of them stolen)", "({n} of them stolen)", stolen)
        return text

    def pile_size(self, side: Side) -> str:
        if side.top() == NO_CARD:
            return self.say("no discards")
        top = card_with_strength(self.words, side.seat, side.top())
        return self.say_n("{n} discard: {card}", "{n} discards with {card} on top", size(side.pile), card=top)

    def card_counts(self, view: View[HeraKnowledge], seat: int) -> str:
        side = view.imagined.side(seat)
        deck = self.say("{n} in the deck", n=size(side.deck))
        return ", ".join([self.hand_size(side), deck, self.pile_size(side)])

    def seen(self, view: View[HeraKnowledge], seat: int) -> list[str]:
        """Where the cards may be that Pythia showed, or that came back from a discard pile."""
        lines = []
        for in_hand, places, cards in [] if is_open(view, seat) else grouped_by_place(seen_cards(view, seat)):
            values = {
                "name": self.names[seat],
                "cards": card_list(self.words, seat, cards),
                "places": ", ".join(PLACE_NAMES[place] for place in places),
            }
            if not places:
                lines.append(self.say("Known to be in {name}'s hand: {cards}.", **values))
            elif in_hand:
                lines.append(self.say("In {name}'s hand or face down ({places}): {cards}.", **values))
            else:
                lines.append(self.say("Face down on {name}'s side ({places}): {cards}.", **values))
        return lines

    def cards_in_transit(self, view: View[HeraKnowledge]) -> list[str]:
        """Cards on their way to the field or to a discard pile."""
        position = view.imagined
        lines = [
            self.say(
                "{name} is losing {cards}.",
                name=self.names[side.seat],
                cards=card_list(self.words, side.seat, self.bags.cards_in(side.lost)),
            )
            for side in (position.other, position.own)
            if side.lost
        ]
        if position.picked != NO_CARD:
            card = card_with_strength(self.words, position.other.seat, position.picked)
            lines.append(self.say("Pegasus holds {card}.", card=card))
        return lines

    def score(self, view: View[HeraKnowledge]) -> list[str]:
        position = view.imagined
        if view.outcome:
            return [self.say("The game ended in turn {n}.", n=position.turn)]
        return [
            self.say(
                "{name} must find {hostage}, and has {field} on the field, "
                "{hand} in hand and {deck} in the deck.",
                name=self.who(seat),
                hostage=card_name(self.words, 1 - seat, HOSTAGE),
                field=self.say_n("{n} card", "{n} cards", size(position.side(seat).card_places())),
                hand=size(position.side(seat).hand),
                deck=size(position.side(seat).deck),
            )
            for seat in near_and_far(view)
        ]

    def cards(self) -> list[CardNote]:
        return card_notes(self.words, self.bags.cards_in(self.bags.deck))

    def card_name(self, code: str) -> str:
        return both_names(self.words, NAMES.index(code))

    def passages(self) -> dict[str, str]:
        copies = copies_in_a_deck(self.game.options)
        numbers = copies | {"deck": sum(copies.values())}
        return super().passages() | {name: str(number) for name, number in numbers.items()}

    def questions(self) -> list[Question]:
        return [
            Question(Phrase("lane"), Phrase("one lane, front first; add its letter"), self._lanes),
            Question(
                Phrase("known"), Phrase("hidden cards that were seen, and where they may be"), self._known
            ),
            Question(
                Phrase("discards"), Phrase("your discard pile, and the top of the other"), self._discards
            ),
        ]

    def _lanes(self, view: View[HeraKnowledge], letters: str) -> list[str]:
        asked = [lane for lane, name in enumerate(LANE_NAMES) if name in letters.lower().split()]
        return [self.lane(view, lane) for lane in asked or range(LANES)]

    def _known(self, view: View[HeraKnowledge], _: str) -> list[str]:
        lines = [line for seat in near_and_far(view) for line in self.seen(view, seat)]
        return lines or [self.say("No hidden card has been seen.")]

    def _discards(self, view: View[HeraKnowledge], _: str) -> list[str]:
        lines = []
        for seat in near_and_far(view):
            side, name = view.imagined.side(seat), self.names[seat]
            if side.top() == NO_CARD:
                lines.append(self.say("{name}'s discard pile is empty.", name=name))
                continue
            top = card_with_strength(self.words, seat, side.top())
            lines.append(self.say("{name}'s top discard: {card}.", name=name, card=top))
            if is_open(view, seat):
                lines.append(
                    self.say(
                        "The whole pile: {cards}.",
                        cards=card_list(self.words, seat, self.bags.cards_in(side.pile)),
                    )
                )
        return lines

    def standings(self, view: View[HeraKnowledge]) -> list[Standing]:
        return [
            Standing(self.names[seat], (seat,), god_name(self.words, seat), hidden=self._hidden(view, seat))
            for seat in (HERA, ZEUS)
        ]

    def _hidden(self, view: View[HeraKnowledge], seat: int) -> tuple[Section, ...]:
        side = view.imagined.side(seat)
        face_down = [
            side.card(place) for place in listed(side.card_places()) if not is_face_up(side.piece(place))
        ]
        parts = {
            self.say("In hand"): self.bags.cards_in(side.hand),
            self.say("Face down"): face_down,
            self.say("Still in the deck"): [
                card for card in self.bags.cards_in(side.deck) if card == HOSTAGE
            ],
        }
        return tuple(
            Section(heading, tuple(card_entries(self.words, seat, cards)))
            for heading, cards in parts.items()
            if cards
        )

    def ending(self, view: View[HeraKnowledge]) -> str:
        assert view.outcome
        winner = view.outcome.winners[0]
        values = {"name": self.names[1 - winner], "hostage": card_name(self.words, 1 - winner, HOSTAGE)}
        if view.outcome.reason == "hostage":
            return self.say("{winner} has found and freed {hostage}.", winner=self.names[winner], **values)
        if view.outcome.reason == "empty-field":
            return self.say("{name} begins a turn with no card on the field.", **values)
        if view.outcome.reason == "no-action":
            return self.say("{name} has an action left and no way to spend it.", **values)
        if HOSTAGE in self.bags.cards_in(view.imagined.side(winner).pile):
            return self.say(
                "Both hostages are lost to Pandora, and it was {name} who attacked her.", **values
            )
        return self.say("{name} has lost the hostage, {hostage}, to Pandora.", **values)
