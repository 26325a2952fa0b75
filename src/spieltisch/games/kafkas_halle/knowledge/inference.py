# mypyc: compiled
"""What follows from the events: the whole public position, and what can be known of the hands."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.core.events import OWN_CARDS, Event
from spieltisch.core.position import Knowledge
from spieltisch.games.kafkas_halle.knowledge.hands import Hands, approximated
from spieltisch.games.kafkas_halle.knowledge.odds import (
    DISCARDED,
    DRAWN,
    DRAWN_UNSEEN,
    REDREW,
    RESHUFFLED,
    SEEN,
    TRADED,
    TRADED_UNSEEN,
    Change,
    Odds,
    odds_of,
)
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
from spieltisch.games.kafkas_halle.rules.cards import SWAP, copies, first_card, heap_of, one, without
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition

# More patterns would make a step slow, so they are approximated. A spectator gets there when three or four
# players hoard and swap. A seat knows one of the hands, and stays far below its limit. With larger hands or
# more swaps than are printed it would not, so there it has the spectator's.
MAX_SPECTATOR_PATTERNS: Final = 500
MAX_SEAT_PATTERNS: Final = 5000


@final
class KafkaKnowledge(Knowledge[KafkaPosition]):
    """Follows the game in a position of its own, where hands and deck are stand-ins of the right sizes."""

    def __init__(self, position: KafkaPosition, hands: Hands, exact: Odds | None = None) -> None:
        self.position = position
        self.hands = hands
        self.exact = odds_of(hands) if exact is None else exact
        self.max_patterns: i64 = MAX_SPECTATOR_PATTERNS
        # For display: the last `PLAYED` event and the `VETOED` events that answered it.
        self.chain: tuple[Event, ...] = ()

    def copy(self) -> "KafkaKnowledge":
        twin = KafkaKnowledge(self.position.copy(), self.hands, self.exact)
        twin.chain, twin.max_patterns = self.chain, self.max_patterns
        return twin

    def observe(self, step: tuple[Event, ...]) -> None:
        self.follow(step[0])
        for event in step:
            if event.kind == events.RESHUFFLED:
                self.make(Change(RESHUFFLED, 0, self.position.deck))
            elif event.kind == events.SHOWN and event.secret:
                self.make(Change(SEEN, event.facts[1], heap_of(event.secret)))
        variant = self.position.variant
        if step[0].secret and variant.hand_size <= 4 and copies(variant.deck, SWAP) <= 2:
            self.max_patterns = MAX_SEAT_PATTERNS
        if len(self.hands.patterns) > self.max_patterns:
            self.hands = approximated(self.hands)

    def learn(self, seat: i64, own_cards: tuple[int, ...]) -> None:
        self.observe((Event(OWN_CARDS, (seat,), own_cards, 1 << seat),))

    def make(self, change: Change) -> None:
        self.hands = change.applied_to(self.hands)
        if not self.tensor_only:
            self.exact = self.exact.then(change)

    def follow(self, event: Event) -> None:
        """The first event of a step says what the step was."""
        kind, facts, secret, position = event.kind, event.facts, event.secret, self.position
        seat: i64 = facts[0]
        if kind == events.DRAWN or kind == events.DEALT:
            self.make(Change(DRAWN, seat, secret[0]) if secret else Change(DRAWN_UNSEEN, seat, 0))
            position.apply(DRAW + first_card(position.deck))
        elif kind == events.ALLOWED:
            position.apply(ALLOW)
        elif kind == events.PLAYED:
            self.discard(seat, facts[1], playing(facts[1], facts[2]))
            self.chain = (event,)
        elif kind == events.VETOED:
            self.discard(seat, facts[1], VETO)
            self.chain = (*self.chain, event)
        elif kind == events.REDREW:
            hand = heap_of(facts[1:])
            self.make(Change(REDREW, seat, hand))
            self.stand_in(seat, hand)
            position.apply(REDRAW)
        elif kind == events.DESPAIRED:
            self.discard(seat, facts[1], DESPAIR + facts[1])
        elif kind == events.ENDED:
            position.apply(END)
        elif kind == OWN_CARDS:
            self.make(Change(SEEN, seat, secret[0]))
            if len(secret) > 1:
                self.make(Change(SEEN, position.target, secret[1]))
        else:
            self.trade(seat, facts[1], secret)

    def trade(self, seat: i64, other: i64, cards: tuple[int, ...]) -> None:
        position = self.position
        if cards:
            self.make(Change(TRADED, seat, cards[0], other, cards[1]))
        else:
            self.make(Change(TRADED_UNSEEN, seat, 0, other))
        position.apply(trading(first_card(position.hand(seat)), first_card(position.hand(other))))

    def discard(self, seat: i64, card: i64, action: i64) -> None:
        self.make(Change(DISCARDED, seat, card))
        self.stand_in(seat, one(card))
        self.position.apply(action)

    def stand_in(self, holder: i64, cards: i64) -> None:
        """Exchange stand-ins until the holder's hand has these cards."""
        position = self.position
        missing = without(cards, position.hand(holder))
        while missing:
            card = first_card(missing)
            missing -= one(card)
            change = one(card) - one(first_card(without(position.hand(holder), cards)))
            if copies(position.deck, card):
                position.deck -= change
            else:
                seat = position.next_seat(holder)
                while not copies(position.hand(seat), card) and seat != holder:
                    seat = position.next_seat(seat)
                position.add_to_hand(seat, -change)
            position.add_to_hand(holder, change)

    def sample(self, dice: Dice) -> KafkaPosition:
        position = self.position.copy()
        self.exact.hands().deal(position, dice)
        return position

    def guess(self, dice: Dice) -> KafkaPosition:
        """It may not fit if the hands were approximated, but has each certain card in its place."""
        position = self.position.copy()
        self.hands.deal(position, dice)
        return position
