"""Deleting tables and uploaded records, with all that belongs to them."""

import time
from collections.abc import Sequence

import sqlalchemy as sql

from spieltisch.storage.backend import Access, Backend
from spieltisch.storage.schema import reviews, tables, uploads
from spieltisch.tables.timing import DAY, LIVE, MOST_DAYS, NO_STAND_INS

# So many go in one transaction, which keeps a running server's steps waiting only briefly.
AT_ONCE = 20
KINDS = (tables, uploads)


def _has(connection: sql.Connection, kind: sql.Table) -> bool:
    """The first schema has no uploads and no reviews."""
    return sql.inspect(connection).has_table(kind.name)


def _changed_at(connection: sql.Connection, kind: sql.Table) -> sql.ColumnElement[float]:
    """Nor does it have `changed_at`, which its migration takes from `waiting_since`."""
    return kind.c.changed_at if _has(connection, uploads) else kind.c.waiting_since


def older(connection: sql.Connection, kind: sql.Table, before: float) -> sql.ColumnElement[bool]:
    """A slow game begins to age only when the time for its move is up, which without stand-ins is never."""
    changed_at = _changed_at(connection, kind)
    if all(column["name"] != "timing" for column in sql.inspect(connection).get_columns(kind.name)):
        return changed_at < before
    # An invitation to a game without a limit waits as long as the slowest with one.
    time_is_up = changed_at + sql.func.coalesce(tables.c.days, MOST_DAYS) * DAY < before
    limited = (tables.c.timing != NO_STAND_INS) | (tables.c.status == "waiting")
    return (changed_at < before) & (
        (tables.c.timing == LIVE) | (tables.c.status == "over") | (limited & time_is_up)
    )


def remove(database: Backend, connection: sql.Connection, kind: sql.Table, ids: Sequence[str]) -> None:
    has_reviews = _has(connection, reviews)
    for one in ids:
        connection.execute(kind.delete().filter_by(id=one))
        if has_reviews:
            connection.execute(reviews.delete().filter_by(subject=one))
    database.notify(connection, dict.fromkeys(ids))


def kind_of(database: Backend, some_id: str) -> sql.Table | None:
    with database.transaction(Access.snapshot) as connection:
        kinds = (kind for kind in KINDS if _has(connection, kind))
        return next(
            (kind for kind in kinds if connection.scalar(sql.select(kind.c.id).filter_by(id=some_id))), None
        )


def old(database: Backend, kind: sql.Table, before: float) -> list[str]:
    with database.transaction(Access.one_read) as connection:
        if not _has(connection, kind):
            return []
        query = sql.select(kind.c.id).where(older(connection, kind, before))
        return list(connection.scalars(query.order_by(kind.c.id)))


def days_ago(days: float) -> float:
    return time.time() - days * DAY


def delete(database: Backend, kind: sql.Table, ids: Sequence[str], before: float | None = None) -> int:
    """Returns how many were deleted. One that has changed since `before` after all is kept."""
    query = sql.select(kind.c.id).where(kind.c.id.in_(ids)).order_by(kind.c.id).with_for_update()
    with database.transaction(Access.write) as connection:
        if before is not None:
            query = query.where(older(connection, kind, before))
        found = list(connection.scalars(query))
        remove(database, connection, kind, found)
    return len(found)


def chunks(ids: Sequence[str]) -> list[Sequence[str]]:
    return [ids[start : start + AT_ONCE] for start in range(0, len(ids), AT_ONCE)]
