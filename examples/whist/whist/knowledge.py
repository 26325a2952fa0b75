"""What follows from the events that someone saw."""

from spieltisch.authoring import Dice, Event, Knowledge
from whist.rules import Table, suit

UNSEEN = -1


class Seen(Knowledge):
    """Plays the events on a table of its own, where a hidden card is UNSEEN."""

    def __init__(self, table: Table) -> None:
        self.table = table
        # Pairs of a seat and a suit that it failed to follow, and so cannot hold.
        self.voids: set[tuple[int, int]] = set()

    def copy(self) -> "Seen":
        twin = Seen(self.table.copy())
        twin.voids = set(self.voids)
        return twin

    def observe(self, events: tuple[Event, ...]) -> None:
        # The first event says what the step was. The rules work out who takes a trick.
        event = events[0]
        if event.kind == "deal":
            self.table.deal(event.secret[0] if event.secret else UNSEEN)
            return
        seat, card = event.facts
        hand, led = self.table.hands[seat], self.table.suit_led()
        if card not in hand:
            hand[hand.index(UNSEEN)] = card
        if led is not None and suit(card) != led:
            self.voids.add((seat, led))
        self.table.play(card)

    def learn(self, seat: int, own_cards: tuple[int, ...]) -> None:
        self.table.hands[seat] = list(own_cards)

    def sample(self, dice: Dice) -> Table:
        """Deals again until the hands fit, so that all deals that fit are equally likely."""
        while True:
            table, rest = self.table.copy(), self.table.rest()
            for hand in table.hands:
                hand[:] = [rest.pop(dice.below(len(rest))) if card == UNSEEN else card for card in hand]
            if not any(suit(card) == void for seat, void in self.voids for card in table.hands[seat]):
                return table
