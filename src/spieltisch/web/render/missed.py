"""What a page shows first to someone who comes back to a game."""

from spieltisch.tables.table import Table
from spieltisch.web.render.table import TableRenderer
from spieltisch.web.render.templates import render
from spieltisch.web.visitor import Visitor


def missed_html(table: Table, visitor: Visitor) -> str:
    """Nothing in a live game that they have followed: the strip has room for one round."""
    own = visitor.seats(table)
    if len(own) != 1 or table.status != "playing":
        return ""
    [seat] = own
    if not (table.timing.slow or table.seats[seat].stood_in) or table.decided <= table.last_move(seat):
        return ""
    renderer = TableRenderer(table, visitor, seat, frozenset())
    steps, notes = renderer.missed()
    log = renderer.log(renderer.events(steps), renderer.notes(notes))
    return render("table/missed.html", visitor.words, renderer=renderer, log=log)
