"""Copying a database as it is at one moment, while servers go on using it."""

import contextlib
import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from pydantic import ValidationError

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.files import written_whole
from spieltisch.storage import backup_file, schema
from spieltisch.storage.backend import Access, Backend
from spieltisch.storage.backup_file import (
    FIRST_FORMAT,
    FORMAT,
    BackupEntry,
    ClubEntry,
    PlayerEntry,
    PushKeyEntry,
    TableEntry,
    UploadEntry,
)

PAGE = 50
# It holds every hidden card and all the chat.
OWNER_ONLY = 0o600


def back_up(database: Backend, path: Path, replace: bool) -> Counter[type[BackupEntry]]:
    """The database is left as it is, so an old one can be copied before its first migration."""
    _check_apart(database, path)
    counts: Counter[type[BackupEntry]] = Counter()

    def counted(entry: BackupEntry) -> BackupEntry:
        counts[type(entry)] += 1
        return entry

    with database.transaction(Access.snapshot) as connection, contextlib.ExitStack() as stack:
        database.check_initialised(connection)
        file = stack.enter_context(written_whole(path, OWNER_ONLY, replace=replace))
        out = stack.enter_context(gzip.GzipFile("", "wb", 6, file)) if path.suffix == ".gz" else file
        has_players = sql.inspect(connection).has_table(schema.players.name)
        entries = map(counted, _everything(connection, has_players))
        for line in backup_file.lines(entries, FORMAT if has_players else FIRST_FORMAT):
            out.write(line)
    return counts


def _check_apart(database: Backend, path: Path) -> None:
    # Whatever keeps the file from being looked at also keeps it from being written, which says why.
    with contextlib.suppress(OSError):
        if path.is_file() and str(path.resolve()).removesuffix("-wal").removesuffix("-shm") == database.name:
            raise InputError(Phrase("{path} is the database itself.", path=path))


def _everything(connection: sql.Connection, has_players: bool) -> Iterator[BackupEntry]:
    has_uploads = sql.inspect(connection).has_table(schema.uploads.name)
    if has_players:
        yield from _players(connection)
    for page in _pages(connection, schema.tables, PAGE):
        ids = [row["id"] for row in page]
        steps, notes, keys = (
            _parts(connection, part, ids) for part in (schema.steps, schema.notes, schema.keys)
        )
        reviews = _parts(connection, schema.reviews, ids) if has_uploads else {}
        listed = _parts(connection, schema.player_tables, ids) if has_players else {}
        for row, one in zip(page, ids, strict=True):
            yield _entry(
                TableEntry,
                {"changed_at": row["waiting_since"]}
                | row
                | ({"players": listed[one]} if one in listed else {}),
                steps=[step for _, step in steps[one]],
                notes=[note[1:] for note in notes[one]],
                keys=keys[one],
                reviews=dict(reviews.get(one, ())),
            )
    if has_uploads:
        for [row] in _pages(connection, schema.uploads, 1):
            del row["size"]
            yield _entry(
                UploadEntry, row, reviews=dict(_parts(connection, schema.reviews, [row["id"]])[row["id"]])
            )
    if sql.inspect(connection).has_table(schema.clubs.name):
        for [row] in _pages(connection, schema.clubs, 1):
            members, games = (
                _parts(connection, part, [row["id"]])[row["id"]]
                for part in (schema.club_members, schema.club_games)
            )
            yield _entry(ClubEntry, row, members=members, games=games)


def _players(connection: sql.Connection) -> Iterator[BackupEntry]:
    """Notifications that wait to be sent are left out, since a restore would send them again."""
    has_push = sql.inspect(connection).has_table(schema.push_key.name)
    for [row] in _pages(connection, schema.push_key, 1) if has_push else ():
        yield _entry(PushKeyEntry, row)
    for page in _pages(connection, schema.players, PAGE):
        devices = _parts(connection, schema.devices, [row["id"] for row in page])
        ids = [device[0] for own in devices.values() for device in own]
        found = _parts(connection, schema.subscriptions, ids) if has_push else {}
        for row in page:
            own = devices[row["id"]]
            subscriptions = [(device[0], *one) for device in own for one in found.get(device[0], ())]
            yield _entry(PlayerEntry, row, devices=own, subscriptions=subscriptions)


def _entry(kind: type[BackupEntry], row: dict[str, Any], **parts: Any) -> BackupEntry:
    try:
        return kind(**row, **parts)
    except ValidationError:
        phrase = Phrase(
            "{id} is too damaged to be copied. spieltisch delete removes it.", id=quoted(row["id"])
        )
        raise InputError(phrase) from None


def _stored(connection: sql.Connection, kind: sql.Table) -> list[sql.Column[Any]]:
    """The columns that this database's version has."""
    names = {column["name"] for column in sql.inspect(connection).get_columns(kind.name)}
    return [column for column in kind.c if column.name in names]


def _pages(connection: sql.Connection, kind: sql.Table, size: int) -> Iterator[list[dict[str, Any]]]:
    as_text = [column.name for column in kind.c if isinstance(column.type, sql.JSON)]
    columns = [
        sql.cast(c, sql.Text).label(c.name) if c.name in as_text else c for c in _stored(connection, kind)
    ]
    query, last = sql.select(*columns).order_by(kind.c.id).limit(size), ""
    while rows := connection.execute(query.where(kind.c.id > last)).mappings().all():
        yield [dict(row) | {name: _parsed(row[name]) for name in as_text} for row in rows]
        last = rows[-1]["id"]


def _parsed(text: str | None) -> Any:
    """A table whose JSON is damaged is set aside, and is kept in the backup as well as it can be."""
    try:
        return json.loads(text or "null")
    except ValueError:
        return text


def _parts(connection: sql.Connection, part: sql.Table, ids: Sequence[str]) -> dict[str, list[Any]]:
    """The rows of each of these owners, without the first column, which names the owner."""
    found = defaultdict(list)
    for row in connection.execute(
        sql.select(*_stored(connection, part)).where(part.c[0].in_(ids)).order_by(*part.primary_key)
    ).all():
        found[row[0]].append(row[1:])
    return found
