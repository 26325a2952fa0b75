# mypyc: compiled
"""What follows from the events: the whole public position, and what can be known of the hands."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.core.events import OWN_CARDS, Event
from spieltisch.core.persistent_list import PersistentList
from spieltisch.core.position import Knowledge
from spieltisch.games.kafkas_halle.knowledge.arrivals import Arrivals
from spieltisch.games.kafkas_halle.knowledge.hands import Hands, approximated, thinned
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
# A sample cannot use the approximation. It goes through the steps since then, with up to this many patterns.
MAX_SAMPLE_PATTERNS: Final = 5000
# Only with a deck of very few names can so many deals fail to be kept, and the last one still fits.
MAX_TRIES: Final = 1000
NO_STEPS: Final[PersistentList[tuple[Event, ...]]] = PersistentList()


@final
class KafkaKnowledge(Knowledge[KafkaPosition]):
    """Follows the game in a position of its own, where hands and deck are stand-ins of the right sizes."""

    def __init__(self, position: KafkaPosition, hands: Hands) -> None:
        self.position = position
        self.hands = hands
        self.arrivals = [Arrivals(0)] * int(position.seats)
        self.max_patterns: i64 = MAX_SPECTATOR_PATTERNS
        # Once the hands were approximated: the knowledge just before, and the steps since.
        self.replay: Replay | None = None
        self.backlog: PersistentList[tuple[Event, ...]] = NO_STEPS
        self.replayed: Hands | None = None
        # For display: the last `PLAYED` event and the `VETOED` events that answered it.
        self.chain: tuple[Event, ...] = ()

    def copy(self) -> "KafkaKnowledge":
        twin = KafkaKnowledge(self.position.copy(), self.hands)
        twin.chain, twin.max_patterns = self.chain, self.max_patterns
        twin.arrivals, twin.replay, twin.backlog = self.arrivals[:], self.replay, self.backlog
        return twin

    def observe(self, step: tuple[Event, ...]) -> None:
        self.take_in(step)
        if self.replay is not None:
            self.backlog, self.replayed = self.backlog.then(step), None
        if step[0].secret:
            self.max_patterns = MAX_SEAT_PATTERNS
        if len(self.hands.patterns) > self.max_patterns:
            self.approximate()

    def approximate(self) -> None:
        self.replay = self.replay or Replay(self.copy(), MAX_SAMPLE_PATTERNS)
        self.hands = approximated(self.hands)

    def learn(self, seat: i64, own_cards: tuple[int, ...]) -> None:
        self.observe((Event(OWN_CARDS, (seat,), own_cards, 1 << seat),))

    def take_in(self, step: tuple[Event, ...]) -> None:
        self.follow(step[0])
        for event in step:
            if event.kind == events.RESHUFFLED:
                self.reshuffle()
            elif event.kind == events.SHOWN and event.secret:
                self.see(event.facts[1], heap_of(event.secret))

    def see(self, seat: i64, hand: i64) -> None:
        self.hands = self.hands.seen(seat, hand)
        self.arrivals[seat] = Arrivals(hand)

    def reshuffle(self) -> None:
        self.hands = self.hands.reshuffled(self.position.deck)
        if self.hands.patterns:
            self.arrivals = [Arrivals(self.hands.certain(seat)) for seat in range(self.position.seats)]

    def follow(self, event: Event) -> None:
        """The first event of a step says what the step was."""
        kind, facts, secret, position = event.kind, event.facts, event.secret, self.position
        seat: i64 = facts[0]
        if kind == events.DRAWN or kind == events.DEALT:
            self.hands = self.hands.drawn(seat, secret[0]) if secret else self.hands.drawn_unseen(seat)
            if secret:
                self.arrivals[seat] = self.arrivals[seat].gaining(secret[0])
            position.apply(DRAW + nth_card(position.deck, 0))
        elif kind == events.ALLOWED:
            position.apply(ALLOW)
        elif kind == events.PLAYED:
            self.discard_one(seat, facts[1], playing(facts[1], facts[2]))
            self.chain = (event,)
        elif kind == events.VETOED:
            self.discard_one(seat, facts[1], VETO)
            self.chain = (*self.chain, event)
        elif kind == events.REDREW:
            self.discard(seat, heap_of(facts[1:]), REDRAW)
            self.arrivals[seat] = Arrivals(0)
        elif kind == events.DESPAIRED:
            self.discard_one(seat, facts[1], DESPAIR + facts[1])
        elif kind == events.ENDED:
            position.apply(END)
        elif kind == OWN_CARDS:
            self.see(seat, secret[0])
            if len(secret) > 1:
                self.see(position.target, secret[1])
        else:
            self.trade(seat, facts[1], secret)

    def trade(self, seat: i64, other: i64, cards: tuple[int, ...]) -> None:
        position, arrivals = self.position, self.arrivals
        if cards:
            give, take = cards
            self.hands = self.hands.traded(seat, other, give, take)
            arrivals[seat] = arrivals[seat].losing(give, total(position.hand(seat))).gaining(take)
            arrivals[other] = arrivals[other].losing(take, total(position.hand(other))).gaining(give)
        else:
            self.hands = self.hands.traded_unseen(seat, other)
            arrivals[seat] = arrivals[other] = Arrivals(0)
        position.apply(trading(nth_card(position.hand(seat), 0), nth_card(position.hand(other), 0)))

    def discard_one(self, seat: i64, card: i64, action: i64) -> None:
        self.arrivals[seat] = self.arrivals[seat].losing(card, total(self.position.hand(seat)))
        self.discard(seat, one(card), action)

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

    def sample(self, dice: Dice) -> KafkaPosition:
        position, hands = self.position.copy(), self.fitting_hands()
        for _ in range(MAX_TRIES):
            hands.deal(position, dice)
            if self.keeps(position, dice):
                break
        return position

    def keeps(self, position: KafkaPosition, dice: Dice) -> bool:
        seat: i64 = 0
        while seat < position.seats and self.arrivals[seat].keeps(position.hand(seat), dice):
            seat += 1
        return seat == position.seats

    def fitting_hands(self) -> Hands:
        if self.replay is None:
            return self.hands
        hands = self.replayed
        if hands is None:
            hands = self.replayed = self.replay.hands_after(list(self.backlog))
        return hands

    def guess(self, dice: Dice) -> KafkaPosition:
        """It may not fit if the hands were approximated, but has each certain card in its place."""
        position = self.position.copy()
        self.hands.deal(position, dice)
        return position


@final
class Replay:
    """Follows the steps since an approximation with patterns that all fit, thinning them where they are many.

    If none survives a step, it starts again with more. The result depends on the steps alone.
    """

    def __init__(self, start: KafkaKnowledge, limit: int) -> None:
        self.start, self.limit = start, limit
        # Where the latest call ended, so that the next need only take in its new steps.
        self.latest: tuple[list[tuple[Event, ...]], KafkaKnowledge, int] = ([], start, limit)

    def hands_after(self, steps: list[tuple[Event, ...]]) -> Hands:
        done, reached, limit = self.latest
        if steps[: len(done)] != done:
            done, reached, limit = [], self.start, self.limit
        knowledge = continued(reached, steps[len(done) :], limit)
        while knowledge is None:
            limit *= 4
            knowledge = continued(self.start, steps, limit)
        self.latest = (steps, knowledge, limit)
        return knowledge.hands


def continued(start: KafkaKnowledge, steps: list[tuple[Event, ...]], limit: i64) -> KafkaKnowledge | None:
    """None if no pattern is left."""
    knowledge = start.copy()
    for step in steps:
        knowledge.hands = thinned(knowledge.hands, limit)
        knowledge.take_in(step)
        if not knowledge.hands.patterns:
            return None
    return knowledge
