# mypyc: compiled
"""What can be known of the hands and reserves: the cards that were seen, and bounds on the others."""

from typing import final

from mypy_extensions import i64

from spieltisch.core.dice import Dice
from spieltisch.core.events import Event
from spieltisch.core.position import CHANCE, Knowledge
from spieltisch.games.detonator.knowledge.dealer import deal_unseen
from spieltisch.games.detonator.knowledge.holding import Holding
from spieltisch.games.detonator.rules.cards import NO_CARD, any_cards, copies, gathered, lowest, one
from spieltisch.games.detonator.rules.position import DETONATE, PLAY, YIELD, DetonatorPosition, with_rank


@final
class DetonatorKnowledge(Knowledge[DetonatorPosition]):
    """Follows the game on a table of its own, where hands, reserves and stock are right only in size."""

    def __init__(self, table: DetonatorPosition, holdings: list[Holding] | None = None) -> None:
        self.table = table
        self.holdings = holdings or [Holding() for _ in range(table.seats)]
        # For showing the table: the events of the latest turn that was played to its end, and those since.
        self.last_turn: tuple[Event, ...] = ()
        self.this_turn: tuple[Event, ...] = ()

    def copy(self) -> "DetonatorKnowledge":
        twin = DetonatorKnowledge(self.table.copy(), [holding.copy() for holding in self.holdings])
        twin.last_turn = self.last_turn
        twin.this_turn = self.this_turn
        return twin

    def observe(self, events: tuple[Event, ...]) -> None:
        holding = self.holdings[self.table.turn]
        for event in events:
            self.infer(event, holding)
        self.follow(events)
        for event in events:
            self.move_cards(event, self.holdings[event.facts[0]])
        holding.settle()
        if events[0].kind != "dealt":
            self.this_turn += events
            if self.table.actor != CHANCE:
                self.last_turn = self.this_turn
                self.this_turn = ()

    def learn(self, seat: i64, own_cards: tuple[int, ...]) -> None:
        self.holdings[seat].holds_exactly(gathered(own_cards))

    def infer(self, event: Event, holding: Holding) -> None:
        """What the event proves about the hand as it was before the step."""
        kind = event.kind
        if kind == "played" or kind == "detonated":
            holding.holds(event.facts[1])
        elif kind == "yielded":
            holding.holds_only_below(event.facts[1])
            if self.table.armed() and self.table.stock:
                holding.lowest_is_not(self.table.variant.seven)
        elif kind == "put-away" and event.secret:
            holding.holds_as_highest(event.secret[0])
        elif kind == "laid-lowest":
            holding.holds_as_lowest(event.facts[1])

    def follow(self, events: tuple[Event, ...]) -> None:
        """Take the step on the table, which is dealt anew if it would show other cards than the step did."""
        first = events[0]
        turned_up: i64 = first.facts[1] if first.kind == "flipped" else NO_CARD
        if not self.table_shows(events):
            self.table = self.dealt(Dice(0), turned_up)
        if first.kind == "played":
            self.table.apply(with_rank(PLAY, first.facts[1]))
        elif first.kind == "detonated":
            self.table.apply(DETONATE + first.facts[2])
        elif first.kind == "yielded":
            self.table.apply(YIELD)
        else:
            rank = lowest(self.table.stock) if turned_up == NO_CARD else turned_up
            self.table.apply(with_rank(self.table.chance_verb, rank))

    def table_shows(self, events: tuple[Event, ...]) -> bool:
        hand = self.table.hand(self.table.turn)
        for event in events:
            if event.kind == "played" or event.kind == "detonated":
                return copies(hand, event.facts[1]) > 0
            if event.kind == "laid-lowest":
                return lowest(hand) == event.facts[1]
            if event.kind == "flipped":
                return copies(self.table.stock, event.facts[1]) > 0
        return True

    def move_cards(self, event: Event, holding: Holding) -> None:
        kind = event.kind
        if kind == "played" or kind == "detonated" or kind == "laid-lowest":
            holding.seen -= one(event.facts[1])
        elif kind == "dumped":
            holding.seen_in_reserve += gathered(event.facts[1:])
        elif kind == "put-away":
            holding.put_away += 1
        elif kind == "took-up":
            holding.take_up()
            if event.secret:
                holding.holds_exactly(gathered(event.secret))
        elif kind == "drew" and event.secret:
            holding.seen_in_reserve += one(event.secret[0])
        elif kind == "drew":
            holding.drawn += 1
        elif kind == "dealt" and event.secret:
            holding.seen += one(event.secret[0])
        elif kind == "dealt":
            holding.unseen = holding.unseen.with_any(1)

    def unseen(self) -> i64:
        """The stock, and all cards in hands and reserves that have not been seen there."""
        cards = self.table.variant.deck - self.table.pile
        for holding in self.holdings:
            cards -= holding.seen + holding.seen_in_reserve
        return cards

    def sample(self, dice: Dice) -> DetonatorPosition:
        return self.dealt(dice, NO_CARD)

    def dealt(self, dice: Dice, in_stock: i64) -> DetonatorPosition:
        """A position that fits, with a card of the rank `in_stock` in the stock unless that is NO_CARD."""
        position = self.table.copy()
        position.stock = 0 if in_stock == NO_CARD else one(in_stock)
        pool = self.unseen() - position.stock
        hands = deal_unseen(self.holdings, pool, dice)
        for hand in hands:
            pool -= hand
        for seat in range(position.seats):
            holding = self.holdings[seat]
            held = holding.seen + hands[seat]
            put_away, drawn = holding.highest_of(held), any_cards(pool, holding.drawn, dice)
            position.set_hand(seat, held - put_away)
            position.set_reserve(seat, holding.seen_in_reserve + put_away + drawn)
            pool -= drawn
        position.stock += pool
        return position
