"""What is sure to follow from a step. It reads only the actor's own cards and those that lie face up."""

from spieltisch.core.bits import has, listed
from spieltisch.core.position import OVER
from spieltisch.games.hera_and_zeus.rules import steps
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, NO_CARD
from spieltisch.games.hera_and_zeus.rules.clashes import clash, swoop
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition
from spieltisch.games.hera_and_zeus.rules.side import Side, card_of, front, is_face_up, whole_lane
from spieltisch.games.hera_and_zeus.rules.table import ACTING


def is_attack(table: HeraPosition, action: int) -> bool:
    """On a front card, by a challenge or a Pegasus."""
    aimed = steps.CHALLENGE <= action < steps.PEGASUS_HAND
    return aimed and not table.other.has_figure_in(steps.lane_attacked(action))


def shown_front(side: Side, lane: int) -> int:
    piece = side.piece(front(lane))
    return card_of(piece) if is_face_up(piece) and not side.has_figure_in(lane) else NO_CARD


def result_against(table: HeraPosition, action: int, defender: int) -> int:
    if action >= steps.PEGASUS:
        return swoop(defender)
    return clash(table.own.card(front(steps.lane_attacked(action))), defender)


def sure_result(table: HeraPosition, action: int) -> int | None:
    """Of an attack on a card that lies face up."""
    if not is_attack(table, action):
        return None
    defender = shown_front(table.other, steps.lane_attacked(action))
    return None if defender == NO_CARD else result_against(table, action, defender)


def foreseen(table: HeraPosition, action: int) -> HeraPosition | None:
    """The actor's side after the step, unless a hidden card has a say in it."""
    blind = is_attack(table, action) and sure_result(table, action) is None
    if blind or action in (steps.DRAW, steps.PEGASUS_HAND, steps.PYTHIA_HAND):
        return None
    after = table.copy()
    after.apply(action)
    return after


def hostage_depth(side: Side) -> int | None:
    """How many cards, or figures, stand in front of the hostage on the field."""
    return next((place % 4 for place in listed(side.card_places()) if side.card(place) == HOSTAGE), None)


def face_down(side: Side, lane: int) -> list[int]:
    return [place for place in listed(side.taken & whole_lane(lane)) if not is_face_up(side.piece(place))]


def sure_loss(table: HeraPosition, action: int) -> str | None:
    """The reason for which the actor will lose."""
    after, seat = foreseen(table, action), table.actor
    if after is None:
        return None
    if after.actor == OVER:
        return None if has(after.winners, seat) else after.reason
    turn_ends = after.phase == ACTING and after.own.seat != seat and table.own.seat == seat
    return "empty-field" if turn_ends and not after.side(seat).card_places() else None


def exposes_hostage(table: HeraPosition, action: int) -> bool:
    after = foreseen(table, action)
    if after is None or after.actor == OVER:
        return False
    return hostage_depth(after.side(table.actor)) == 0 != hostage_depth(table.side(table.actor))
