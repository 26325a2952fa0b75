"""What SQLite and PostgreSQL have in common here: transactions, and the schema's version."""

import contextlib
import logging
import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from threading import Event
from typing import Any

import sqlalchemy as sql

from spieltisch.storage import schema
from spieltisch.storage.bulk import Bulk, Row
from spieltisch.storage.errors import Fault, StorageError

log = logging.getLogger(__name__)

# How long a write waits for another program's lock.
LOCK_SECONDS = 3
PROBE_BYTES = 100_000
VERSIONS = sql.table("alembic_version", sql.column("version_num"))


class Purpose(Enum):
    """Why a database is opened. Only for `create` may it be missing or empty."""

    read = auto()
    change = auto()
    create = auto()


class Access(Enum):
    one_read = auto()
    snapshot = auto()
    write = auto()
    migration = auto()


class Backend(ABC):
    engine: sql.Engine
    # For messages, so without a password.
    name: str
    # Whether several server processes are expected to share it.
    shared = False
    # How many transactions may write at once.
    writers: int
    _newer = False
    _was_full = False

    @abstractmethod
    def _begin(self, connection: sql.Connection, access: Access) -> None: ...

    @abstractmethod
    def _fault(self, error: BaseException) -> Fault: ...

    @abstractmethod
    def insert(self, table: sql.Table) -> Any:
        """A statement that has `on_conflict_do_update`."""

    @abstractmethod
    def execute(self, connection: sql.Connection, bulk: Bulk, rows: Sequence[Row]) -> None:
        """Without rows, nothing is done."""

    @abstractmethod
    def _copy(self, label: str) -> Path:
        """Puts all that is committed into a new file for its owner alone, with the label in its name."""

    def checkpoint(self) -> None:  # noqa: B027
        """Empty the write-ahead log, which still holds what was deleted. A long read can prevent that."""

    def scrub(self) -> None:  # noqa: B027
        """After deleting, so that the files keep nothing of it."""

    def limit_waits(self, seconds: float) -> None:  # noqa: B027
        """From now on, a thread that waits so long for one answer gets an error instead."""

    def notify(self, connection: sql.Connection, revisions: Mapping[str, int | None]) -> None:  # noqa: B027
        """Tell the other processes of these tables, once this commits. None makes all look, this one too."""

    def listen(self, callback: Callable[[str, int | None], None], stop: Event) -> None:  # noqa: B027
        """Pass on what is announced, until told to stop."""

    def _guard(self, access: Access) -> contextlib.AbstractContextManager[None]:
        """Goes around each transaction, and can still fail it after its commit."""
        return contextlib.nullcontext()

    @contextlib.contextmanager
    def transaction(self, access: Access) -> Iterator[sql.Connection]:
        if self._newer and access is Access.write:
            raise StorageError(Fault.newer)
        try:
            with self._guard(access), self.engine.begin() as connection:
                self._begin(connection, access)
                yield connection
        except sql.exc.SQLAlchemyError as error:
            cause = getattr(error, "orig", None) or error
            fault = self._fault(cause)
            self._was_full |= fault in (Fault.full, Fault.unwritable)
            raise StorageError(fault, str(cause).partition("\n")[0].rstrip(".")) from error

    @contextlib.contextmanager
    def throttled(self) -> Iterator[None]:
        """Goes around each of many writes. SQLite has no queue, so a server gets its turn only in a pause."""
        began = time.monotonic()
        yield
        if self.writers == 1:
            time.sleep(time.monotonic() - began)

    @contextlib.contextmanager
    def detailed_errors(self) -> Iterator[None]:
        """For an operator's command, whose messages may say more than those to players."""
        try:
            yield
        except StorageError as error:
            error.phrase = error.detailed(self.name)
            error.args = (error.phrase,)
            raise

    def version(self, connection: sql.Connection) -> str | None:
        if not sql.inspect(connection).has_table(VERSIONS.name):
            return None
        version: str | None = connection.scalar(sql.select(VERSIONS))
        if version not in (None, *schema.VERSIONS):
            raise StorageError(Fault.newer)
        return version

    def check_initialised(self, connection: sql.Connection) -> None:
        """For commands that have no business with a database that was named by mistake."""
        if self.version(connection) is None:
            raise StorageError(Fault.empty)

    def migrate(self) -> None:
        with self.transaction(Access.snapshot) as connection:
            if self.version(connection) == schema.VERSIONS[-1]:
                return
        # Alembic takes long to import, and is seldom needed.
        from alembic import command
        from alembic.config import Config

        with self.transaction(Access.migration) as connection:
            version = self.version(connection)
            copy = None if version in (None, schema.VERSIONS[-1]) else self._copy("before-migration")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "spieltisch.storage:migrations")
            try:
                command.upgrade(config, "head")
            except BaseException:
                # Nothing has changed, and a server that is restarted again and again would fill the disk.
                if copy:
                    copy.unlink()
                raise
        if copy:
            log.warning("%s has been migrated. A copy from before is in %s", self.name, copy)

    def check_version(self) -> None:
        """A newer server may have migrated the database under this one, which must then write no more."""
        with self.transaction(Access.one_read) as connection:
            self._newer = connection.scalar(sql.select(VERSIONS)) not in schema.VERSIONS
        if self._newer:
            raise StorageError(Fault.newer)

    def check(self) -> None:
        """That it can be written, and not just read."""
        self.check_version()
        with self.transaction(Access.write) as connection:
            connection.execute(sql.select(schema.tables.c.id).limit(1))
            connection.execute(VERSIONS.update().values(version_num=VERSIONS.c.version_num))
            # A full disk may still take those few bytes, and no step.
            if self._was_full:
                probe = {"subject": "", "name": secrets.token_hex()}
                connection.execute(schema.reviews.insert(), probe | {"text": secrets.token_hex(PROBE_BYTES)})
                connection.execute(schema.reviews.delete().filter_by(**probe))
        self._was_full = False

    def close(self) -> None:
        self.engine.dispose()
