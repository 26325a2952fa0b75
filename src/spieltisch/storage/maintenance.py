"""The operator's commands. Each returns what it has to tell."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sql

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.storage import backup, delete, links, restore
from spieltisch.storage.backend import Access, Backend, Purpose
from spieltisch.storage.backup_file import ClubEntry, PlayerEntry, TableEntry, UploadEntry
from spieltisch.storage.clubs import members
from spieltisch.storage.database import default_url, open_database
from spieltisch.storage.errors import StorageError
from spieltisch.storage.players import accounts
from spieltisch.storage.restore import OnExisting
from spieltisch.storage.store import Store
from spieltisch.tables.errors import no_such_table
from spieltisch.tables.keys import is_id
from spieltisch.text.words import Words


@contextlib.contextmanager
def _opened(url: str | None, purpose: Purpose) -> Iterator[Backend]:
    with (
        contextlib.closing(open_database(url or default_url(), purpose)) as database,
        database.detailed_errors(),
    ):
        yield database
        if purpose is not Purpose.read:
            database.scrub()


def _amount(words: Words, tables: int, uploads: int, players: int = 0, clubs: int = 0) -> str:
    amounts = [words.say_n("{n} table", "{n} tables", tables)]
    if uploads:
        amounts.append(words.say_n("{n} uploaded record", "{n} uploaded records", uploads))
    if players:
        amounts.append(words.say_n("{n} player", "{n} players", players))
    if clubs:
        amounts.append(words.say_n("{n} club", "{n} clubs", clubs))
    return words.listing(amounts)


def back_up(url: str | None, path: Path, replace: bool, words: Words) -> str:
    with _opened(url, Purpose.read) as database:
        counts = backup.back_up(database, path, replace)
    amount = _amount(words, counts[TableEntry], counts[UploadEntry], counts[PlayerEntry], counts[ClubEntry])
    return words.say("Copied from {name} to {path}: {amount}.", name=database.name, path=path, amount=amount)


def restore_backup(url: str | None, path: Path, existing: OnExisting, words: Words) -> str:
    ids = restore.table_ids(path)
    with _opened(url, Purpose.create) as database:
        database.migrate()
        if existing is OnExisting.refuse:
            restore.check_absent(database, ids)
        try:
            counts = restore.restore(database, path, existing)
        except StorageError as error:
            phrase = Phrase(
                "{failure} Some tables may have been restored. {flag} does the rest.",
                failure=error.detailed(database.name),
                flag="--replace" if existing is OnExisting.replace else "--only-missing",
            )
            raise InputError(phrase) from error
    amount = _amount(words, counts[TableEntry], counts[UploadEntry], counts[PlayerEntry], counts[ClubEntry])
    told = words.say("Restored to {name}: {amount}.", name=database.name, amount=amount)
    if kept := len(ids) - counts[TableEntry]:
        told += " " + words.say("There already, and left alone: {amount}.", amount=_amount(words, kept, 0))
    return told


def reset_link(url: str | None, address: str, player: str, public_url: str, words: Words) -> str:
    parts = re.match(
        r"(?:(?:(https?://[^?#]+)|[^?#]*)/(?:tables|review)/)?([0-9a-f]{1,32})(?:$|[/?#])", address.strip()
    )
    if not parts:
        raise no_such_table()
    # A `Store` would make a new database where the URL is mistyped.
    with _opened(url, Purpose.read) as database, database.transaction(Access.snapshot) as connection:
        database.check_initialised(connection)
    with contextlib.closing(Store(url or default_url())) as store, store.database.detailed_errors():
        table = store.load(parts[2])
        seat = links.seat_named(table, player, words)
        secret = links.reset_link(store, table.id, seat)
    told = words.say(
        "Give this link only to {name}. The seat's old links and devices are signed out.",
        name=table.names(words)[seat],
    )
    return f"{told}\n{parts[1] or public_url.rstrip('/')}/tables/{table.id}/return#{secret}"


def delete_data(url: str | None, wanted: str | float, dry_run: bool, words: Words) -> str:
    """One table or upload by its id or link, or all that have not changed for so many days.

    An old database is not migrated, since the copy made for that would keep what is to be deleted.
    """
    with _opened(url, Purpose.read if dry_run else Purpose.change) as database:
        with database.transaction(Access.snapshot) as connection:
            database.check_initialised(connection)
        if isinstance(wanted, str) and (club_id := members.named(database, wanted)):
            return _delete_club(database, club_id, dry_run, words)
        if isinstance(wanted, str):
            before, found = None, _named(database, wanted)
        else:
            before = delete.days_ago(wanted)
            found = [delete.old(database, kind, before) for kind in delete.KINDS]
        if dry_run:
            idle = 0 if before is None else accounts.count_idle(database, before)
            amount = _amount(words, len(found[0]), len(found[1]), idle)
            summary = words.say("This would delete {amount}.", amount=amount)
            return "\n".join([*found[0], *found[1], summary])
        counts = [_delete(database, kind, ids, before) for kind, ids in zip(delete.KINDS, found, strict=True)]
        counts.append(0 if before is None else accounts.delete_idle(database, before))
    return words.say("Deleted: {amount}.", amount=_amount(words, *counts))


def _delete_club(database: Backend, club_id: str, dry_run: bool, words: Words) -> str:
    amount = words.say_n("{n} club", "{n} clubs", 1)
    if dry_run:
        return club_id + "\n" + words.say("This would delete {amount}.", amount=amount)
    members.delete(database, club_id)
    return words.say("Deleted: {amount}.", amount=amount)


def _delete(database: Backend, kind: sql.Table, ids: list[str], before: float | None) -> int:
    count = 0
    for some in delete.chunks(ids):
        with database.throttled():
            count += delete.delete(database, kind, some, before)
    return count


def _named(database: Backend, link: str) -> list[list[str]]:
    # An invitation's or private link's secret is left out of the message too.
    link = link.strip().partition("#")[0]
    for part in reversed(link.partition("?")[0].lower().split("/")):
        if is_id(part) and (kind := delete.kind_of(database, part)) is not None:
            return [[part] if kind is one else [] for one in delete.KINDS]
    phrase = Phrase("{name} has no table or uploaded record {id}.", name=database.name, id=quoted(link))
    raise InputError(phrase)
