"""A row for each player at each table, written with the table's change. Lists are read from it."""

import json
import re
import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import sqlalchemy as sql

from spieltisch.core.errors import Phrase
from spieltisch.core.outcome import Outcome
from spieltisch.core.record import Takeover
from spieltisch.storage import rows
from spieltisch.storage.backend import Access, Backend
from spieltisch.storage.bulk import Bulk, Row
from spieltisch.storage.players import ratings
from spieltisch.storage.schema import player_tables, tables
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.summary import ListedTable, Listing, Summary, Urgency, summaries
from spieltisch.tables.table import Table

# In place of an urgency: the table's keys were changed without replaying it, so its summary is missing.
PENDING = 9
# Likewise: the player has lost their seat. The row stays unlisted, so that their name there can be erased.
GONE = 8

row = player_tables.c
ORDER = (row.urgency, row.moved_at, row.table_id)
SEATED = row.urgency != GONE
CURSOR = re.compile(r"([0-7])_(\d{1,12}(?:\.\d{1,20})?)_([0-9a-f]{1,32})", re.ASCII)
# As text, so that one damaged table does not fail the whole page.
SEATS = sql.cast(tables.c.seats, sql.Text).label("seats")
SELECT_LISTED = sql.select(
    *ORDER, row.summary, tables.c.game, tables.c.status, tables.c.practice, SEATS
).join_from(player_tables, tables)
SELECT_PAGE = (
    SELECT_LISTED.where(
        row.player_id == sql.bindparam("player"),
        row.hidden == sql.bindparam("hidden"),
        sql.tuple_(*ORDER) < sql.tuple_(*(sql.bindparam(column.name, type_=column.type) for column in ORDER)),
    )
    .order_by(*(column.desc() for column in ORDER))
    .limit(sql.bindparam("most"))
)

UPSERT = Bulk(
    (row.table_id, row.player_id, row.hidden, row.urgency, row.moved_at, row.summary),
    f"""INSERT INTO player_tables ({{names}}) SELECT * FROM given WHERE 1 = 1
    ON CONFLICT (table_id, player_id) DO UPDATE SET urgency = excluded.urgency, summary = excluded.summary,
    hidden = player_tables.hidden AND player_tables.urgency <> {GONE},
    moved_at = CASE WHEN excluded.moved_at > player_tables.moved_at THEN excluded.moved_at
    ELSE player_tables.moved_at END""",
)


def write(database: Backend, connection: sql.Connection, changes: Sequence[rows.Change]) -> None:
    """In the transaction that stores them."""
    found: dict[str, list[Row]] = {}
    for old, new in changes:
        if not old or (old.version, old.seats, old.keys) != (new.version, new.seats, new.keys):
            found[new.id] = _rows(new, time.time() if _ends(old, new) else new.waiting_since)
    database.execute(connection, UPSERT, [one for of_table in found.values() for one in of_table])
    for old, new in changes:
        if _ends(old, new):
            ratings.write(connection, new)
        if old and old.players is not new.players and old.players.keys() - new.players.keys():
            _drop_others(connection, new)


def _ends(old: Table | None, new: Table) -> bool:
    return new.outcome is not None and old is not None and not old.outcome


def _rows(table: Table, moved_at: float) -> list[Row]:
    return [
        (table.id, player, False, int(summary.urgency), moved_at, _to_json(summary))
        for player, summary in summaries(table).items()
    ]


def _drop_others(connection: sql.Connection, table: Table) -> None:
    others = (row.table_id == table.id) & row.player_id.not_in(list(table.players))
    connection.execute(player_tables.update().where(others).values(urgency=GONE))


@lru_cache(maxsize=256)
def _to_json(summary: Summary) -> str:
    return json.dumps({name: value for name, value in summary._asdict().items() if name != "urgency"})


def _from_json(urgency: int, stored: dict[str, Any]) -> Summary:
    summary = Summary(Urgency(urgency), **stored)
    ended = stored["outcome"]
    outcome = Outcome(tuple(ended[0]), ended[1], tuple(ended[2])) if ended else None
    stand_ins = tuple(Takeover(*fields) for fields in stored["stand_ins"])
    return summary._replace(
        own=tuple(summary.own), opponents=tuple(summary.opponents), outcome=outcome, stand_ins=stand_ins
    )


def mark_pending(database: Backend, connection: sql.Connection, pairs: Sequence[tuple[str, str]]) -> None:
    """For each player's id and table's id."""
    database.execute(
        connection, UPSERT, [(table, player, False, PENDING, 0.0, None) for player, table in pairs]
    )


def pending(database: Backend, player_id: str) -> list[str]:
    query = sql.select(row.table_id).filter_by(player_id=player_id, urgency=PENDING)
    with database.transaction(Access.one_read) as connection:
        # Naming both values lets the index be used.
        return list(connection.scalars(query.where(row.hidden.in_([False, True]))))


