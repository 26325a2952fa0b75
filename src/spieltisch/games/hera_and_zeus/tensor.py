# mypyc: compiled
"""What a seat knows, as numbers. Its own side comes first, and places run from a1, a2 to c4."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.bits import has, lowest
from spieltisch.core.options import Options
from spieltisch.core.sheet import Encoding, Sheet, seen_from
from spieltisch.games.hera_and_zeus.cards import (
    CARDS,
    COPIES,
    NO_CARD,
    added,
    card_at,
    count,
    every,
    is_stolen,
    without,
)
from spieltisch.games.hera_and_zeus.knowledge import HeraKnowledge
from spieltisch.games.hera_and_zeus.side import PLACES, Side, card_of, is_face_up, mark_of
from spieltisch.games.hera_and_zeus.table import HAND_LIMIT, OPENING_HAND, PUTTING, TOPPING
from spieltisch.games.hera_and_zeus.trace import DRAWN, FETCHED, LEFT, PLACED, RETURNED, Trace

# A place has a cell for each card, and these.
UNSEEN: Final = CARDS
UNSEEN_STOLEN: Final = CARDS + 1
FACE_UP: Final = CARDS + 2
FIGURE: Final = CARDS + 3

DECK_SIZE: Final = 43
# Every step moves a card on its way from the deck to the pile, or is one of few that bring a card back.
LONGEST: Final = 2000


def seen_in_hand(trace: Trace) -> i64:
    """Of the other side, some of these may since have been placed face down."""
    bag: i64 = 0
    for note in trace.notes:
        if note.kind == DRAWN or note.kind == RETURNED:
            bag = added(bag, note.card)
        elif note.kind == LEFT:
            bag = without(bag, note.card)
        # The hand's last card has left it, as all do for a moment when Pythia shows them.
        if note.held == 1 and (note.kind == LEFT or note.kind == PLACED):
            bag = 0
    return bag


def deck_size(trace: Trace) -> i64:
    """Each card that was drawn is still in the hand or has left it."""
    drawn = trace.held
    for note in trace.notes:
        if note.kind == LEFT or note.kind == PLACED:
            drawn += 1
        elif note.kind == RETURNED or note.kind == FETCHED:
            drawn -= 1
    return DECK_SIZE - drawn


def write_cards(sheet: Sheet, name: str, bag: i64) -> None:
    sheet.field(name, CARDS)
    while bag:
        card = card_at(lowest(bag))
        sheet.put(card, count(bag, card), COPIES[card])
        bag &= ~every(card)


def write_field(sheet: Sheet, name: str, side: Side) -> None:
    for place in range(i64(PLACES)):
        sheet.field(name, FIGURE + 1)
        piece = side.piece(place)
        if has(side.figure, place):
            sheet.put(FIGURE, 1)
        elif mark_of(piece):
            sheet.put(UNSEEN_STOLEN if is_stolen(card_of(piece)) else UNSEEN, 1)
        elif has(side.taken, place):
            sheet.put(card_of(piece), 1)
            sheet.put(FACE_UP, 1 if is_face_up(piece) else 0)


def write_card(sheet: Sheet, name: str, card: i64) -> None:
    sheet.one_of(name, -1 if card == NO_CARD else card, CARDS)


def write(sheet: Sheet, known: HeraKnowledge, seat: i64) -> None:
    table = known.table
    sides = [table.side(seat), table.side(1 - seat)]
    sheet.one_of("seat", seat, 2)
    write_field(sheet, "own_field", sides[0])
    write_field(sheet, "other_field", sides[1])
    for side in sides:
        write_cards(sheet, "hands", seen_in_hand(known.trace(side.seat)))
    for side in sides:
        sheet.share("hand_sizes", known.trace(side.seat).held, HAND_LIMIT)
    for side in sides:
        write_cards(sheet, "piles", known.trace(side.seat).pile)
    for side in sides:
        write_card(sheet, "tops", side.top())
    for side in sides:
        write_cards(sheet, "lost", side.lost)
    for side in sides:
        sheet.share("decks", deck_size(known.trace(side.seat)), DECK_SIZE)
    write_card(sheet, "picked", table.picked if table.phase == PUTTING else NO_CARD)
    sheet.one_of("phase", table.phase, TOPPING + 1)
    sheet.flag("own_turn", table.own.seat == seat)
    sheet.one_of("actor", seen_from(seat, table.actor, 2), 2)
    sheet.flag("first_turn", table.is_first_turn())
    sheet.share("actions", table.actions, OPENING_HAND)
    sheet.share("spent", table.spent, OPENING_HAND)


def longest(options: Options) -> int:
    return LONGEST


ENCODING: Final = Encoding(write, ("card", "pick"), longest)
