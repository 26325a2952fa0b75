"""Tables in the database. Every method blocks, so the event loop calls them through an `AsyncStore`."""

import functools
import json
import secrets
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sql

from spieltisch.storage import delete, rows
from spieltisch.storage.backend import Access
from spieltisch.storage.clubs import games as club_games
from spieltisch.storage.database import open_database
from spieltisch.storage.errors import Fault, StorageError
from spieltisch.storage.players import index, outbox
from spieltisch.storage.rows import Change
from spieltisch.storage.schema import keys, notes, presence, tables
from spieltisch.tables.keys import INVITED, digests
from spieltisch.tables.notes import TOOK_BACK
from spieltisch.tables.table import Table

IDS_PER_QUERY = 500
ASKED = tables.c.id.in_(sql.bindparam("ids", expanding=True))
ELSEWHERE = sql.and_(
    presence.c.table_id == tables.c.id,
    presence.c.server != sql.bindparam("server"),
    presence.c.until > sql.bindparam("now"),
)


def _as_one_text(query: sql.Select[Any]) -> sql.Select[Any]:
    """SQLite's driver gives up the interpreter for each row that it fetches. `_fields` splits it again."""
    first, *others = (sql.func.coalesce(sql.cast(column, sql.Text), "") for column in query.subquery().c)
    line = functools.reduce(lambda left, right: left.concat("|").concat(right), others, first.concat(""))
    return sql.select(sql.func.aggregate_strings(line, "\n"))


def _fields(text: str | None) -> list[list[str]]:
    return [line.split("|") for line in (text or "").splitlines()]


REVISIONS = sql.select(tables.c.id, tables.c.revision).where(ASKED)
SELECT_HEADS = _as_one_text(
    REVISIONS.add_columns(presence.c.seats).outerjoin_from(tables, presence, ELSEWHERE)
)
LOCK, LOCK_UNLESS_LOCKED = (
    _as_one_text(REVISIONS.with_for_update(key_share=True, skip_locked=skip)) for skip in (False, True)
)


class ConflictError(Exception):
    """Another process has changed or deleted the table since it was read."""


class SkippedError(Exception):
    """The table may be locked, and the other changes of its commit did not wait. It can be saved alone."""


class TableHead(NamedTuple):
    revision: int
    # The seats whose holders are connected to other processes.
    elsewhere: frozenset[int]


def _neighbours(connection: sql.Connection, table_id: str) -> Iterator[tuple[str, int]]:
    """Its rematch with 1, the game before with -1, and undo's tables with 0. Common keys have an index."""
    its_own = sql.select(keys.c.digest).filter_by(table_id=table_id).correlate(None)
    near = sql.select(keys.c.table_id).where(keys.c.digest.in_(its_own))
    undone = sql.and_(notes.c.kind == TOOK_BACK, notes.c.number == 0, notes.c.text != "")
    queries = [
        (1, sql.select(tables.c.rematch).where(tables.c.id == table_id, tables.c.rematch.is_not(None))),
        (-1, sql.select(tables.c.id).where(tables.c.id.in_(near), tables.c.rematch == table_id)),
        (0, sql.select(notes.c.text).where(undone, notes.c.table_id == table_id)),
        (0, sql.select(notes.c.table_id).where(undone, notes.c.table_id.in_(near), notes.c.text == table_id)),
    ]
    for step, query in queries:
        yield from ((other, step) for other in connection.scalars(query).all())


