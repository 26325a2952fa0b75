"""How seats are put to someone who has yet to pick one."""

from spieltisch.tables.table import Table
from spieltisch.text.words import Words


def sitters(table: Table, words: Words) -> list[str]:
    """A seat that is still open goes by its number."""
    names = table.names(words)
    return [words.say("Seat {n}", n=n + 1) if n in table.open_seats else name for n, name in enumerate(names)]


def partners(table: Table, words: Words) -> dict[int, str]:
    """For each seat that has any."""
    names = sitters(table, words)
    return {
        seat: words.say("partner: {names}", names=words.listing(names[n] for n in side if n != seat))
        for side in table.game.sides
        if len(side) > 1
        for seat in side
    }
