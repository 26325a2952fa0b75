"""The operator's way to give a seat back to a player who has lost every key to it."""

import contextlib
from dataclasses import replace

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.tokens import new_secret
from spieltisch.storage.store import ConflictError, Store
from spieltisch.tables import links
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.table import Table
from spieltisch.text.words import Words


def seat_named(table: Table, player: str, words: Words) -> int:
    """By its number, or else by the name that the table shows."""
    names, wanted = table.names(words), " ".join(player.split()).casefold()
    people = {names[seat].casefold(): seat for seat in table.people} | {str(n): n for n in table.people}
    if wanted not in people:
        phrase = Phrase(
            "No person at this table is {player}. Give a name, or a seat counted from 0: {known}.",
            player=quoted(player),
            known=", ".join(f"{seat} ({names[seat]})" for seat in table.people) or "-",
        )
        raise InputError(phrase)
    return people[wanted]


def reset_link(store: Store, table_id: str, seat: int) -> str:
    """The new link's secret. It is the only key to the seat, also in rematches and in undo's new tables."""
    link, salt, related = new_secret(), new_secret(), store.related_games(table_id)

    def load(table_id: str) -> Table | None:
        try:
            return store.load(table_id)
        except TableError as error:
            if error.code in (Code.not_found, Code.set_aside):
                return None
            raise

    if not (named := load(table_id)):
        return link

    def reset(table_id: str, rematches: int) -> Table | None:
        while old := load(table_id):
            new = links.with_new_link(old, links.seat_in_rematch(named, seat, old, rematches), link, salt)
            with contextlib.suppress(ConflictError):
                store.save((old, replace(new, revision=old.revision + 1)))
                return new
        return None

    table, later = reset(table_id, 0), 0
    while table and table.rematch:
        later += 1
        table = reset(table.rematch, later)
    for other, rematches in related.items():
        reset(other, rematches)
    return link
