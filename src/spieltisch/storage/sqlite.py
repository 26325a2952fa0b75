"""SQLite: one file, which may be moved, deleted or spoilt while it is open."""

import contextlib
import logging
import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy.dialects.sqlite import insert

from spieltisch.core.errors import os_cause
from spieltisch.core.files import reporting_write_errors
from spieltisch.storage import sqlite_files as files
from spieltisch.storage.backend import LOCK_SECONDS, Access, Backend, Purpose
from spieltisch.storage.backup import OWNER_ONLY
from spieltisch.storage.bulk import Bulk, Row
from spieltisch.storage.errors import Fault, StorageError
from spieltisch.storage.sqlite_files import Identity, identity

log = logging.getLogger(__name__)

FAULTS = {
    sqlite3.SQLITE_FULL: Fault.full,
    sqlite3.SQLITE_BUSY: Fault.locked,
    sqlite3.SQLITE_LOCKED: Fault.locked,
    sqlite3.SQLITE_CORRUPT: Fault.damaged,
    sqlite3.SQLITE_NOTADB: Fault.damaged,
    sqlite3.SQLITE_IOERR: Fault.unwritable,
    sqlite3.SQLITE_READONLY: Fault.unwritable,
    sqlite3.SQLITE_CANTOPEN: Fault.unwritable,
}
MIGRATION_SECONDS = 60
# A checkpoint waits this long for readers, and keeps writers waiting meanwhile.
CHECKPOINT_MILLISECONDS = 100
# Without fullfsync, macOS leaves a commit in the drive's cache.
PRAGMAS = ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON", "temp_store=MEMORY")
# Of one statement, before SQLite 3.32.
MOST_VALUES = 999
# Every version of the schema has these.
OWN_TABLES = {"alembic_version", "tables", "steps", "notes", "keys"}


