"""Which results are certain, by counting the cards against the turns that are left."""

from spieltisch.bots.foresight import Foresight
from spieltisch.core.bits import has
from spieltisch.core.position import OVER
from spieltisch.games.detonator.coach.foresight import after, holdable
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.cards import NO_CARD, copies, count, highest, lowest
from spieltisch.games.detonator.rules.position import DetonatorPosition


def turns_left(position: DetonatorPosition) -> int:
    return position.variant.max_turns - position.turns_played


def fewest_possible(position: DetonatorPosition, seat: int) -> int:
    """A turn gets rid of one card at most."""
    own_turns = range((seat - position.turn) % position.seats, turns_left(position), position.seats)
    return max(0, position.cards_left(seat) - len(own_turns))


class DetonatorForesight(Foresight[DetonatorKnowledge]):
    def turns_left(self) -> int:
        return turns_left(self.view.imagined)

    def wins(self, action: int) -> bool | None:
        seat, end = self.view.imagined.turn, after(self.view.imagined, action)
        if end.actor == OVER:
            return has(end.winners, seat)
        if self._goes_out_next_turn(end, seat):
            return True
        fewest, others = fewest_possible(end, seat), [other for other in range(end.seats) if other != seat]
        if not end.variant.fewest_wins:
            return False if fewest else None
        if all(self._most_possible(end, seat) < fewest_possible(end, other) for other in others):
            return True
        if fewest and any(self._most_possible(end, other) <= fewest for other in others):
            return False
        return None

    def _goes_out_next_turn(self, position: DetonatorPosition, seat: int) -> bool:
        """With a last card that nothing tops; or with any once the stock is empty, since a yield lays it."""
        if position.cards_left(seat) > 1 or turns_left(position) < position.seats:
            return False
        for wait in range(position.seats - 1):
            other = (position.turn + wait) % position.seats
            cards = holdable(self.view, other)
            may_be_armed = count(position.pile) + wait >= position.variant.fuse
            may_detonate = may_be_armed and copies(cards, position.variant.seven)
            if position.cards_left(other) == 1 or may_detonate:
                return False
        # The last of the others leaves the top card. One who must yield lays their lowest.
        top, known = highest(cards), self.view.knowledge.holdings[other].known_hand()
        if other == position.turn and top < position.top and known:
            top = lowest(known)
        # A card that comes from the reserve may be unseen.
        is_high = count(self.view.imagined.hand(seat)) == 2 and lowest(position.hand(seat)) >= top
        return (is_high or not position.stock) and not self._may_dump_on(position, seat)

    def _most_possible(self, position: DetonatorPosition, seat: int) -> int:
        """A dump brings the pile, to which each turn adds a card."""
        cards = position.cards_left(seat)
        if turns_left(position) == 1 and not self._may_dump_on(position, seat):
            return cards
        return cards + count(position.pile) + turns_left(position)

    def _may_dump_on(self, position: DetonatorPosition, seat: int) -> bool:
        cards = holdable(self.view, position.turn)
        if seat != position.turn and position.armed() and copies(cards, position.variant.seven):
            return True
        return (
            seat == position.previous_seat() and position.top != NO_CARD and copies(cards, position.top) > 0
        )
