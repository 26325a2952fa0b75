"""What is sure to follow from a step. It reads only the actor's own cards and those that lie face up."""

from spieltisch.core.bits import has, listed
from spieltisch.core.position import OVER
from spieltisch.games.hera_and_zeus.rules import actions
from spieltisch.games.hera_and_zeus.rules.base_position import ACTING
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, NO_CARD, PANDORA
from spieltisch.games.hera_and_zeus.rules.challenges import LANE_LOST, challenge_result, pegasus_result
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import (
    LANES,
    Side,
    card_of,
    front,
    is_face_up,
    lane_of,
    slot_of,
    whole_lane,
)


def is_attack(position: HeraPosition, action: int) -> bool:
    """On a front card, by a challenge or a Pegasus."""
    aimed = actions.CHALLENGE <= action < actions.PEGASUS_HAND
    return aimed and not position.other.has_figure_in(actions.lane_attacked(action))


def shown_front(side: Side, lane: int) -> int:
    piece = side.piece(front(lane))
    return card_of(piece) if is_face_up(piece) and not side.has_figure_in(lane) else NO_CARD


def result_against(position: HeraPosition, action: int, defender: int) -> int:
    if action >= actions.PEGASUS:
        return pegasus_result(defender)
    return challenge_result(position.own.card(front(actions.lane_attacked(action))), defender)


def sure_result(position: HeraPosition, action: int) -> int | None:
    """Of an attack on a card that lies face up."""
    if not is_attack(position, action):
        return None
    defender = shown_front(position.other, actions.lane_attacked(action))
    return None if defender == NO_CARD else result_against(position, action, defender)


def foreseen(position: HeraPosition, action: int) -> HeraPosition | None:
    """The actor's side after the step, unless a hidden card has a say in it."""
    blind = is_attack(position, action) and sure_result(position, action) is None
    if blind or action in (actions.DRAW, actions.PEGASUS_HAND, actions.PYTHIA_HAND):
        return None
    if sure_result(position, action) == LANE_LOST:
        lane = actions.lane_attacked(action)
        if face_down(position.other, lane) and HOSTAGE not in position.own.lane_cards(lane):
            return None
    after = position.copy()
    after.apply(action)
    return after


def hostage_place(side: Side) -> int | None:
    return next((place for place in listed(side.card_places()) if side.card(place) == HOSTAGE), None)


def hostage_cover(side: Side) -> int:
    """How many cards, or figures, an attacker must get past to reach the hostage on the field."""
    place = hostage_place(side)
    return slot_of(place) if place is not None and moves_up(side, place) else 0


def face_down(side: Side, lane: int) -> list[int]:
    return [place for place in listed(side.taken & whole_lane(lane)) if not is_face_up(side.piece(place))]


def sure_loss(position: HeraPosition, action: int) -> str | None:
    """The reason for which the actor will lose. An empty field loses only after the other side's turn."""
    after, seat = foreseen(position, action), position.actor
    if after is None:
        return None
    if after.actor == OVER:
        return None if has(after.winners, seat) else after.reason
    turn_ends = after.phase == ACTING and after.own.seat != seat and position.own.seat == seat
    return "empty-field" if turn_ends and not after.side(seat).card_places() else None


def exposes_hostage(position: HeraPosition, action: int) -> bool:
    after = foreseen(position, action)
    if after is None or after.actor == OVER:
        return False
    return is_exposed(after, position.actor) and not is_exposed(position, position.actor)


def is_exposed(position: HeraPosition, seat: int) -> bool:
    """Whether the seat's hostage is at the front of an open lane."""
    side, closed = position.side(seat), position.closed_lanes()
    return any(side.lane_cards(lane)[:1] == (HOSTAGE,) for lane in range(LANES) if not has(closed, lane))


def moves_up(side: Side, place: int) -> bool:
    """Whether a card outlasts attacks on those ahead: Pandora takes it along, the hostage ends the game."""
    return all(side.card(ahead) not in (PANDORA, HOSTAGE) for ahead in range(front(lane_of(place)), place))