class Sqlite(Backend):
    writers = 1

    def __init__(self, path: Path, purpose: Purpose) -> None:
        self._purpose = purpose
        self.path = Path(os.path.realpath(path))
        self.name = str(self.path)
        self._log, self._index = files.wal_of(self.path), files.index_of(self.path)
        self.engine = sql.create_engine(
            "sqlite://",
            creator=self._connect,
            poolclass=sql.QueuePool,
            pool_size=8,
            # The connection that wrote last is the only one whose cache still holds.
            pool_use_lifo=True,
            hide_parameters=True,
        )
        self._lock = threading.RLock()
        # It keeps the files open, so that they can be saved even after they were deleted.
        self._anchor: sqlite3.Connection | None = None
        self._held: list[Identity] = []
        self._looked_at: tuple[int, int] | None = None
        self._suspect = False
        self._lost = False
        with self.detailed_errors():
            self._find()

    def _find(self) -> None:
        try:
            if self._purpose is Purpose.create:
                with contextlib.suppress(FileNotFoundError):
                    if files.size(self._log) and not files.size(self.path):
                        files.set_wal_aside(self.path)
                with contextlib.suppress(FileExistsError):
                    self.path.touch(OWNER_ONLY, exist_ok=False)
                    self._index.unlink(missing_ok=True)
            self.path.stat()
        except OSError as error:
            raise StorageError(Fault.unopenable, os_cause(error)) from error

    def _connect(self) -> sqlite3.Connection:
        # Left to itself the driver begins no transaction before a schema change, so none could roll back.
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?mode=rw",
            timeout=LOCK_SECONDS,
            uri=True,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            for pragma in PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _begin(self, connection: sql.Connection, access: Access) -> None:
        if access is Access.migration:
            connection.exec_driver_sql(f"PRAGMA busy_timeout={1000 * MIGRATION_SECONDS}")
        if access is not Access.one_read:
            connection.exec_driver_sql("BEGIN" if access is Access.snapshot else "BEGIN IMMEDIATE")
        if access is Access.migration:
            connection.exec_driver_sql(f"PRAGMA busy_timeout={1000 * LOCK_SECONDS}")

    def _fault(self, error: BaseException) -> Fault:
        fault = FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, Fault.refused)
        self._suspect |= fault is Fault.damaged
        return fault

    def insert(self, table: sql.Table) -> Any:
        return insert(table)

    def execute(self, connection: sql.Connection, bulk: Bulk, rows: Sequence[Row]) -> None:
        places, most = f"({', '.join('?' * len(bulk.columns))})", MOST_VALUES // len(bulk.columns)
        for start in range(0, len(rows), most):
            some = rows[start : start + most]
            connection.exec_driver_sql(
                f"WITH given ({bulk.names}) AS (VALUES {', '.join([places] * len(some))}) {bulk.statement}",
                tuple(chain.from_iterable(some)),
            )

    @contextlib.contextmanager
    def _guard(self, access: Access) -> Iterator[None]:
        """SQLite goes on writing to a deleted file without a word."""
        with self._lock:
            if self._anchor and self._held[:2] != self._files():
                # Closing writes the log into the file, which would then pass for a sound one.
                if identity(self.path) == self._held[0]:
                    self._refuse_if_overwritten()
                self._close_anchor(self._anchor)
            if not self._anchor:
                self._open_anchor()
            if self._lost and self._purpose is Purpose.create:
                self._migrate_replacement()
            held = self._held[:2]
            self._refuse_if_overwritten()
        yield
        if access is Access.write and held != self._files():
            raise StorageError(Fault.gone)

    def _files(self) -> list[Identity]:
        return [identity(self.path), identity(self._log)]

    def _open_anchor(self) -> None:
        if not identity(self.path):
            raise StorageError(Fault.gone)
        self._claim()
        try:
            self._anchor = self._connect_anchor()
        except sqlite3.Error as error:
            raise StorageError(self._fault(error), str(error)) from error
        self._held = [*self._files(), identity(self._index)]

    def _claim(self) -> None:
        """Before anything is written, since a file may have been named by mistake."""
        names = files.table_names(self.path)
        if names is None:
            return
        if names and not names >= OWN_TABLES:
            raise StorageError(Fault.foreign)
        if not names and self._purpose is not Purpose.create:
            raise StorageError(Fault.empty)
        if self._purpose is not Purpose.read:
            files.make_private(self.path)

    def _migrate_replacement(self) -> None:
        """The file that has taken the lost one's place may be of any version."""
        self._lost = self._newer = False
        try:
            self.migrate()
        except StorageError:
            self._lost = True
            raise

    def _connect_anchor(self) -> sqlite3.Connection:
        deadline = time.monotonic() + LOCK_SECONDS
        with contextlib.ExitStack() as stack:
            connection = stack.enter_context(contextlib.closing(self._connect()))
            while self._purpose is not Purpose.read:
                try:
                    connection.execute("PRAGMA journal_mode=WAL")
                    break
                except sqlite3.OperationalError as error:
                    # Of two that set the mode at once, one is refused without any waiting.
                    if self._fault(error) is not Fault.locked or time.monotonic() > deadline:
                        raise
                    time.sleep(0.02)
            connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
            stack.pop_all()
        return connection

    def _close_anchor(self, anchor: sqlite3.Connection) -> None:
        """Make the old file whole wherever it is now, and leave nothing that could spoil its successor."""
        self._anchor, self._lost = None, True
        self.engine.dispose()
        with contextlib.closing(anchor):
            if identity(self.path) != self._held[0]:
                self._rescue(anchor)
            if identity(self._log) in (self._held[1], None):
                with contextlib.suppress(sqlite3.Error):
                    anchor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        for path, held in zip((self._log, self._index), self._held[1:], strict=True):
            if identity(path) == held:
                with contextlib.suppress(OSError):
                    if path == self._log and files.size(path):
                        files.set_wal_aside(self.path)
                    else:
                        path.unlink()

    def _rescue(self, anchor: sqlite3.Connection) -> None:
        copy = files.dated(self.path, "rescued")
        try:
            files.copy(anchor, copy)
        except (OSError, sqlite3.Error) as error:
            log.error("%s was moved, deleted or replaced, and could not be copied: %s", self.path, error)
        else:
            log.error("%s was moved, deleted or replaced. All that it held is now in %s", self.path, copy)

    def _copy(self, label: str) -> Path:
        copy = files.dated(self.path, label)
        try:
            with reporting_write_errors(copy), contextlib.closing(self._connect()) as source:
                files.copy(source, copy)
        except sqlite3.Error as error:
            raise StorageError(self._fault(error), f"{copy.name}: {error}") from error
        return copy

    def scrub(self) -> None:
        """secure_delete misses the copies that a row leaves behind when it is moved to another page.

        So the chat is written anew. VACUUM would do that to all steps too, and lock out a server for long.
        """
        with self.transaction(Access.write) as connection:
            definitions = connection.exec_driver_sql(
                "SELECT sql FROM sqlite_master WHERE tbl_name = 'notes' AND sql NOT NULL ORDER BY rowid"
            )
            for statement in (
                "CREATE TEMP TABLE kept AS SELECT * FROM notes",
                "DROP TABLE notes",
                *definitions.scalars(),
                "INSERT INTO notes SELECT * FROM kept",
                "DROP TABLE kept",
            ):
                connection.exec_driver_sql(statement)
        self.checkpoint()

    def checkpoint(self) -> None:
        if not files.size(self._log):
            return
        with self.transaction(Access.one_read) as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout={CHECKPOINT_MILLISECONDS}")
            try:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout={1000 * LOCK_SECONDS}")

    def _refuse_if_overwritten(self) -> None:
        if self._is_overwritten():
            raise StorageError(Fault.damaged, "its file has been overwritten")

    def _is_overwritten(self) -> bool:
        """Open connections read from their cache and the log, and would not notice for a long time."""
        try:
            status = self.path.stat()
            if self._looked_at != (look := (status.st_mtime_ns, status.st_size)):
                uri = f"{self.path.as_uri()}?immutable=1"
                with contextlib.closing(sqlite3.connect(uri, uri=True)) as fresh:
                    fresh.execute("PRAGMA schema_version")
                if not status.st_size:
                    return True
                self._looked_at = look
        except (OSError, sqlite3.Error) as error:
            # Other complaints are to be expected of a file that is read without its log.
            return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB
        return False

    def check(self) -> None:
        super().check()
        if self._suspect:
            with self.transaction(Access.one_read) as connection:
                if (verdict := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()) != "ok":
                    raise StorageError(Fault.damaged, str(verdict).splitlines()[-1])
            self._suspect = False

    def close(self) -> None:
        with self._lock:
            super().close()
            if self._anchor and self._held[:2] != self._files():
                self._close_anchor(self._anchor)
            elif self._anchor:
                self._anchor.close()
                self._anchor = None
