"""Whether a pawn can ever get to its exit, with the best of luck."""

from spieltisch.games.kafkas_halle.rules.cards import DARK, EXTRA, LIGHT, RUN_UP, copies
from spieltisch.games.kafkas_halle.rules.hall import BLOCK, FIRST_DARK, FLOOR, square_of, step_towards
from spieltisch.games.kafkas_halle.rules.variant import Variant

ACROSS_THE_HALL = 7
STEPS = [step_towards(edge) for edge in range(4)]


def longest_move(variant: Variant) -> int:
    """In squares. Each run-up takes an action, and so does the move."""
    if not copies(variant.deck, RUN_UP):
        return 1
    return ACROSS_THE_HALL if copies(variant.deck, EXTRA) or variant.may_despair else variant.actions


def can_reach(variant: Variant, seat: int, longest: int) -> bool:
    """With moves of up to so many squares. A barrier is in the way only if it can never slide."""
    hall, shut = variant.hall, _under_fixed_barriers(variant)
    reached = [square_of(hall.opening, seat)]
    for square in reached:
        ahead = (square + step * length for step in STEPS for length in range(1, longest + 1))
        reached += [at for at in ahead if hall.ground(at) < BLOCK and at not in shut and at not in reached]
    return hall.goal(seat) in reached


def _under_fixed_barriers(variant: Variant) -> set[int]:
    hall, squares = variant.hall, set()
    # A barrier of either colour can shove one of the other.
    pushable = any(copies(variant.deck, LIGHT if piece < FIRST_DARK else DARK) for piece in hall.barriers)
    for piece in hall.barriers:
        ends = {square_of(hall.opening, piece) + offset for offset in (0, hall.span(piece))}
        has_room = any(all(hall.ground(end + step) == FLOOR for end in ends) for step in STEPS)
        if not (pushable and has_room):
            squares |= ends
    return squares
