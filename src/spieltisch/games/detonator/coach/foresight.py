"""What is sure to follow from a step, whichever cards are hidden."""

from spieltisch.core.bits import has, lowest
from spieltisch.core.game import View
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.cards import NO_CARD, between, copies, count, one, one_of_each, unpack
from spieltisch.games.detonator.rules.position import DetonatorPosition


def after(position: DetonatorPosition, action: int) -> DetonatorPosition:
    """Which card a yield draws matters only once the reserve is taken up."""
    position = position.copy()
    position.apply(action)
    if position.actor == CHANCE:
        position.apply(position.legal()[0])
    return position


def holdable(view: View[DetonatorKnowledge], seat: int) -> int:
    """One card of every rank that the seat's hand may hold, and perhaps of some that it cannot."""
    knowledge = view.knowledge
    holding = knowledge.holdings[seat]
    cards = holding.known_hand()
    if count(cards) < count(knowledge.position.hand(seat)):
        cards += between(knowledge.unseen() + holding.seen - cards, *holding.hand_span())
    return one_of_each(cards)


def can_match(position: DetonatorPosition) -> bool:
    return position.top != NO_CARD and copies(position.hand(position.turn), position.top) > 0


def can_win(position: DetonatorPosition) -> str | None:
    """The reason for which the player on turn can win with their next step."""
    ends = (after(position, action) for action in position.legal())
    return next((end.reason for end in ends if has(end.winners, position.turn)), None)


def can_go_out(position: DetonatorPosition) -> bool:
    return any(after(position, action).reason == "out" for action in position.legal())


def loses_at_once(view: View[DetonatorKnowledge], action: int) -> tuple[int, str] | None:
    """The other player who wins by this step or with the very next, and the reason."""
    seat, position = view.imagined.turn, after(view.imagined, action)
    if position.actor == OVER:
        lost = position.winners and not has(position.winners, seat)
        return (lowest(position.winners), position.reason) if lost else None
    if position.cards_left(position.turn) > 1:
        return None
    reasons = set()
    for rank in unpack(holdable(view, position.turn)):
        position.set_hand(position.turn, one(rank))
        reasons.add(can_win(position))
    reason = reasons.pop()
    return (position.turn, reason) if reason and not reasons else None
