"""A row for each of a club's tables, written with the table's change. Its page replays no game."""

import time
from collections.abc import Iterable
from typing import Any

import sqlalchemy as sql

from spieltisch.storage.schema import club_games, tables
from spieltisch.tables.clubs.games import ClubGame, ClubSeat, club_game
from spieltisch.tables.table import Table
from spieltisch.tables.timing import Timing

row = club_games.c
COLUMNS = ("table_id", "round", "status", "changed_at")
HAS_TABLE = sql.exists().where(tables.c.id == row.table_id)
WAITING, PLAYING, OVER = (row.status == status for status in ("waiting", "playing", "over"))


def _values(game: ClubGame) -> dict[str, Any]:
    summary = game._asdict()
    return {name: summary.pop(name) for name in COLUMNS} | {"summary": summary}


def add(connection: sql.Connection, new: Iterable[Table], round_number: int | None) -> None:
    now = time.time()
    rows = [_values(club_game(table, now, round_number)) | {"club_id": table.club} for table in new]
    connection.execute(club_games.insert(), rows)


def write(connection: sql.Connection, old: Table | None, new: Table) -> None:
    """In the transaction that stores the change."""
    if new.club and old and (old.status, old.people) != (new.status, new.people):
        values = _values(club_game(new, time.time()))
        del values["round"]
        connection.execute(club_games.update().filter_by(table_id=values.pop("table_id")).values(values))


def select(club_id: str, *conditions: sql.ColumnElement[bool]) -> sql.Select[Any]:
    """A table that was deleted before its end is no game of the club's."""
    columns = (*(row[name] for name in COLUMNS), row.summary)
    return sql.select(*columns).where(row.club_id == club_id, OVER | HAS_TABLE, *conditions)


def newest_first(query: sql.Select[Any]) -> sql.Select[Any]:
    return query.order_by(row.changed_at.desc(), row.table_id)


def read(connection: sql.Connection, query: sql.Select[Any]) -> list[ClubGame]:
    return [_game(found) for found in connection.execute(query).all()]


def _game(found: Any) -> ClubGame:
    table_id, round_number, status, changed_at, summary = found
    typed = {"timing": Timing(*summary["timing"]), "seats": [ClubSeat(*seat) for seat in summary["seats"]]}
    return ClubGame(table_id, round_number, status, changed_at, **summary | typed)


def with_tables(connection: sql.Connection, games: Iterable[ClubGame]) -> set[str]:
    """The ids of those whose tables are still kept."""
    ids = [game.table_id for game in games]
    return set(connection.scalars(sql.select(tables.c.id).where(tables.c.id.in_(ids))))


def forget_deleted(connection: sql.Connection, club_id: str) -> None:
    connection.execute(club_games.delete().where(row.club_id == club_id, WAITING | PLAYING, ~HAS_TABLE))