def complete(database: Backend, table: Table) -> None:
    """Makes its pending rows, unless it has changed since it was read."""
    query = sql.select(tables.c.revision).filter_by(id=table.id).with_for_update()
    with database.transaction(Access.write) as connection:
        if connection.scalar(query) == table.revision:
            database.execute(connection, UPSERT, _rows(table, table.waiting_since))
            _drop_others(connection, table)


def page(database: Backend, player_id: str, after: str, most: int, hidden: bool) -> Listing:
    """It reads just these rows of the index, however many there are. Pending ones are left out."""
    start = CURSOR.fullmatch(after)
    if after and not start:
        raise TableError(Code.bad_request, Phrase("This link is damaged. Check that it is complete."))
    place = (int(start[1]), float(start[2]), start[3]) if start else (GONE - 1, 0.0, "")
    asked = {column.name: value for column, value in zip(ORDER, place, strict=True)}
    with database.transaction(Access.one_read) as connection:
        asked |= {"player": player_id, "hidden": hidden, "most": most + 1}
        found = connection.execute(SELECT_PAGE, asked).all()
    shown = found[:most]
    cursor = f"{shown[-1].urgency}_{shown[-1].moved_at!r}_{shown[-1].table_id}" if found[most:] else None
    return Listing([table for entry in shown if (table := _listed(entry))], cursor)


def one(connection: sql.Connection, player_id: str, table_id: str) -> ListedTable | None:
    query = SELECT_LISTED.where(row.player_id == player_id, row.table_id == table_id, row.urgency < GONE)
    entry = connection.execute(query).first()
    return _listed(entry) if entry else None


def _listed(entry: Any) -> ListedTable | None:
    try:
        seats = [rows.seat_from_json(**seat) for seat in json.loads(entry.seats)]
    except (ValueError, TypeError):
        return None
    summary = _from_json(entry.urgency, entry.summary)
    return ListedTable(
        entry.table_id, entry.game, entry.status, seats, entry.practice, entry.moved_at, summary
    )


def finished(
    database: Backend, player_id: str, most: int
) -> tuple[list[ListedTable], dict[tuple[str, int], str]]:
    """The latest, hidden ones too, and the other players' ids by table and seat."""
    over = (row.player_id == player_id) & row.hidden.in_([False, True]) & (row.urgency == int(Urgency.OVER))
    latest = SELECT_LISTED.where(over).order_by(row.moved_at.desc()).limit(most)
    other, ids = player_tables.alias().c, latest.with_only_columns(row.table_id).correlate(None)
    others = sql.select(other.table_id, other.player_id, other.summary).where(
        other.table_id.in_(ids), other.player_id != player_id, other.summary.is_not(None)
    )
    with database.transaction(Access.snapshot) as connection:
        found = connection.execute(latest).all()
        # Whoever has the seat now comes last, and so counts.
        sitters = connection.execute(others.order_by(other.urgency.desc())).all()
    players = {(table_id, seat): player for table_id, player, summary in sitters for seat in summary["own"]}
    return [table for entry in found if (table := _listed(entry))], players


def seats_ever(database: Backend, player_id: str) -> dict[str, list[int]]:
    """By table, the oldest first. It has those too that the player has left or resigned."""
    query = sql.select(row.table_id, row.summary).filter_by(player_id=player_id).order_by(row.moved_at)
    with database.transaction(Access.one_read) as connection:
        found = connection.execute(query).all()
    return {table_id: summary["own"] if summary else [] for table_id, summary in found}


def longest_awaited(database: Backend, player_id: str, besides: str) -> str | None:
    query = sql.select(row.table_id).filter_by(
        player_id=player_id, hidden=False, urgency=int(Urgency.AWAITED)
    )
    with database.transaction(Access.one_read) as connection:
        found: str | None = connection.scalar(query.where(row.table_id != besides).order_by(*ORDER).limit(1))
    return found


def lists(database: Backend, player_id: str, table_id: str) -> bool:
    query = sql.select(row.table_id).filter_by(player_id=player_id, table_id=table_id).where(SEATED)
    with database.transaction(Access.one_read) as connection:
        return connection.scalar(query) is not None


def has_hidden(database: Backend, player_id: str) -> bool:
    query = sql.select(row.table_id).filter_by(player_id=player_id, hidden=True).where(SEATED).limit(1)
    with database.transaction(Access.one_read) as connection:
        return connection.scalar(query) is not None


def set_hidden(database: Backend, player_id: str, table_id: str, hidden: bool) -> None:
    with database.transaction(Access.write) as connection:
        connection.execute(
            player_tables.update().filter_by(player_id=player_id, table_id=table_id).values(hidden=hidden)
        )


def count(database: Backend, player_id: str) -> int:
    query = (
        sql.select(sql.func.count()).select_from(player_tables).filter_by(player_id=player_id).where(SEATED)
    )
    with database.transaction(Access.one_read) as connection:
        return connection.scalar(query) or 0
