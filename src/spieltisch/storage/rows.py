"""A table as rows of the database, and back."""

import json
import logging
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import sqlalchemy as sql

from spieltisch.core.errors import Phrase
from spieltisch.core.persistent_list import PersistentList
from spieltisch.core.record import FORMAT, Ending
from spieltisch.core.registry import load, shared
from spieltisch.storage import schema
from spieltisch.storage.backend import Backend
from spieltisch.storage.bulk import Bulk, Row
from spieltisch.tables.errors import Code, TableError, no_such_table
from spieltisch.tables.keys import Key
from spieltisch.tables.notes import Note
from spieltisch.tables.seat import Seat, Series, StandingOrder
from spieltisch.tables.table import Table
from spieltisch.tables.timing import Timing

log = logging.getLogger(__name__)

# A table as it was, or None for a new one, and as it is.
Change = tuple[Table | None, Table]

# A replay comes up for air after this many steps.
BATCH_SIZE = 100

ID = sql.bindparam("table", type_=sql.String)
FIXED = ("id", "format", "game", "options")
CHANGING = [column for column in schema.tables.c if column.name not in FIXED]


def _update(columns: Sequence[sql.Column[Any]]) -> Bulk:
    """A row begins with the table's id."""
    names = ", ".join(column.name for column in columns)
    return Bulk(
        [schema.tables.c.id, *columns],
        f"""UPDATE tables SET ({names}) = (SELECT {names} FROM given WHERE given.id = tables.id)
        WHERE id IN (SELECT id FROM given)""",
    )


UPDATE = _update(CHANGING)
UPDATE_AFTER_STEP = _update(
    [schema.tables.c[name] for name in ("revision", "status", "decided", "waiting_since", "changed_at")]
)
ADD_STEPS, ADD_NOTES, ADD_KEYS = map(Bulk.insert, (schema.steps, schema.notes, schema.keys))
SELECT = sql.select(schema.tables).where(schema.tables.c.id == ID)
SELECT_KEYS = sql.select(schema.keys).where(schema.keys.c.table_id == ID)
SELECT_SINCE = {
    part: sql.select(part)
    .where(part.c.table_id == ID, part.c.number >= sql.bindparam("since"))
    .order_by(part.c.number)
    for part in (schema.steps, schema.notes)
}


class StoredRows(NamedTuple):
    """A table's rows. Its steps and notes are those that `known` lacks."""

    row: Any
    steps: list[str]
    notes: Sequence[Any]
    keys: Sequence[Any]
    known: Table | None


def write(database: Backend, connection: sql.Connection, changes: Sequence[Change]) -> None:
    """What is new in these tables, which must be stored as they were, and locked."""
    rows: dict[Bulk, list[Row]] = {
        bulk: [] for bulk in (UPDATE, UPDATE_AFTER_STEP, ADD_STEPS, ADD_NOTES, ADD_KEYS)
    }
    now = time.time()
    for old, new in changes:
        step_count = old.state.step_count if old else 0
        steps = enumerate(new.state.steps_since(step_count), step_count)
        rows[ADD_STEPS] += [(new.id, number, step) for number, step in steps]
        if old and old.setting == new.setting:
            rows[UPDATE_AFTER_STEP].append(
                (new.id, new.revision, new.status, new.decided, new.waiting_since, now)
            )
            continue
        values = _values(new)
        if old is None:
            fixed = {"format": FORMAT, "game": new.game.id, "options": new.game.written_options()}
            connection.execute(schema.tables.insert(), values | fixed)
        else:
            values |= {name: json.dumps(values[name]) for name in ("seats", "ended") if values[name]}
            rows[UPDATE].append([new.id, *(values[column.name] for column in CHANGING)])
            _remove(connection, old, new)
        note_count = len(old.notes) if old else 0
        notes = enumerate(new.notes.since(note_count), note_count)
        rows[ADD_NOTES] += [(new.id, number, *note) for number, note in notes]
        rows[ADD_KEYS] += [(new.id, *key) for key in (new.keys - old.keys if old else new.keys)]
    for bulk, its_rows in rows.items():
        database.execute(connection, bulk, its_rows)


def _values(table: Table) -> dict[str, Any]:
    return {
        "id": table.id,
        "revision": table.revision,
        "status": table.status,
        "seats": [_seat_to_json(seat) for seat in table.seats],
        "pace": table.pace,
        "decided": table.decided,
        "waiting_since": table.waiting_since,
        "ended": table.ended and table.ended._asdict(),
        "rematch": table.rematch,
        "hints": table.hints,
        "timing": table.timing.kind,
        "days": table.timing.days,
        "practice": table.practice,
        "club": table.club,
        "cut": table.cut,
        "skipped": table.skipped,
        "changed_at": time.time(),
    }