class Store:
    def __init__(self, url: str) -> None:
        self.database = open_database(url)
        self.engine = self.database.engine
        # This process's name among those that share the database.
        self.server = secrets.token_hex(8)
        try:
            with self.database.detailed_errors():
                self.database.migrate()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.database.close()

    def check(self) -> None:
        self.database.check()

    def save(self, *changes: Change) -> None:
        """All of them or none. Only the first may be to a table that is stored already."""
        if error := self.save_each([changes])[0]:
            raise error

    def save_each(self, saves: Sequence[Sequence[Change]]) -> list[Exception | None]:
        """In one commit, with a result for each, since one table's failure must be no other's."""
        committing = False
        try:
            with self.database.transaction(Access.write) as connection:
                results = self._lock(connection, [changes[0][0] for changes in saves])
                taken = (changes for changes, error in zip(saves, results, strict=True) if not error)
                self.write(connection, [change for changes in taken for change in changes])
                committing = True
            return results
        except Exception as error:
            # A commit that failed may have been made all the same, so it is never tried again.
            general = isinstance(error, StorageError) and error.fault not in (Fault.refused, Fault.damaged)
            if committing or general or len(saves) == 1:
                return [error] * len(saves)
        return [self.save_each([changes])[0] for changes in saves]

    def _lock(self, connection: sql.Connection, olds: Sequence[Table | None]) -> list[Exception | None]:
        """For each, the reason why it cannot be changed now, if any."""
        skips = len(olds) > 1 and self.database.shared
        ids = [old.id for old in olds if old]
        found = connection.scalar(LOCK_UNLESS_LOCKED if skips else LOCK, {"ids": ids}) if ids else None
        revisions = {table_id: int(revision) for table_id, revision in _fields(found)}

        def obstacle(old: Table) -> Exception | None:
            if skips and old.id not in revisions:
                return SkippedError()
            return None if revisions.pop(old.id, None) == old.revision else ConflictError()

        return [obstacle(old) if old else None for old in olds]

    def write(self, connection: sql.Connection, changes: Sequence[Change]) -> None:
        """The number of statements does not grow with that of the steps."""
        for part in (rows, index, outbox):
            part.write(self.database, connection, changes)
        for old, new in changes:
            club_games.write(connection, old, new)
        self.database.notify(connection, {new.id: new.revision for old, new in changes if old})

    def delete(self, table: Table) -> bool:
        """False, with nothing deleted, if it has changed since it was read."""
        query = sql.select(tables.c.revision).filter_by(id=table.id).with_for_update()
        with self.database.transaction(Access.write) as connection:
            if unchanged := bool(connection.scalar(query) == table.revision):
                delete.remove(self.database, connection, tables, [table.id])
        return unchanged

    def read(self, table_id: str, known: Table | None = None) -> rows.StoredRows:
        with self.database.transaction(Access.snapshot) as connection:
            return rows.read(connection, table_id, known)

    def load(self, table_id: str) -> Table:
        *_, table = rows.replaying(self.read(table_id))
        return table

    def read_heads(self, table_ids: Sequence[str]) -> list[TableHead | None]:
        """Enough to tell whether a table in memory is out of date. None for one that is gone."""
        found: dict[str, TableHead] = {}
        with self.database.transaction(Access.one_read) as connection:
            for start in range(0, len(table_ids), IDS_PER_QUERY):
                asked = {
                    "ids": table_ids[start : start + IDS_PER_QUERY],
                    "server": self.server,
                    "now": time.time(),
                }
                for table_id, revision, seats in _fields(connection.scalar(SELECT_HEADS, asked)):
                    others = found[table_id].elsewhere if table_id in found else frozenset()
                    found[table_id] = TableHead(
                        int(revision), others.union(json.loads(seats)) if seats else others
                    )
        return [found.get(table_id) for table_id in table_ids]

    def tables_of(self, secret: str, most: int) -> list[str]:
        """Those where this secret opens a seat: running games first, and the latest first."""
        held = sql.select(keys.c.table_id).where(keys.c.digest.in_(digests(secret)), keys.c.seat != INVITED)
        query = sql.select(tables.c.id).where(tables.c.id.in_(held))
        with self.database.transaction(Access.one_read) as connection:
            order = (tables.c.status == "over", tables.c.waiting_since.desc())
            return list(connection.scalars(query.order_by(*order).limit(most)))

    def related_games(self, table_id: str) -> dict[str, int]:
        """Those tied to this one by rematches and undo, each with how many rematches later it is.

        Its own later rematches are left out, since it leads to them itself.
        """
        later, onward, waiting = {table_id: 0}, {table_id}, [table_id]
        with self.database.transaction(Access.snapshot) as connection:
            while waiting:
                here = waiting.pop()
                for other, step in _neighbours(connection, here):
                    if other not in later:
                        later[other] = later[here] + step
                        waiting.append(other)
                        if step == 1 and here in onward:
                            onward.add(other)
        return {other: count for other, count in later.items() if other not in onward}
