"""Undoing a move, for a person who plays alone with bots."""

from dataclasses import replace

from spieltisch.core.errors import Phrase
from spieltisch.core.persistent_list import PersistentList
from spieltisch.tables.context import Context
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import INVITED
from spieltisch.tables.notes import TOOK_BACK, Note
from spieltisch.tables.playing import check_playing, check_version
from spieltisch.tables.table import Table


def undo(table: Table, seats: list[int], version: int, context: Context) -> Table:
    """To the person's last choice. A finished game has shown its cards, and stays as it ended."""
    check_playing(table)
    # Bots may have moved on since, as long as that version showed the move that is meant.
    seen = table.steps_at(version)
    if seen is None or seen <= (table.last_choice or 0):
        check_version(table, version)
    earlier = _before_last_choice(table, seats, context)
    steps = earlier.state.step_count
    notes: PersistentList[Note] = PersistentList()
    for note in table.notes:
        notes = notes.then(note._replace(after=min(note.after, steps)))
    cut = table.version + 1
    return replace(earlier, notes=notes, skipped=cut - steps, cut=cut).with_note(TOOK_BACK, seats[0])


def undo_at_new_table(table: Table, seats: list[int], context: Context) -> Table:
    """For a finished game: a new table at the person's last choice, which their keys open."""
    earlier = _before_last_choice(table, seats, context)
    keys = frozenset(key for key in table.keys if key.seat != INVITED)
    fresh = Table(context.new_id(), earlier.state, earlier.seats, keys, table.pace, context.now)
    return replace(
        fresh,
        decided=earlier.decided,
        last_turns=earlier.last_turns,
        last_choice=earlier.last_choice,
        hints=table.hints,
        timing=table.timing,
        practice=True,
    ).with_note(TOOK_BACK, seats[0], table.id)


def _before_last_choice(table: Table, seats: list[int], context: Context) -> Table:
    if table.club:
        raise TableError(Code.not_allowed, Phrase("No move can be taken back in a club's game."))
    if not table.alone or seats != table.people:
        raise TableError(
            Code.not_allowed, Phrase("A move can be taken back only where you have played alone with bots.")
        )
    if table.last_choice is None:
        raise TableError(Code.too_early, Phrase("You have made no move that could be taken back."))
    start = replace(table, state=table.game.new_state(), decided=0, last_turns={}, last_choice=None)
    earlier = start.after(table.state.steps[: table.last_choice])
    earlier.recall()
    # An order for the turn would make the same pass again at once.
    person = replace(table.seats[seats[0]], order=table.seats[seats[0]].order.lasting, missed_from=None)
    return replace(earlier, practice=True, waiting_since=context.now).with_seat(seats[0], person)
