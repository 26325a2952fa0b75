# mypyc: compiled
"""A side in small numbers: as its owner knows it, and as the other player sees it."""

from typing import Final

from mypy_extensions import i64

from spieltisch.bots.grades import flag
from spieltisch.core.bits import has, size
from spieltisch.games.hera_and_zeus.bots.evaluation import NOWHERE
from spieltisch.games.hera_and_zeus.rules import actions
from spieltisch.games.hera_and_zeus.rules.base_position import GOD_ACTIONS
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, PANDORA, kind_of
from spieltisch.games.hera_and_zeus.rules.challenges import (
    ATTACKER_FALLS,
    DEFENDER_STAYS,
    challenge_result,
    pegasus_result,
)
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import (
    SLOTS,
    Side,
    front,
    is_face_up,
    lane_of,
    lanes_of,
    slot_of,
)

# What can be at a place, besides the eleven kinds of card that have a strength.
NOTHING: Final = 11
A_FIGURE: Final = 12
A_BACK: Final = 13
# How many values the functions below have.
KINDS: Final = 13
SIGHTS: Final = 14
KNOWN: Final = 2 * KINDS
HIDEOUTS: Final = 11


def kind_at(side: Side, place: i64) -> i64:
    if not has(side.taken, place):
        return NOTHING
    return A_FIGURE if has(side.figure, place) else kind_of(side.piece(place))


def known_at(side: Side, place: i64) -> i64:
    """The kind, and whether it is face up."""
    return kind_at(side, place) + KINDS * flag(is_face_up(side.piece(place)))


def seen_at(side: Side, place: i64) -> i64:
    return A_BACK if has(side.taken, place) and not is_face_up(side.piece(place)) else kind_at(side, place)


def backs_in(side: Side, lane: i64) -> i64:
    backs: i64 = 0
    for place in range(front(lane), front(lane) + SLOTS):
        backs += flag(seen_at(side, place) == A_BACK)
    return backs


def depth_in(lane: i64, place: i64) -> i64:
    """From 1 for the front, or 0 if the place is not in that lane."""
    return 1 + slot_of(place) if place != NOWHERE and lane_of(place) == lane else 0


def hideout(side: Side, hostage: i64) -> i64:
    """Where the hostage is: in the deck, in the hand without or with Pandora, or at the place `hostage`."""
    if hostage != NOWHERE:
        return 3 + slot_of(hostage) + SLOTS * flag(is_face_up(side.piece(hostage)))
    return 1 + flag(side.bags.holds(side.hand, PANDORA)) if side.bags.holds(side.hand, HOSTAGE) else 0


def pace(side: Side) -> i64:
    """The actions of its next turn."""
    return i64(GOD_ACTIONS) if side.figure else size(lanes_of(side.taken))


def stamina(side: Side) -> i64:
    """About how many more actions its cards can pay for."""
    return 2 * size(side.deck) + size(side.hand)


def stage(side: Side) -> i64:
    """From 4 down to 0, as the deck runs out."""
    left = size(side.deck)
    return 0 if left == 0 else 1 if left < 6 else 2 if left < 14 else 3 if left < 25 else 4


def is_futile(position: HeraPosition, action: i64) -> bool:
    """Whether anyone can see that the step costs a card and takes, shows and fetches none."""
    own, other = position.own, position.other
    if action == actions.PERSEPHONE:
        return own.pile & own.bags.pegasi == 0
    if actions.PYTHIA <= action < actions.PYTHIA_HAND:
        return backs_in(other, action - actions.PYTHIA) == 0
    if not actions.CHALLENGE <= action < actions.PEGASUS_HAND:
        return False
    lane = actions.lane_attacked(action)
    if other.has_figure_in(lane) or seen_at(other, front(lane)) == A_BACK:
        return False
    if action >= actions.PEGASUS:
        return pegasus_result(other.card(front(lane))) == DEFENDER_STAYS
    return challenge_result(own.card(front(lane)), other.card(front(lane))) == ATTACKER_FALLS
