"""Safe mistakes: taking a move back, and playing on from the middle of a game."""

import time
from dataclasses import replace

from spieltisch.core.errors import Phrase
from spieltisch.core.persistent_list import PersistentList
from spieltisch.core.record import Record
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import INVITED
from spieltisch.tables.limits import USUAL, Limits
from spieltisch.tables.playing import check_playing, check_version, checked_pace, checked_text
from spieltisch.tables.seating import HOST, new_id
from spieltisch.tables.table import Note, Seat, Table
from spieltisch.text.seats import HUMAN, STAND_IN

# A new table's steps are stored in one go, while other tables wait. No game between people comes near it.
MOST_STEPS = 10_000


def check_hints(table: Table) -> None:
    if not table.allows_hints:
        raise TableError(
            Code.not_allowed,
            Phrase("Hints are off at this table. With other people they are turned on before the game."),
        )


def take_back(table: Table, seats: list[int], version: int) -> Table:
    """To the person's last choice. A finished game has shown its cards, and stays as it ended."""
    check_playing(table)
    # Bots may have moved on since, as long as that version showed the move that is meant.
    seen = table.steps_at(version)
    if seen is None or seen <= (table.last_choice or 0):
        check_version(table, version)
    earlier = _before_last_choice(table, seats)
    steps = earlier.state.step_count
    notes: PersistentList[Note] = PersistentList()
    for note in table.notes:
        notes = notes.then(note._replace(after=min(note.after, steps)))
    cut = table.version + 1
    return replace(earlier, notes=notes, skipped=cut - steps, cut=cut).with_note("took-back", seats[0])


def second_try(table: Table, seats: list[int]) -> Table:
    """A new table at the person's last choice, which their keys open: taking back for a finished game."""
    earlier = _before_last_choice(table, seats)
    keys = frozenset(key for key in table.keys if key.seat != INVITED)
    return Table(
        new_id(),
        earlier.state,
        earlier.seats,
        keys,
        table.pace,
        earlier.waiting_since,
        decided=earlier.decided,
        last_choice=earlier.last_choice,
        hints=table.hints,
        practice=True,
    )


def _before_last_choice(table: Table, seats: list[int]) -> Table:
    if not table.alone or seats != table.people:
        raise TableError(
            Code.not_allowed, Phrase("A move can be taken back only where you have played alone with bots.")
        )
    if table.last_choice is None:
        raise TableError(Code.too_early, Phrase("You have made no move that could be taken back."))
    start = replace(table, state=table.game.new_state(), decided=0, last_choice=None)
    earlier = start.after(table.state.steps[: table.last_choice])
    earlier.recall()
    # A standing order would make the same pass again at once.
    asked = replace(table.seats[seats[0]], passing_turn=None)
    return replace(earlier, practice=True, waiting_since=time.time()).with_seat(seats[0], asked)


def practice_table(
    record: Record,
    steps: int,
    seat: int,
    bot: str = STAND_IN,
    name: str = "",
    pace: str = "normal",
    limits: Limits = USUAL,
) -> Table:
    """After the record's first steps, with a person in that seat and the bot in the others."""
    if seat not in range(record.game.players) or steps not in range(len(record.steps) + 1):
        raise TableError(Code.bad_request, Phrase("This record has no such seat or step."))
    if steps > MOST_STEPS:
        raise TableError(
            Code.too_large, Phrase("A game can be played on only from its first {n} steps.", n=MOST_STEPS)
        )
    person = Seat(HUMAN, checked_text(name, limits.name_length), HOST)
    seats = tuple(person if number == seat else Seat(bot) for number in range(record.game.players))
    table = Table(
        new_id(), record.game.new_state(), seats, frozenset(), checked_pace(pace), time.time(), practice=True
    ).after(record.steps[:steps])
    table.state.play_chance()
    table.recall()
    if table.outcome:
        raise TableError(Code.not_playing, Phrase("The game is over at that point. Choose an earlier one."))
    return table
