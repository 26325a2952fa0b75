"""PostgreSQL, which several server processes can share."""

import contextlib
from collections.abc import Callable
from threading import Event
from typing import Any

import psycopg
import sqlalchemy as sql
from sqlalchemy.dialects.postgresql import insert

from spieltisch.storage.backend import LOCK_SECONDS, Access, Backend
from spieltisch.storage.errors import Fault

CHANNEL = "spieltisch"
# Any number would do, as long as all processes take the same.
MIGRATION_LOCK = 0x5350_4945_4C
BEGIN = {
    Access.snapshot: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    # A process that hangs loses its locks, and no setting of the server makes a commit less than durable.
    Access.write: (
        f"BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '{LOCK_SECONDS}s';"
        " SET LOCAL idle_in_transaction_session_timeout = '10s'; SET LOCAL synchronous_commit = on"
    ),
    Access.migration: f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({MIGRATION_LOCK})",
}
# By the start of the SQLSTATE.
FAULTS = {
    "53100": Fault.full,
    "55P03": Fault.locked,
    "25006": Fault.unwritable,
    "58": Fault.unwritable,
    "XX": Fault.damaged,
    "08": Fault.unreachable,
    "57": Fault.unreachable,
}
# The URL can set each of them otherwise.
CONNECTING = {
    "application_name": "spieltisch",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "25000",
}
NOTIFY = sql.text(f"SELECT pg_notify('{CHANNEL}', :news)")
POLL_SECONDS = 0.25


class Postgresql(Backend):
    shared = True
    # It groups commits by itself, and a table that is locked should hold up only its own change.
    writers = 6
    batch = 1

    def __init__(self, url: sql.URL) -> None:
        self.name = sql.URL.create(
            "postgresql", url.username, None, url.host, url.port, url.database
        ).render_as_string()
        self.engine = sql.create_engine(
            url.set(drivername="postgresql+psycopg", query=CONNECTING | dict(url.query)),
            connect_args={"autocommit": True},
            pool_size=12,
            pool_use_lifo=True,
            pool_pre_ping=True,
            hide_parameters=True,
        )

    def _begin(self, connection: sql.Connection, access: Access) -> None:
        if access in BEGIN:
            connection.exec_driver_sql(BEGIN[access])

    def _fault(self, error: BaseException) -> Fault:
        state = getattr(error, "sqlstate", None)
        if state is None and isinstance(error, psycopg.OperationalError | sql.exc.TimeoutError):
            return Fault.unreachable
        return next(
            (fault for start, fault in FAULTS.items() if (state or "").startswith(start)), Fault.refused
        )

    def insert(self, table: sql.Table) -> Any:
        return insert(table)

    def notify(self, connection: sql.Connection, table_id: str, revision: int | None) -> None:
        connection.execute(NOTIFY, {"news": table_id if revision is None else f"{table_id} {revision}"})

    def listen(self, callback: Callable[[str, int | None], None], stop: Event) -> None:
        """What is announced while the connection is down is lost. The registry's polls make up for that."""
        arguments, options = self.engine.dialect.create_connect_args(self.engine.url)
        while not stop.is_set():
            with (
                contextlib.suppress(psycopg.Error),
                psycopg.connect(*arguments, autocommit=True, **options) as line,
            ):
                line.execute(f"LISTEN {CHANNEL}")
                while not stop.is_set():
                    for news in line.notifies(timeout=POLL_SECONDS):
                        table_id, _, revision = news.payload.partition(" ")
                        callback(table_id, int(revision) if revision.isdecimal() else None)
            stop.wait(POLL_SECONDS)
