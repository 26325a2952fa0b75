"""Putting a backup into a database, which servers may be using."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from pathlib import Path
from typing import Any

import sqlalchemy as sql

from spieltisch.core.errors import InputError, Phrase
from spieltisch.storage import backup_file, delete, schema
from spieltisch.storage.backend import Access, Backend
from spieltisch.storage.backup_file import (
    BackupEntry,
    ClubEntry,
    PlayerEntry,
    PushKeyEntry,
    TableEntry,
    UploadEntry,
)
from spieltisch.tables.keys import Key

# A transaction takes about so many rows, which keeps a running server's steps waiting only briefly.
ROWS_AT_ONCE = 2000


class OnExisting(Enum):
    """What to do about a table that the database has already."""

    refuse = auto()
    keep = auto()
    replace = auto()


def table_ids(path: Path) -> list[str]:
    """It reads to the end, so that nothing is restored from a damaged file."""
    return [entry.id for entry in backup_file.entries(path) if isinstance(entry, TableEntry)]


def check_absent(database: Backend, ids: list[str]) -> None:
    count = sql.select(sql.func.count()).select_from(schema.tables)
    with database.transaction(Access.snapshot) as connection:
        there = sum(
            connection.scalar(count.where(schema.tables.c.id.in_(some))) or 0 for some in delete.chunks(ids)
        )
    if there:
        phrase = Phrase(
            "Nothing was restored, since the database already has {there} of the backup's tables. "
            "--only-missing keeps those as they are, and --replace sets them back.",
            there=there,
        )
        raise InputError(phrase)


def restore(database: Backend, path: Path, existing: OnExisting) -> Counter[type[BackupEntry]]:
    """Each table is restored whole or not at all. Returns how many were."""
    counts: Counter[type[BackupEntry]] = Counter()
    for portion in _chunks(backup_file.entries(path)):
        with database.throttled(), database.transaction(Access.write) as connection:
            counts.update(type(entry) for entry in portion if _insert(database, connection, entry, existing))
    return counts


def _chunks(entries: Iterable[BackupEntry]) -> Iterator[list[BackupEntry]]:
    portion: list[BackupEntry] = []
    rows = 0
    for entry in entries:
        portion.append(entry)
        rows += ROWS_AT_ONCE // 10 if isinstance(entry, UploadEntry) else 20
        rows += len(entry.steps) + len(entry.notes) if isinstance(entry, TableEntry) else 0
        rows += len(entry.members) + len(entry.games) if isinstance(entry, ClubEntry) else 0
        if rows >= ROWS_AT_ONCE:
            yield portion
            portion, rows = [], 0
    if portion:
        yield portion


def _insert(database: Backend, connection: sql.Connection, entry: BackupEntry, existing: OnExisting) -> bool:
    if isinstance(entry, PlayerEntry):
        return _insert_player(database, connection, entry)
    if isinstance(entry, PushKeyEntry):
        upsert = database.insert(schema.push_key).values(entry.model_dump())
        connection.execute(upsert.on_conflict_do_update(index_elements=["id"], set_=entry.model_dump()))
        return True
    if isinstance(entry, ClubEntry):
        return _insert_club(database, connection, entry, existing)
    kind = schema.tables if isinstance(entry, TableEntry) else schema.uploads
    if connection.scalar(sql.select(kind.c.id).filter_by(id=entry.id).with_for_update()):
        if existing is not OnExisting.replace:
            return False
        if isinstance(entry, TableEntry):
            entry = _as_undo(connection, entry)
        delete.remove(database, connection, kind, [entry.id])
    for part, rows in _rows(entry).items():
        if rows:
            connection.execute(part.insert(), [dict(zip(part.c.keys(), row, strict=True)) for row in rows])
    return True


def _insert_player(database: Backend, connection: sql.Connection, entry: PlayerEntry) -> bool:
    """One who is there is never set back, since that would bring back a replaced link and its devices."""
    if connection.scalar(sql.select(schema.players.c.id).filter_by(id=entry.id)):
        return False
    connection.execute(schema.players.insert(), entry.model_dump(exclude={"devices", "subscriptions"}))
    for device in entry.devices:
        # It may have become another player's since.
        connection.execute(
            database.insert(schema.devices).values((entry.id, *device)).on_conflict_do_nothing()
        )
    own = set(connection.scalars(sql.select(schema.devices.c.id).filter_by(player_id=entry.id)))
    for subscription in entry.subscriptions:
        if subscription[0] in own:
            connection.execute(schema.subscriptions.insert().values(subscription))
    return True


def _insert_club(
    database: Backend, connection: sql.Connection, entry: ClubEntry, existing: OnExisting
) -> bool:
    """Only the games of one that is there are set back, so no replaced link or removed member returns."""
    there = connection.scalar(sql.select(schema.clubs.c.id).filter_by(id=entry.id).with_for_update())
    if not there:
        connection.execute(schema.clubs.insert(), entry.model_dump(exclude={"members", "games"}))
        for member, player, *others in entry.members:
            known = sql.select(schema.players.c.id).filter_by(id=player).scalar_subquery()
            connection.execute(schema.club_members.insert().values((entry.id, member, known, *others)))
    games = schema.club_games
    if rows := [dict(zip(games.c.keys(), (entry.id, *game), strict=True)) for game in entry.games]:
        if existing is OnExisting.replace:
            connection.execute(games.delete().where(games.c.table_id == sql.bindparam("table_id")), rows)
        connection.execute(database.insert(games).on_conflict_do_nothing(), rows)
    return not there


def _as_undo(connection: sql.Connection, entry: TableEntry) -> TableEntry:
    """Like a move taken back: the version still rises, and clients know to start afresh."""
    tables, steps = schema.tables, schema.steps
    revision, skipped = connection.execute(
        sql.select(tables.c.revision, tables.c.skipped).filter_by(id=entry.id)
    ).one()
    count = connection.scalar(sql.select(sql.func.count()).select_from(steps).filter_by(table_id=entry.id))
    # One for the ending that it may have, and one to rise.
    cut = max(entry.version, skipped + count + 2)
    changed = {
        "revision": max(revision, entry.revision) + 1,
        "cut": cut,
        "skipped": entry.skipped + cut - entry.version,
    }
    return entry.model_copy(update=changed)


def _rows(entry: TableEntry | UploadEntry) -> dict[sql.Table, list[tuple[Any, ...]]]:
    """In the order of the columns."""
    reviews = [(entry.id, *review) for review in entry.reviews.items()]
    if not isinstance(entry, TableEntry):
        upload = (entry.id, entry.changed_at, len(entry.record.encode()), entry.record)
        return {schema.uploads: [upload], schema.reviews: reviews}
    return {
        schema.tables: [tuple(getattr(entry, column.name) for column in schema.tables.c)],
        schema.steps: [(entry.id, number, step) for number, step in enumerate(entry.steps)],
        schema.notes: [(entry.id, number, *note) for number, note in enumerate(entry.notes)],
        schema.keys: [(entry.id, *Key(*key)) for key in entry.keys],
        schema.player_tables: [(entry.id, *listed) for listed in entry.players],
        schema.reviews: reviews,
    }
