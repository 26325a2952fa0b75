# mypyc: compiled
"""What can be known of the hands: the faces that were seen, and every back."""

from typing import final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, lowest, size
from spieltisch.core.dice import Dice
from spieltisch.core.events import Event
from spieltisch.core.position import Knowledge
from spieltisch.games.twilight.cards import DECK, MOON, SUN, cult_of, of_cult
from spieltisch.games.twilight.rules import ASK, DEAL, NOBODY, PLAY, TwilightPosition


@final
class TwilightKnowledge(Knowledge):
    """Follows the game on a table of its own, where each unseen card is a stand-in with the right back."""

    def __init__(self, table: TwilightPosition) -> None:
        self.table = table
        self.unseen: i64 = DECK
        # For showing the table: the "played" events of this trick and the last, and all "scored" events.
        self.trick: tuple[Event, ...] = ()
        self.last_trick: tuple[Event, ...] = ()
        self.sheet: tuple[Event, ...] = ()

    def copy(self) -> "TwilightKnowledge":
        twin = TwilightKnowledge(self.table.copy())
        twin.unseen, twin.trick, twin.last_trick, twin.sheet = (
            self.unseen,
            self.trick,
            self.last_trick,
            self.sheet,
        )
        return twin

    def seen_in(self, place: i64) -> i64:
        return self.table.hand(place) & ~self.unseen

    def backs(self, place: i64, cult: i64) -> i64:
        return size(of_cult(self.table.hand(place), cult))

    def observe(self, events: tuple[Event, ...]) -> None:
        for event in events:
            kind, facts = event.kind, event.facts
            if kind == "dealt-open":
                self.deal_seen(facts[1])
            elif kind == "dealt" and event.secret:
                self.deal_seen(event.secret[0])
            elif kind == "dealt":
                self.table.apply(DEAL + lowest(of_cult(self.table.deck, facts[1])))
            elif kind == "asked":
                self.table.apply(ASK + facts[2])
            elif kind == "played":
                self.locate(facts[3], facts[2])
                self.table.apply(PLAY + facts[3])
                self.trick = (*self.trick, event)
            elif kind == "trick-taken" or kind == "trick-waits":
                self.last_trick = self.trick
                self.trick = ()
            elif kind == "scored":
                self.sheet = (*self.sheet, event)
                self.unseen = self.table.deck

    def learn(self, seat: i64, own_cards: tuple[int, ...]) -> None:
        for card in own_cards:
            self.locate(card, self.table.match.place_of(seat, self.table.deal))

    def deal_seen(self, card: i64) -> None:
        self.locate(card, NOBODY)
        self.table.apply(DEAL + card)

    def locate(self, card: i64, place: i64) -> None:
        """The card turns out to be in this hand, or in the deck: it changes places with a stand-in there."""
        cards = self.table.deck if place == NOBODY else self.table.hand(place)
        if not has(cards, card):
            pair = bit(card) | bit(lowest(of_cult(cards & self.unseen, cult_of(card))))
            for holder in (place, self.table.holder(card)):
                if holder == NOBODY:
                    self.table.deck ^= pair
                else:
                    self.table.toggle(holder, pair)
        self.unseen &= ~bit(card)

    def sample(self, dice: Dice) -> TwilightPosition:
        position = self.table.copy()
        pool = self.unseen
        for place in range(4):
            stand_ins = position.hand(place) & self.unseen
            dealt = drawn(pool, stand_ins, MOON, dice) | drawn(pool, stand_ins, SUN, dice)
            pool ^= dealt
            position.toggle(place, stand_ins ^ dealt)
        position.deck = pool
        return position


def drawn(pool: i64, stand_ins: i64, cult: i64, dice: Dice) -> i64:
    """As many cards of the cult from the pool as there are stand-ins with its back."""
    cards: i64 = 0
    for _ in range(size(of_cult(stand_ins, cult))):
        cards |= bit(dice.member(of_cult(pool & ~cards, cult)))
    return cards
