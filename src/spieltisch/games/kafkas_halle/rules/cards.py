# mypyc: compiled
"""The permits. A card is the number of its name.

A heap (a hand, the deck, the discards) is one integer: three bits count each name, and the bits above
count them all. So heaps are joined with `+` and taken apart with `-`, and equal heaps are equal numbers.
"""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import lowest, size
from spieltisch.core.dice import Dice

MOVE: Final = 0
TURN: Final = 1
PUSH: Final = 2
MANIPULATE: Final = 3

# name, category, printed copies, actions
PERMITS: Final[tuple[tuple[str, int, int, int], ...]] = (
    ("left", MOVE, 4, 1),
    ("right", MOVE, 4, 1),
    ("back", MOVE, 4, 1),
    ("forward", MOVE, 3, 2),
    ("run-up", MOVE, 3, 1),
    ("clockwise", TURN, 4, 1),
    ("anticlockwise", TURN, 4, 1),
    ("half-turn", TURN, 2, 2),
    ("light", PUSH, 3, 1),
    ("dark", PUSH, 3, 1),
    ("pull", PUSH, 2, 2),
    ("extra", MANIPULATE, 4, 1),
    ("swap", MANIPULATE, 2, 1),
    ("veto-move", MANIPULATE, 2, 0),
    ("veto-turn", MANIPULATE, 2, 0),
    ("veto-push", MANIPULATE, 2, 0),
    ("veto-manipulate", MANIPULATE, 2, 0),
)
LEFT: Final = 0
RIGHT: Final = 1
BACK: Final = 2
FORWARD: Final = 3
RUN_UP: Final = 4
CLOCKWISE: Final = 5
ANTICLOCKWISE: Final = 6
HALF_TURN: Final = 7
LIGHT: Final = 8
DARK: Final = 9
PULL: Final = 10
EXTRA: Final = 11
SWAP: Final = 12
# The four vetoes follow in the order of the categories.
VETO_MOVE: Final = 13
VETO_MANIPULATE: Final = 16
KINDS: Final = 17
MOST_COPIES: Final = 7

NAMES: Final = [permit[0] for permit in PERMITS]
CATEGORIES: Final = bytes([permit[1] for permit in PERMITS])
COSTS: Final = bytes([permit[3] for permit in PERMITS])

TOTAL_AT: Final = 3 * KINDS
ONE_OF_EACH: Final = 0o11111111111111111


def category(card: i64) -> i64:
    return CATEGORIES[card]


def cost(card: i64) -> i64:
    return COSTS[card]


def is_direction(card: i64) -> bool:
    """Left, Right, Back or Forward: the cards that move one's own pawn."""
    return card <= FORWARD


def shifts_pieces(card: i64) -> bool:
    return is_direction(card) or category(card) == PUSH


def veto_against(card: i64) -> i64:
    return VETO_MOVE + category(card)


def one(card: i64) -> i64:
    """The heap of this card alone."""
    unit: i64 = 1
    return (unit << (3 * card)) + (unit << TOTAL_AT)


def copies(heap: i64, card: i64) -> i64:
    return (heap >> (3 * card)) & 7


def total(heap: i64) -> i64:
    return heap >> TOTAL_AT


def distinct(heap: i64, among: i64 = ONE_OF_EACH) -> i64:
    """One card of each name that the heap holds. `among` is a heap with one of each name to look for."""
    names = (heap | heap >> 1 | heap >> 2) & among & ONE_OF_EACH
    return names + (size(names) << TOTAL_AT)


def nth_card(heap: i64, index: i64) -> i64:
    card: i64 = 0
    index -= heap & 7
    while index >= 0:
        heap >>= 3
        index -= heap & 7
        card += 1
    return card


def first_card(heap: i64) -> i64:
    return lowest(heap) // 3


def any_card(heap: i64, dice: Dice) -> i64:
    return nth_card(heap, dice.below(total(heap)))


def without(heap: i64, other: i64) -> i64:
    """The heap less as many of the other's cards as it holds."""
    while other:
        card = first_card(other)
        other -= one(card)
        if copies(heap, card):
            heap -= one(card)
    return heap


def cards_in(heap: i64) -> tuple[int, ...]:
    cards: list[int] = []
    while heap:
        card = first_card(heap)
        cards.append(card)
        heap -= one(card)
    return tuple(cards)


def kinds_in(heap: i64) -> tuple[int, ...]:
    """Each card of the heap once."""
    return cards_in(distinct(heap))


def heap_of(cards: tuple[int, ...]) -> i64:
    heap: i64 = 0
    for card in cards:
        heap += one(card)
    return heap


# The cards that are played on another player.
AIMED: Final[i64] = heap_of((PULL, SWAP))
FOR_ONE_ACTION: Final[i64] = heap_of(tuple([card for card in range(KINDS) if COSTS[card] == 1]))
FOR_TWO_ACTIONS: Final[i64] = heap_of(tuple([card for card in range(KINDS) if COSTS[card] >= 1]))
