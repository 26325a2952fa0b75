"""What is sure to follow from a card, whoever holds the others."""

from typing import NamedTuple

from spieltisch.core.bits import bit, has, listed
from spieltisch.core.position import OVER
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules.actions import PLAY
from spieltisch.games.twilight.rules.cards import CARDS, DECK, PURGATORY_RANK, multiplier, of_cult, rank
from spieltisch.games.twilight.rules.match import cult_at
from spieltisch.games.twilight.rules.position import TwilightPosition


class Trick(NamedTuple):
    """The trick once a further card is in it."""

    # Its cards, with those that wait.
    pot: int
    top: int
    # The cult that the top card counts for.
    leader: int
    # The unplayed cards that a later turn could bring to take it from that cult, or to make it wait.
    threats: int

    @property
    def waits(self) -> bool:
        return rank(self.top) == PURGATORY_RANK

    def falls_to(self, cult: int) -> bool:
        return self.leader == cult and not self.threats and not self.waits


def unplayed(position: TwilightPosition) -> int:
    return position.hand(0) | position.hand(1) | position.hand(2) | position.hand(3)


def trick_with(position: TwilightPosition, card: int) -> Trick:
    tops = rank(card) > position.rank_to_beat()
    top, leader = (
        (card, cult_at(position.turn)) if tops else (position.best_card, cult_at(position.best_place))
    )
    threats = 0
    for later in range(1, 4 - position.played % 4):
        cult = cult_at(position.turn + later)
        for other in listed(of_cult(unplayed(position) & ~bit(card), cult)):
            if rank(other) > rank(top) and (cult != leader or rank(other) == PURGATORY_RANK):
                threats |= bit(other)
    return Trick(position.trick | position.waiting | bit(card), top, leader, threats)


def sure_hand(knowledge: TwilightKnowledge, place: int) -> int:
    """The cards that were seen there, and the unseen ones of a cult if no other hand has such a back."""
    cards = knowledge.seen_in(place)
    for cult in range(2):
        unseen = of_cult(knowledge.unseen, cult)
        if unseen & knowledge.position.hand(place) == unseen:
            cards |= unseen
    return cards


def may_bring(knowledge: TwilightKnowledge, place: int) -> int:
    """The cards that an ask of this place can come to."""
    hidden = (
        knowledge.unseen
        if of_cult(knowledge.position.hand(place) & knowledge.unseen, cult_at(knowledge.position.turn))
        else 0
    )
    return of_cult(knowledge.seen_in(place) | hidden, cult_at(knowledge.position.turn))


def forfeits_deal(position: TwilightPosition, card: int, cult: int) -> bool:
    """Whether the other cult then takes the last sanctuary that could give this one any points."""
    trick = trick_with(position, card)
    left = DECK & ~position.taken(1 - cult)
    return trick.falls_to(1 - cult) and multiplier(left, cult) > 0 == multiplier(left & ~trick.pot, cult)


def loses_match(position: TwilightPosition, card: int, seat: int) -> bool:
    """In the last trick, whichever of the other cards follow."""
    if position.played < CARDS - 4:
        return False
    after = position.copy()
    after.apply(PLAY + card)
    if position.played == CARDS - 1:
        return after.actor == OVER and after.winners != 0 and not has(after.winners, seat)
    following = listed(of_cult(unplayed(after), cult_at(after.turn)))
    return all(loses_match(after, other, seat) for other in following)
