# mypyc: compiled
"""What can be known of the hands and reserves: the cards that were seen, and bounds on the others."""

from typing import final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.core.events import Event
from spieltisch.core.position import CHANCE, Knowledge, Sampler
from spieltisch.games.detonator.knowledge.dealer import QuickDealer
from spieltisch.games.detonator.knowledge.holding import Holding
from spieltisch.games.detonator.rules import events
from spieltisch.games.detonator.rules.actions import DETONATE, PLAY, YIELD, with_rank
from spieltisch.games.detonator.rules.cards import (
    NO_CARD,
    RANKS,
    between,
    copies,
    count,
    highest_cards,
    lowest,
    one,
    pack,
    random_cards,
)
from spieltisch.games.detonator.rules.position import DetonatorPosition


@final
class DetonatorKnowledge(Knowledge[DetonatorPosition]):
    """Follows the game in a position of its own, where hands, reserves and stock are right only in size."""

    def __init__(self, position: DetonatorPosition, holdings: list[Holding] | None = None) -> None:
        self.position = position
        self.holdings = holdings or [Holding() for _ in range(position.seats)]
        # For showing the table: the events of the latest turn that was played to its end, and those since.
        self.last_turn: tuple[Event, ...] = ()
        self.this_turn: tuple[Event, ...] = ()
        # Made by the first sample.
        self.dealer: QuickDealer | None = None

    def copy(self) -> "DetonatorKnowledge":
        twin = DetonatorKnowledge(self.position.copy(), [holding.copy() for holding in self.holdings])
        twin.last_turn = self.last_turn
        twin.this_turn = self.this_turn
        return twin

    def observe(self, step: tuple[Event, ...]) -> None:
        self.dealer = None
        holding = self.holdings[self.position.turn]
        for event in step:
            self.infer(event, holding)
        self.follow(step)
        for event in step:
            self.move_cards(event, self.holdings[event.facts[0]])
        holding.settle()
        if not self.tensor_only and step[0].kind != events.DEALT:
            self.this_turn = self.this_turn + step
            if self.position.actor != CHANCE:
                self.last_turn = self.this_turn
                self.this_turn = ()

    def learn(self, seat: i64, own_cards: tuple[int, ...]) -> None:
        self.dealer = None
        self.holdings[seat].holds_exactly(pack(own_cards))

    def infer(self, event: Event, holding: Holding) -> None:
        """What the event proves about the hand as it was before the step."""
        kind = event.kind
        if kind == events.PLAYED or kind == events.DETONATED:
            holding.holds(event.facts[1])
        elif kind == events.YIELDED:
            holding.holds_only_below(event.facts[1])
            if self.position.armed() and self.position.stock:
                holding.lowest_is_not(self.position.variant.seven)
        elif kind == events.PUT_AWAY and event.secret:
            holding.holds_as_highest(event.secret[0])
        elif kind == events.LAID_LOWEST:
            holding.holds_as_lowest(event.facts[1])

    def follow(self, step: tuple[Event, ...]) -> None:
        """Apply the step. The stand-ins are first made to show the cards that the step did."""
        first = step[0]
        turned_up: i64 = first.facts[1] if first.kind == events.FLIPPED else NO_CARD
        for event in step:
            if event.kind == events.FLIPPED:
                self.bring_to_stock(turned_up)
            elif event.kind == events.PLAYED or event.kind == events.DETONATED:
                self.bring_to_hand(event.facts[1], 0)
            elif event.kind == events.LAID_LOWEST:
                self.bring_to_hand(event.facts[1], event.facts[1])
        if first.kind == events.PLAYED:
            self.position.apply(with_rank(PLAY, first.facts[1]))
        elif first.kind == events.DETONATED:
            self.position.apply(DETONATE + first.facts[2])
        elif first.kind == events.YIELDED:
            self.position.apply(YIELD)
        else:
            rank = lowest(self.position.stock) if turned_up == NO_CARD else turned_up
            self.position.apply(with_rank(self.position.chance_verb, rank))

    def bring_to_stock(self, rank: i64) -> None:
        position = self.position
        if not copies(position.stock, rank):
            spare = lowest(position.stock)
            self.exchange(spare, rank, rank)
            position.stock += one(rank) - one(spare)

    def bring_to_hand(self, rank: i64, least: i64) -> None:
        """Exchange stand-ins until the hand on turn has this rank, and none below `least`."""
        position = self.position
        hand = position.hand(position.turn)
        position.set_hand(position.turn, 0)
        while not copies(hand, rank) or lowest(hand) < least:
            spare = lowest(hand)
            got = (
                self.exchange(spare, least, RANKS - 1)
                if copies(hand, rank)
                else self.exchange(spare, rank, rank)
            )
            hand += one(got) - one(spare)
        position.set_hand(position.turn, hand)

    def exchange(self, spare: i64, low: i64, high: i64) -> i64:
        """Put the spare stand-in where one from `low` to `high` lies, and return that one."""
        position = self.position
        for seat in range(position.seats):
            if found := between(position.hand(seat), low, high):
                position.set_hand(seat, position.hand(seat) + one(spare) - one(lowest(found)))
                return lowest(found)
            if found := between(position.reserve(seat), low, high):
                position.add_to_reserve(seat, one(spare) - one(lowest(found)))
                return lowest(found)
        rank = lowest(between(position.stock, low, high))
        position.stock += one(spare) - one(rank)
        return rank

    def move_cards(self, event: Event, holding: Holding) -> None:
        kind = event.kind
        if kind == events.PLAYED or kind == events.DETONATED or kind == events.LAID_LOWEST:
            holding.seen -= one(event.facts[1])
        elif kind == events.DUMPED:
            holding.seen_in_reserve += pack(event.facts[1:])
        elif kind == events.PUT_AWAY:
            holding.put_away += 1
        elif kind == events.TOOK_UP:
            holding.take_up()
            if event.secret:
                holding.holds_exactly(pack(event.secret))
        elif kind == events.DREW and event.secret:
            holding.seen_in_reserve += one(event.secret[0])
        elif kind == events.DREW:
            holding.drawn += 1
        elif kind == events.DEALT and event.secret:
            holding.seen += one(event.secret[0])
        elif kind == events.DEALT:
            holding.unseen = holding.unseen.with_any(1)

    def unseen(self) -> i64:
        """The stock, and all cards in hands and reserves that have not been seen there."""
        cards = self.position.variant.deck - self.position.pile
        for holding in self.holdings:
            cards -= holding.seen + holding.seen_in_reserve
        return cards

    def quick_dealer(self) -> QuickDealer:
        dealer = self.dealer
        if dealer is None:
            dealer = self.dealer = QuickDealer(self.holdings, self.unseen())
        return dealer

    def sample(self, dice: Dice) -> DetonatorPosition:
        position = self.position.copy()
        self.quick_dealer().deal(position, dice)
        return self.completed(position, dice)

    def sampler(self, dice: Dice) -> Sampler[DetonatorPosition]:
        return SummedSampler(self, dice)

    def completed(self, position: DetonatorPosition, dice: Dice) -> DetonatorPosition:
        """Add the seen cards and the reserves to what a dealer dealt."""
        for seat in range(position.seats):
            holding = self.holdings[seat]
            held = holding.seen + position.hand(seat)
            put_away = highest_cards(held, holding.put_away)
            drawn = random_cards(position.stock, holding.drawn, dice)
            position.set_hand(seat, held - put_away)
            position.set_reserve(seat, holding.seen_in_reserve + put_away + drawn)
            position.stock -= drawn
        return position

    def guess(self, dice: Dice) -> DetonatorPosition:
        """Each card whose place is known is there. The others lie anywhere, whatever their bounds."""
        position = self.position.copy()
        position.stock = position.variant.deck - position.pile
        for seat in range(position.seats):
            position.set_hand(seat, self.holdings[seat].known_hand())
            position.set_reserve(seat, self.holdings[seat].known_reserve())
            position.stock -= position.hand(seat) + position.reserve(seat)
        for seat in range(position.seats):
            hand = random_cards(
                position.stock, count(self.position.hand(seat)) - count(position.hand(seat)), dice
            )
            position.set_hand(seat, position.hand(seat) + hand)
            missing = self.position.cards_left(seat) - position.cards_left(seat)
            reserve = random_cards(position.stock - hand, missing, dice)
            position.add_to_reserve(seat, reserve)
            position.stock -= hand + reserve
        return position


@final
class SummedSampler(Sampler[DetonatorPosition]):
    """A search takes so many deals that it always pays to sum the odds."""

    def __init__(self, knowledge: DetonatorKnowledge, dice: Dice) -> None:
        super().__init__(knowledge, dice)
        self.known = knowledge

    def next(self) -> DetonatorPosition:
        position = self.known.position.copy()
        self.known.quick_dealer().summed().deal(position, self.dice)
        return self.known.completed(position, self.dice)
