# mypyc: compiled
"""What follows from the events: the whole public position, and what can be known of the hands."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.core.events import Event
from spieltisch.core.position import Knowledge
from spieltisch.games.kafkas_halle.knowledge.hands import Hands, approximated
from spieltisch.games.kafkas_halle.rules import events
from spieltisch.games.kafkas_halle.rules.actions import (
    ALLOW,
    DESPAIR,
    DRAW,
    END,
    REDRAW,
    VETO,
    playing,
    trading,
)
from spieltisch.games.kafkas_halle.rules.cards import heap_of, nth_card, one, total
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition

# More patterns would make a step slow, so they are approximated. A spectator gets there when three or four
# players hoard and swap. A seat knows one of the hands, and stays far below its limit.
MAX_SPECTATOR_PATTERNS: Final = 500
MAX_SEAT_PATTERNS: Final = 5000


@final
class KafkaKnowledge(Knowledge[KafkaPosition]):
    """Follows the game in a position of its own, where hands and deck are stand-ins of the right sizes."""

    def __init__(self, position: KafkaPosition, hands: Hands) -> None:
        self.position = position
        self.hands = hands
        self.max_patterns: i64 = MAX_SPECTATOR_PATTERNS
        # For display: the last `PLAYED` event and the `VETOED` events that answered it.
        self.chain: tuple[Event, ...] = ()

    def copy(self) -> "KafkaKnowledge":
        twin = KafkaKnowledge(self.position.copy(), self.hands)
        twin.chain, twin.max_patterns = self.chain, self.max_patterns
        return twin

    def observe(self, step: tuple[Event, ...]) -> None:
        self.follow(step[0])
        for event in step:
            if event.kind == events.RESHUFFLED:
                self.hands = self.hands.reshuffled(self.position.deck)
            elif event.kind == events.SHOWN and event.secret:
                self.hands = self.hands.seen(event.facts[1], heap_of(event.secret))
        if step[0].secret:
            self.max_patterns = MAX_SEAT_PATTERNS
        if len(self.hands.patterns) > self.max_patterns:
            self.hands = approximated(self.hands)

    def follow(self, event: Event) -> None:
        """The first event of a step says what the step was."""
        kind, facts, secret, position = event.kind, event.facts, event.secret, self.position
        seat: i64 = facts[0]
        if kind == events.DRAWN or kind == events.DEALT:
            self.hands = self.hands.drawn(seat, secret[0]) if secret else self.hands.drawn_unseen(seat)
            position.apply(DRAW + nth_card(position.deck, 0))
        elif kind == events.ALLOWED:
            position.apply(ALLOW)
        elif kind == events.PLAYED:
            self.discard(seat, one(facts[1]), playing(facts[1], facts[2]))
            self.chain = (event,)
        elif kind == events.VETOED:
            self.discard(seat, one(facts[1]), VETO)
            self.chain = (*self.chain, event)
        elif kind == events.REDREW:
            self.discard(seat, heap_of(facts[1:]), REDRAW)
        elif kind == events.DESPAIRED:
            self.discard(seat, one(facts[1]), DESPAIR + facts[1])
        elif kind == events.ENDED:
            position.apply(END)
        else:
            if secret:
                self.hands = self.hands.traded(seat, facts[1], secret[0], secret[1])
            else:
                self.hands = self.hands.traded_unseen(seat, facts[1])
            position.apply(trading(nth_card(position.hand(seat), 0), nth_card(position.hand(facts[1]), 0)))

    def discard(self, seat: i64, cards: i64, action: i64) -> None:
        self.hands = self.hands.discarded(seat, cards)
        self.stand_in(seat, cards)
        self.position.apply(action)

    def stand_in(self, holder: i64, cards: i64) -> None:
        """Deal the stand-ins anew, with these cards in the holder's hand."""
        position = self.position
        position.deck += position.hand_0 + position.hand_1 + position.hand_2 + position.hand_3 - cards
        for seat in range(position.seats):
            hand = cards if seat == holder else 0
            while total(hand) < total(position.hand(seat)):
                card = one(nth_card(position.deck, 0))
                position.deck -= card
                hand += card
            position.add_to_hand(seat, hand - position.hand(seat))

    def learn(self, seat: i64, own_cards: tuple[int, ...]) -> None:
        self.max_patterns = MAX_SEAT_PATTERNS
        self.hands = self.hands.seen(seat, own_cards[0])
        if len(own_cards) > 1:
            self.hands = self.hands.seen(self.position.target, own_cards[1])

    def sample(self, dice: Dice) -> KafkaPosition:
        position = self.position.copy()
        self.hands.deal(position, dice)
        return position
