"""What is sure to follow from a card, whoever holds the others."""

from typing import NamedTuple

from spieltisch.core.bits import bit, has, listed
from spieltisch.core.position import OVER
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules.actions import PLAY
from spieltisch.games.twilight.rules.cards import (
    MOON,
    PURGATORY_RANK,
    SUN,
    multiplier,
    of_cult,
    rank,
)
from spieltisch.games.twilight.rules.match import cult_at
from spieltisch.games.twilight.rules.position import TwilightPosition


class TrickOutlook(NamedTuple):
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


def actors_cult(position: TwilightPosition) -> int:
    """Not the turn's cult where an opponent was asked."""
    return cult_at(position.match.place_of(position.actor, position.deal))


def in_last_trick(position: TwilightPosition) -> bool:
    return position.played >= position.match.cards - 4


def unplayed(position: TwilightPosition) -> int:
    return position.hand(0) | position.hand(1) | position.hand(2) | position.hand(3)


def trick_with(position: TwilightPosition, card: int) -> TrickOutlook:
    tops = rank(card) > position.rank_to_beat()
    top, leader = (
        (card, cult_at(position.turn)) if tops else (position.best_card, cult_at(position.best_place))
    )
    left = unplayed(position) & ~bit(card)
    cults = [cult_at(position.turn + later) for later in range(1, 4 - position.cards_in_trick())]
    # The leader's cult may have to bring a card that beats a threat, even if it brings its lowest.
    lowest_own = min(map(rank, listed(of_cult(left, leader)))) if leader in cults else -1
    threats = 0
    for turn, cult in enumerate(cults):
        bar = max(rank(top), lowest_own - (leader not in cults[:turn]))
        for other in listed(of_cult(left, cult)):
            if rank(other) > bar if cult != leader else rank(other) == PURGATORY_RANK > rank(top):
                threats |= bit(other)
    return TrickOutlook(position.trick | position.waiting | bit(card), top, leader, threats)


def is_safe_for(position: TwilightPosition, card: int, cult: int) -> bool:
    """Unlike `falls_to`, also where the cult is behind but has only cards left that will take the trick."""
    trick = trick_with(position, card)
    if trick.falls_to(cult) or position.cards_in_trick() == 3:
        return trick.falls_to(cult)
    after = position.copy()
    after.apply(PLAY + card)
    following = listed(of_cult(unplayed(after), cult_at(after.turn)))
    return all(is_safe_for(after, other, cult) for other in following)


def sure_hand(knowledge: TwilightKnowledge, place: int) -> int:
    """The cards that were seen there, and the unseen ones of a cult if no other hand has such a back."""
    cards = knowledge.seen_in(place)
    for cult in (MOON, SUN):
        unseen = of_cult(knowledge.unseen, cult)
        if unseen & knowledge.position.hand(place) == unseen:
            cards |= unseen
    return cards


def may_bring(knowledge: TwilightKnowledge, place: int) -> int:
    """The cards that an ask of this place can come to."""
    cult = cult_at(knowledge.position.turn)
    holds_unseen = of_cult(knowledge.position.hand(place) & knowledge.unseen, cult)
    return of_cult(knowledge.seen_in(place) | (knowledge.unseen if holds_unseen else 0), cult)


def forfeits_deal(position: TwilightPosition, card: int, cult: int) -> bool:
    """Whether the other cult then takes the last sanctuary that could give this one any points."""
    trick = trick_with(position, card)
    left = position.match.deck & ~position.taken(1 - cult)
    return trick.falls_to(1 - cult) and multiplier(left, cult) > 0 == multiplier(left & ~trick.pot, cult)


def loses_match(position: TwilightPosition, card: int, seat: int) -> bool:
    """In the last trick, whichever of the other cards follow."""
    if not in_last_trick(position):
        return False
    after = position.copy()
    after.apply(PLAY + card)
    if position.played == position.match.cards - 1:
        return after.actor == OVER and after.winners != 0 and not has(after.winners, seat)
    following = listed(of_cult(unplayed(after), cult_at(after.turn)))
    return all(loses_match(after, other, seat) for other in following)
