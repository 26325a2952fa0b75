# mypyc: compiled
"""What can be known of the hands: the faces that were seen, and every back."""

from typing import final

from mypy_extensions import i64

from spieltisch.core.bits import bit, has, lowest, size
from spieltisch.core.dice import Dice
from spieltisch.core.events import Event
from spieltisch.core.position import Knowledge
from spieltisch.games.twilight.rules import events
from spieltisch.games.twilight.rules.actions import ASK, DEAL, PLAY
from spieltisch.games.twilight.rules.cards import MOON, SUN, cult_of, of_cult
from spieltisch.games.twilight.rules.match import NOBODY
from spieltisch.games.twilight.rules.position import TwilightPosition


@final
class TwilightKnowledge(Knowledge[TwilightPosition]):
    """Follows the game in a position of its own, where each unseen card is a stand-in with the right back."""

    def __init__(self, position: TwilightPosition) -> None:
        self.position = position
        self.unseen: i64 = position.match.deck
        # For showing the table: the PLAYED events of this trick and the last, and all SCORED events.
        self.trick: tuple[Event, ...] = ()
        self.last_trick: tuple[Event, ...] = ()
        self.sheet: tuple[Event, ...] = ()

    def copy(self) -> "TwilightKnowledge":
        twin = TwilightKnowledge(self.position.copy())
        twin.unseen, twin.sheet = self.unseen, self.sheet
        twin.trick, twin.last_trick = self.trick, self.last_trick
        return twin

    def seen_in(self, place: i64) -> i64:
        return self.position.hand(place) & ~self.unseen

    def backs(self, place: i64, cult: i64) -> i64:
        return size(of_cult(self.position.hand(place), cult))

    def observe(self, step: tuple[Event, ...]) -> None:
        for event in step:
            kind, facts = event.kind, event.facts
            if kind == events.DEALT_OPEN:
                self.deal_seen(facts[1])
            elif kind == events.DEALT and event.secret:
                self.deal_seen(event.secret[0])
            elif kind == events.DEALT:
                self.position.apply(DEAL + lowest(of_cult(self.position.deck, facts[1])))
            elif kind == events.ASKED:
                self.position.apply(ASK + facts[2])
            elif kind == events.PLAYED:
                self.locate(facts[3], facts[2])
                self.position.apply(PLAY + facts[3])
                if not self.tensor_only:
                    self.trick = (*self.trick, event)
            elif kind == events.TRICK_TAKEN or kind == events.TRICK_WAITS:
                self.last_trick = self.trick
                self.trick = ()
            elif kind == events.SCORED:
                self.sheet = (*self.sheet, event)
                self.unseen = self.position.deck

    def learn(self, seat: i64, own_cards: tuple[int, ...]) -> None:
        for card in own_cards:
            self.locate(card, self.position.match.place_of(seat, self.position.deal))

    def deal_seen(self, card: i64) -> None:
        self.locate(card, NOBODY)
        self.position.apply(DEAL + card)

    def locate(self, card: i64, place: i64) -> None:
        """The card turns out to be in this hand, or in the deck: it changes places with a stand-in there."""
        cards = self.position.deck if place == NOBODY else self.position.hand(place)
        if not has(cards, card):
            pair = bit(card) | bit(lowest(of_cult(cards & self.unseen, cult_of(card))))
            self.toggle(self.position.holder(card), pair)
            self.toggle(place, pair)
        self.unseen &= ~bit(card)

    def toggle(self, place: i64, cards: i64) -> None:
        if place == NOBODY:
            self.position.deck ^= cards
        else:
            self.position.toggle(place, cards)

    def sample(self, dice: Dice) -> TwilightPosition:
        position = self.position.copy()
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