def _seat_to_json(seat: Seat) -> dict[str, Any]:
    return vars(seat) | {"order": seat.order._asdict(), "series": seat.series._asdict()}


def seat_from_json(
    order: dict[str, Any] | None = None, passing_turn: int | None = None, **others: Any
) -> Seat:
    # Version 0.1 kept votes on lost links here. Whoever had its `ask_less` has not chosen a clock.
    for gone in ("claimant", "consents", "ask_less"):
        others.pop(gone, None)
    others.setdefault("stood_in", others.get("away", False))
    others.setdefault("hinted", None)
    others["series"] = Series(**others.get("series", {}))
    return Seat(order=StandingOrder(**(order or {"for_turn": passing_turn})), **others)


def _remove(connection: sql.Connection, old: Table, new: Table) -> None:
    if old.cut != new.cut:
        _cut(connection, new.id, new.state.step_count)
        _erase_notes(connection, old, new)
    for key in old.keys - new.keys:
        connection.execute(schema.keys.delete().filter_by(table_id=new.id, **key._asdict()))


def _cut(connection: sql.Connection, table_id: str, count: int) -> None:
    steps, notes = schema.steps, schema.notes
    connection.execute(steps.delete().where(steps.c.table_id == table_id, steps.c.number >= count))
    connection.execute(
        notes.update().where(notes.c.table_id == table_id, notes.c.after > count), {"after": count}
    )


def _erase_notes(connection: sql.Connection, old: Table, new: Table) -> None:
    for number, (was, note) in enumerate(zip(old.notes, new.notes, strict=False)):
        if was.text != note.text:
            one = schema.notes.update().filter_by(table_id=new.id, number=number)
            connection.execute(one.values(kind=note.kind, text=note.text))


def read(connection: sql.Connection, table_id: str, known: Table | None) -> StoredRows:
    """Only what has been added, if the table has just grown since it was known."""
    try:
        row = connection.execute(SELECT, {"table": table_id}).first()
    except ValueError as error:
        raise _unreadable(table_id, error) from error
    if row is None:
        raise no_such_table()
    if known and (row.cut != known.cut or row.revision < known.revision):
        known = None
    counts = (known.state.step_count, len(known.notes)) if known else (0, 0)
    steps, notes = (
        connection.execute(query, {"table": table_id, "since": count}).all()
        for query, count in zip(SELECT_SINCE.values(), counts, strict=True)
    )
    keys = connection.execute(SELECT_KEYS, {"table": table_id}).all()
    return StoredRows(row, [entry.step for entry in steps], notes, keys, known)


def replaying(stored: StoredRows) -> Iterator[Table]:
    """The table after every few steps, and last as it is stored."""
    try:
        table = _before_steps(stored)
        for done in range(0, len(stored.steps), BATCH_SIZE):
            if done:
                # A view's first use would otherwise go through the whole game in one breath.
                table.recall()
                yield table
            table = table.after(stored.steps[done : done + BATCH_SIZE])
        if len(table.seats) != table.game.players or (table.status == "playing" and table.actor is None):
            raise ValueError("its seats or steps are incomplete")
    except Exception as error:
        raise _unreadable(stored.row.id, error) from error
    yield table


def _before_steps(stored: StoredRows) -> Table:
    row, known = stored.row, stored.known
    if row.format > FORMAT:
        raise ValueError(f"its steps have the newer format {row.format}")
    notes: PersistentList[Note] = known.notes if known else PersistentList()
    for note in stored.notes:
        notes = notes.then(Note(note.after, note.kind, note.seat, note.text))
    table = Table(
        id=row.id,
        state=known.state if known else shared(load(row.game, **row.options)).new_state(),
        seats=tuple(seat_from_json(**seat) for seat in row.seats),
        keys=frozenset(Key(key.digest, key.seat, key.via) for key in stored.keys),
        pace=row.pace,
        waiting_since=row.waiting_since,
        revision=row.revision,
        notes=notes,
        ended=row.ended and Ending(**row.ended),
        rematch=row.rematch,
        hints=row.hints,
        timing=Timing(row.timing, row.days),
        practice=row.practice,
        club=row.club,
        cut=row.cut,
        skipped=row.skipped,
    )
    if not known:
        return table
    return replace(table, decided=known.decided, last_turns=known.last_turns, last_choice=known.last_choice)


def _unreadable(table_id: str, error: Exception) -> TableError:
    """Nothing is written, so the table comes back once its cause is mended."""
    log.warning("Table %s is set aside: %s", table_id, error)
    return TableError(Code.set_aside, Phrase("This table no longer replays and has been set aside."))
