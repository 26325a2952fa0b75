"""PostgreSQL, which several server processes can share."""

import contextlib
import json
import re
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from threading import Event
from typing import Any

import psycopg
import sqlalchemy as sql
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy.dialects.postgresql import insert

from spieltisch.core.files import make_folder
from spieltisch.core.home import home
from spieltisch.storage.backend import LOCK_SECONDS, Access, Backend
from spieltisch.storage.backup import back_up
from spieltisch.storage.bulk import Bulk, Row
from spieltisch.storage.errors import Fault
from spieltisch.storage.watchdog import SilenceError, Watchdog, WatchedConnection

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
    "57014": Fault.silent,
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
# A notification has room for 8,000 bytes.
TABLES_PER_NOTIFICATION = 100
CASTS = {sql.Integer: "integer", sql.Double: "double precision", sql.Boolean: "boolean", sql.JSON: "json"}
LISTEN_SECONDS = 1.0
RETRY_SECONDS = 0.25
# Up to the hosts, the hosts with their ports, and the rest.
URL_PARTS = re.compile(r"([^:]*://(?:[^:/@]*(?::[^@]*)?@)?)([^/?]*)(.*)")


class Postgresql(Backend):
    shared = True
    # A table that is locked should hold up only its own change.
    writers = 6

    def __init__(self, text: str) -> None:
        url, hosts = _parsed(text)
        user = f"{url.username}@" if url.username else ""
        self.name = f"postgresql://{user}{hosts}/{url.database or ''}".removesuffix("/")
        self._watchdog = Watchdog()
        self._sender = secrets.token_hex(8)
        self.engine = sql.create_engine(
            url,
            creator=self._connect,
            pool_size=12,
            pool_use_lifo=True,
            pool_pre_ping=True,
            hide_parameters=True,
        )
        _, self._options = self.engine.dialect.create_connect_args(url)
        sql.event.listen(self.engine, "checkin", _drop_if_read_only)
        sql.event.listen(self.engine, "handle_error", _reconnect_if_read_only)

    def _connect(self) -> WatchedConnection:
        connection = WatchedConnection.connect(autocommit=True, **self._options)
        connection.watchdog = self._watchdog
        if seconds := self._watchdog.seconds:
            # A session that is merely slow ends its statement itself. Cut off, it would linger.
            connection.execute(
                f"SET lock_timeout = '{LOCK_SECONDS}s'; SET statement_timeout = {round(900 * seconds)}"
            )
        return connection

    def limit_waits(self, seconds: float) -> None:
        if self._watchdog.seconds is None:
            self.engine.dispose()
        self._watchdog.limit(seconds)

    def _copy(self, label: str) -> Path:
        make_folder(home())
        path = home() / f"postgresql-{label}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.jsonl.gz"
        back_up(self, path, replace=False)
        return path

    def _begin(self, connection: sql.Connection, access: Access) -> None:
        if access in BEGIN:
            connection.exec_driver_sql(BEGIN[access])

    def _fault(self, error: BaseException) -> Fault:
        if isinstance(error, SilenceError):
            return Fault.silent
        state = getattr(error, "sqlstate", None)
        if state is None and isinstance(error, psycopg.OperationalError | sql.exc.TimeoutError):
            return Fault.unreachable
        return next(
            (fault for start, fault in FAULTS.items() if (state or "").startswith(start)), Fault.refused
        )

    def insert(self, table: sql.Table) -> Any:
        return insert(table)

    def execute(self, connection: sql.Connection, bulk: Bulk, rows: Sequence[Row]) -> None:
        if rows:
            connection.exec_driver_sql(_reading_json(bulk), (json.dumps(rows), len(rows)))

    def notify(self, connection: sql.Connection, revisions: Mapping[str, int | None]) -> None:
        lines = [one if revision is None else f"{one} {revision}" for one, revision in revisions.items()]
        for start in range(0, len(lines), TABLES_PER_NOTIFICATION):
            news = "\n".join([self._sender, *lines[start : start + TABLES_PER_NOTIFICATION]])
            connection.execute(NOTIFY, {"news": news})

    def listen(self, callback: Callable[[str, int | None], None], stop: Event) -> None:
        """What is announced while the connection is down is lost. The registry's polls make up for that."""
        while not stop.is_set():
            with contextlib.suppress(psycopg.Error), self._connect() as line:
                while not stop.is_set():
                    # Saying it again changes nothing, and shows that the session still answers.
                    line.execute(f"LISTEN {CHANNEL}")
                    for news in line.notifies(timeout=LISTEN_SECONDS):
                        sender, *lines = news.payload.split("\n")
                        for table_id, _, revision in (one.partition(" ") for one in lines):
                            if not revision or sender != self._sender:
                                callback(table_id, int(revision) if revision.isdecimal() else None)
            stop.wait(RETRY_SECONDS)

    def close(self) -> None:
        self._watchdog.stop()
        super().close()


@cache
def _reading_json(bulk: Bulk) -> str:
    """The rows are one value, so one prepared statement does for any number. LIMIT tells the planner it."""
    fields = (f"(row ->> {n})::{CASTS.get(type(one.type), 'text')}" for n, one in enumerate(bulk.columns))
    rows = f"SELECT {', '.join(fields)} FROM jsonb_array_elements(%s::jsonb) AS rows (row) LIMIT %s"
    return f"WITH given ({bulk.names}) AS ({rows}) {bulk.statement}"


def _parsed(text: str) -> tuple[sql.URL, str]:
    """With its hosts as written. SQLAlchemy knows several, or a socket's folder, only as options."""
    parts = URL_PARTS.fullmatch(text)
    if not parts:
        raise ValueError("not a URL")
    start, hosts, rest = parts.groups()
    options = dict(CONNECTING)
    if "," in hosts or "%" in hosts:
        try:
            options |= {name: str(value) for name, value in conninfo_to_dict(f"postgresql://{hosts}").items()}
        except psycopg.Error:
            raise ValueError("not a list of hosts") from None
        # What is no port may be a password whose @ was forgotten, and the hosts are shown in messages.
        if not re.fullmatch(r"[\d,]*", options.get("port", "")):
            raise ValueError("not a list of ports")
        text = start + rest
    url = sql.make_url(text)
    if "," in url.query.get("host", hosts):
        options["target_session_attrs"] = "primary"
    return url.set(drivername="postgresql+psycopg", query=options | dict(url.query)), hosts


def _drop_if_read_only(connection: WatchedConnection | None, entry: sql.pool.ConnectionPoolEntry) -> None:
    """A session that began read-only stays so after the cause is gone."""
    reported = ("default_transaction_read_only", "in_hot_standby")
    if connection and not connection.closed and "on" in map(connection.info.parameter_status, reported):
        entry.invalidate()


def _reconnect_if_read_only(context: sql.engine.ExceptionContext) -> None:
    """Before PostgreSQL 14, only a write finds that out."""
    if isinstance(context.original_exception, psycopg.errors.ReadOnlySqlTransaction):
        context.is_disconnect = True
