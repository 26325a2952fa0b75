"""Tables in the database. Every method blocks, so the event loop calls them in a thread."""

import contextlib
import logging
import time
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import sqlalchemy as sql

from spieltisch.core.errors import Phrase
from spieltisch.core.record import FORMAT, Ending
from spieltisch.core.registry import load
from spieltisch.core.trail import Trail
from spieltisch.tables import schema
from spieltisch.tables.database import cause_of, open_database, unusable
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import INVITED, Key, digest
from spieltisch.tables.table import Note, Seat, Table

log = logging.getLogger(__name__)


class OvertakenError(Exception):
    """Another process has changed the table since it was read."""


class Store:
    def __init__(self, url: str) -> None:
        self.engine = open_database(url)

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sql.Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except sql.exc.SQLAlchemyError as error:
            log.error("The database failed: %s", cause_of(error))
            raise unusable(cause_of(error)) from error

    def check(self) -> None:
        with self._transaction() as connection:
            connection.execute(sql.select(schema.tables.c.id).limit(1))

    def save(self, *changes: tuple[Table | None, Table]) -> None:
        """Write what is new in each table, given as it was and as it is: all of it or nothing."""
        with self._transaction() as connection:
            for old, new in changes:
                _write_row(connection, old, new)
                _write_additions(connection, old, new)

    def load(self, table_id: str) -> Table:
        with self._transaction() as connection:
            try:
                row = connection.execute(
                    sql.select(schema.tables).where(schema.tables.c.id == table_id)
                ).first()
            except ValueError as error:
                raise _set_aside(table_id, error) from error
            if row is None:
                raise no_such_table()
            steps, notes, keys = (
                connection.execute(
                    sql.select(part).where(part.c.table_id == table_id).order_by(*part.primary_key)
                ).all()
                for part in (schema.steps, schema.notes, schema.keys)
            )
        try:
            return _rebuilt(row, [entry.step for entry in steps], notes, keys)
        except Exception as error:
            raise _set_aside(table_id, error) from error

    def tables_of(self, secret: str, most: int) -> list[str]:
        """Those where this secret opens a seat: running games first, and the latest first."""
        tables, keys = schema.tables, schema.keys
        held = sql.select(keys.c.table_id).where(keys.c.digest == digest(secret), keys.c.seat != INVITED)
        query = sql.select(tables.c.id).where(tables.c.id.in_(held))
        with self._transaction() as connection:
            order = (tables.c.status == "over", tables.c.waiting_since.desc())
            return list(connection.scalars(query.order_by(*order).limit(most)))


def no_such_table() -> TableError:
    return TableError(Code.not_found, Phrase("There is no such table. Check that the link is complete."))


def _set_aside(table_id: str, error: Exception) -> TableError:
    """Nothing is written, so the table comes back once its cause is mended."""
    log.warning("Table %s is set aside: %s", table_id, error)
    return TableError(Code.set_aside, Phrase("This table no longer replays and has been set aside."))


def _write_row(connection: sql.Connection, old: Table | None, new: Table) -> None:
    tables = schema.tables
    values = {
        "revision": new.revision,
        "status": new.status,
        "seats": [asdict(seat) for seat in new.seats],
        "pace": new.pace,
        "decided": new.decided,
        "waiting_since": new.waiting_since,
        "ended": new.ended and new.ended._asdict(),
        "rematch": new.rematch,
        "hints": new.hints,
        "practice": new.practice,
        "cut": new.cut,
        "skipped": new.skipped,
        "changed_at": time.time(),
    }
    if old is None:
        fixed = {"id": new.id, "format": FORMAT, "game": new.game.id, "options": dict(new.game.options)}
        connection.execute(tables.insert(), values | fixed)
        return
    unchanged = tables.update().where(tables.c.id == new.id, tables.c.revision == old.revision)
    if connection.execute(unchanged, values).rowcount != 1:
        raise OvertakenError


def _write_additions(connection: sql.Connection, old: Table | None, new: Table) -> None:
    steps, notes, keys = (old.state.step_count, len(old.notes), old.keys) if old else (0, 0, frozenset())
    if old and old.cut != new.cut:
        steps = new.state.step_count
        connection.execute(
            schema.steps.delete().filter_by(table_id=new.id).where(schema.steps.c.number >= steps)
        )
        connection.execute(
            schema.notes.update().filter_by(table_id=new.id).where(schema.notes.c.after > steps),
            {"after": steps},
        )
    additions: dict[sql.Table, list[dict[str, Any]]] = {
        schema.steps: [
            {"number": n, "step": step} for n, step in enumerate(new.state.steps_since(steps), steps)
        ],
        schema.notes: [
            {"number": n, **note._asdict()} for n, note in enumerate(new.notes.since(notes), notes)
        ],
        schema.keys: [key._asdict() for key in new.keys - keys],
    }
    for part, rows in additions.items():
        if rows:
            connection.execute(part.insert(), [{"table_id": new.id, **row} for row in rows])
    for key in keys - new.keys:
        connection.execute(schema.keys.delete().filter_by(table_id=new.id, **key._asdict()))


def _rebuilt(row: Any, steps: list[str], notes: Any, keys: Any) -> Table:
    if row.format > FORMAT:
        raise ValueError(f"its steps have the newer format {row.format}")
    trail: Trail[Note] = Trail()
    for note in notes:
        trail = trail.then(Note(note.after, note.kind, note.seat, note.text))
    table = Table(
        id=row.id,
        state=load(row.game, **row.options).new_state(),
        seats=tuple(Seat(**seat | {"consents": tuple(seat["consents"])}) for seat in row.seats),
        keys=frozenset(Key(key.digest, key.seat) for key in keys),
        pace=row.pace,
        waiting_since=row.waiting_since,
        revision=row.revision,
        notes=trail,
        ended=row.ended and Ending(**row.ended),
        rematch=row.rematch,
        hints=row.hints,
        practice=row.practice,
        cut=row.cut,
        skipped=row.skipped,
    ).after(steps)
    if len(table.seats) != table.game.players or (table.status == "playing" and table.actor is None):
        raise ValueError("its seats or steps are incomplete")
    return table
