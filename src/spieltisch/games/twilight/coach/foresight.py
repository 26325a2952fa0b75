"""What is sure to follow from a card, whoever holds the others."""

from typing import NamedTuple

from spieltisch.core.bits import bit, has, listed
from spieltisch.core.position import OVER
from spieltisch.games.twilight.cards import (
    CARDS,
    DECK,
    PURGATORY_RANK,
    multiplier,
    of_cult,
    rank,
)
from spieltisch.games.twilight.knowledge import TwilightKnowledge
from spieltisch.games.twilight.match import cult_at
from spieltisch.games.twilight.rules import PLAY, TwilightPosition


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


def unplayed(table: TwilightPosition) -> int:
    return table.hand(0) | table.hand(1) | table.hand(2) | table.hand(3)


def trick_with(table: TwilightPosition, card: int) -> Trick:
    tops = rank(card) > table.rank_to_beat()
    top, leader = (card, cult_at(table.turn)) if tops else (table.best_card, cult_at(table.best_place))
    threats = 0
    for later in range(1, 4 - table.played % 4):
        cult = cult_at(table.turn + later)
        for other in listed(of_cult(unplayed(table) & ~bit(card), cult)):
            if rank(other) > rank(top) and (cult != leader or rank(other) == PURGATORY_RANK):
                threats |= bit(other)
    return Trick(table.trick | table.waiting | bit(card), top, leader, threats)


def sure_hand(known: TwilightKnowledge, place: int) -> int:
    """The cards that were seen there, and the unseen ones of a cult if no other hand has such a back."""
    cards = known.seen_in(place)
    for cult in range(2):
        unseen = of_cult(known.unseen, cult)
        if unseen & known.table.hand(place) == unseen:
            cards |= unseen
    return cards


def may_bring(known: TwilightKnowledge, place: int) -> int:
    """The cards that an ask of this place can come to."""
    hidden = known.unseen if of_cult(known.table.hand(place) & known.unseen, cult_at(known.table.turn)) else 0
    return of_cult(known.seen_in(place) | hidden, cult_at(known.table.turn))


def forfeits_deal(table: TwilightPosition, card: int, cult: int) -> bool:
    """Whether the other cult then takes the last sanctuary that could give this one any points."""
    trick = trick_with(table, card)
    left = DECK & ~table.taken(1 - cult)
    return trick.falls_to(1 - cult) and multiplier(left, cult) > 0 == multiplier(left & ~trick.pot, cult)


def loses_match(table: TwilightPosition, card: int, seat: int) -> bool:
    """In the last trick, whichever of the other cards follow."""
    if table.played < CARDS - 4:
        return False
    after = table.copy()
    after.apply(PLAY + card)
    if table.played == CARDS - 1:
        return after.actor == OVER and after.winners != 0 and not has(after.winners, seat)
    following = listed(of_cult(unplayed(after), cult_at(after.turn)))
    return all(loses_match(after, other, seat) for other in following)
