# mypyc: compiled
"""What a seat knows, as numbers. Seats are listed clockwise from its own."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.options import Options
from spieltisch.core.sheet import Encoding, Sheet, seen_from
from spieltisch.games.detonator.cards import RANKS, SUITS, copies, count, lowest, one
from spieltisch.games.detonator.knowledge import DetonatorKnowledge

MOST_CARDS: Final = 54


def write_cards(sheet: Sheet, name: str, cards: i64) -> None:
    sheet.field(name, RANKS)
    while cards:
        rank = lowest(cards)
        sheet.put(rank, copies(cards, rank), SUITS)
        cards -= copies(cards, rank) * one(rank)


def write(sheet: Sheet, known: DetonatorKnowledge, seat: i64) -> None:
    table, seats = known.table, known.table.seats
    sheet.one_of("seat", seat, seats)
    sheet.one_of("turn", seen_from(seat, table.turn, seats), seats)
    for offset in range(seats):
        write_cards(sheet, "hands", known.holdings[(seat + offset) % seats].known_hand())
    for offset in range(seats):
        write_cards(sheet, "reserves", known.holdings[(seat + offset) % seats].known_reserve())
    write_cards(sheet, "unseen", known.unseen())
    write_cards(sheet, "pile", table.pile)
    sheet.one_of("top", table.top, RANKS)
    sheet.flag("armed", table.armed())
    for offset in range(seats):
        sheet.field("sizes", 2)
        sheet.put(0, count(table.hand((seat + offset) % seats)), MOST_CARDS)
        sheet.put(1, count(table.reserve((seat + offset) % seats)), MOST_CARDS)
    sheet.share("stock", count(table.stock), MOST_CARDS)
    sheet.share("turns", table.turns_played, table.variant.max_turns)


def longest(options: Options) -> int:
    """Chance takes each card at most once."""
    return MOST_CARDS + int(options["max_turns"])


ENCODING: Final = Encoding(write, ("deal", "flip", "draw"), longest)
