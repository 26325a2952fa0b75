# mypyc: compiled
"""What a seat knows, as numbers. Places are listed clockwise from the seat's own."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.options import Options
from spieltisch.core.sheet import Encoding, Sheet, seen_from
from spieltisch.games.twilight.cards import CARDS, MOON, SUN
from spieltisch.games.twilight.knowledge import TwilightKnowledge
from spieltisch.games.twilight.match import cult_at
from spieltisch.games.twilight.rules import NOBODY, TRICKS


def write(sheet: Sheet, known: TwilightKnowledge, seat: i64) -> None:
    table, match = known.table, known.table.match
    own = match.place_of(seat, table.deal)
    sheet.one_of("place", own, 4)
    for offset in range(i64(4)):
        sheet.members("hands", known.seen_in((own + offset) & 3), CARDS)
    sheet.members("unseen", known.unseen, CARDS)
    for offset in range(i64(4)):
        sheet.field("backs", 2)
        sheet.put(MOON, known.backs((own + offset) & 3, MOON), TRICKS)
        sheet.put(SUN, known.backs((own + offset) & 3, SUN), TRICKS)
    sheet.one_of("turn", seen_from(own, table.turn, 4), 4)
    sheet.one_of("asked", seen_from(own, table.asked, 4), 4)
    sheet.members("trick", table.trick, CARDS)
    sheet.one_of("trick_size", table.played & 3, 4)
    sheet.one_of("best_card", NOBODY if table.best_place == NOBODY else table.best_card, CARDS)
    sheet.one_of("best_place", seen_from(own, table.best_place, 4), 4)
    sheet.members("waiting", table.waiting, CARDS)
    sheet.members("taken", table.taken(cult_at(own)), CARDS)
    sheet.members("taken", table.taken(1 - cult_at(own)), CARDS)
    sheet.field("totals", match.parties)
    for party in range(match.parties):
        sheet.put(
            seen_from(match.party_of(seat), party, match.parties), table.totals[party], 2 * match.target
        )
    sheet.share("deal", table.deal, match.max_deals)


def longest(options: Options) -> int:
    """Each card is dealt, perhaps asked for, and played."""
    return 3 * CARDS * int(options["max_deals"])


ENCODING: Final = Encoding(write, ("deal",), longest)
