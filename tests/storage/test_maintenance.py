import gzip
import json
import os
import signal
import sqlite3
import time
from dataclasses import replace
from pathlib import Path

import pytest

from spieltisch import cli
from spieltisch.storage import backup, delete, restore, schema, uploads
from spieltisch.storage.errors import Fault, StorageError
from spieltisch.tables.errors import Code, TableError
from tests.live.registries import (
    chat_of,
    contents,
    first_step,
    in_loop,
    refusal,
    registry_at,
    saying,
    sql,
    store_at,
    stored,
    table_of,
    until,
)
from tests.running import complaint, run
from tests.storage.databases import from_fixture

pytestmark = pytest.mark.usefixtures("fast_registry")


def told(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def everything(url):
    with store_at(url) as store, store.engine.connect() as connection:
        parts = schema.metadata.tables.values()
        return {
            part.name: connection.execute(part.select().order_by(*part.primary_key)).all() for part in parts
        }


def filled(url, count):
    tables = [saying(f"Grüße\\ {n}")(table_of().with_keys("secret", [0])) for n in range(count)]
    with store_at(url) as store:
        store.save(*((None, table) for table in tables))
        uploads.save_review(store.database, tables[0].id, "0", "well played", tables[0].state.steps)
    return tables


@pytest.fixture
def copy(sqlite_url, tmp_path):
    """The backup of three tables."""
    filled(sqlite_url, 3)
    told("backup", "--output", tmp_path / "copy", "--database", sqlite_url)
    return tmp_path / "copy"


def test_a_backup_goes_from_sqlite_to_postgresql_and_back(
    sqlite_url, postgres, postgresql_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(backup, "PAGE", 2)
    monkeypatch.setattr(restore, "ROWS_AT_ONCE", 100)
    filled(from_fixture(sqlite_url, 2), 4)
    there, back, home = tmp_path / "there.gz", tmp_path / "back", f"sqlite:///{tmp_path}/again.sqlite"
    said = told("backup", "--output", there, "--database", sqlite_url)
    said += told("restore", there, "--database", postgresql_url)
    monkeypatch.setenv("SPIELTISCH_DATABASE", postgresql_url)
    said += told("backup", "--output", back) + told("restore", back, "--database", home)
    assert everything(sqlite_url) == everything(postgresql_url) == everything(home)
    assert gzip.decompress(there.read_bytes()) == back.read_bytes()
    assert (said.count("5 tables and 1 uploaded record."), postgres.password in said) == (4, False)
    assert os.name != "posix" or back.stat().st_mode & 0o077 == 0


def test_an_old_database_is_copied_without_being_migrated(sqlite_url, tmp_path):
    told("backup", "--output", tmp_path / "copy", "--database", from_fixture(sqlite_url, 1))
    with sqlite3.connect(tmp_path / "tables.sqlite") as database:
        assert database.execute("SELECT * FROM alembic_version").fetchall() == [("1",)]
    heading, table, _ = map(json.loads, (tmp_path / "copy").read_bytes().splitlines())
    # So the old version can restore it.
    assert (heading, "players" in table, len(table["keys"][0])) == ({"spieltisch-backup": 1}, False, 2)
    told("restore", tmp_path / "copy")
    assert everything(f"sqlite:///{tmp_path}/home/tables.sqlite") == everything(sqlite_url)


def test_a_backup_of_the_first_format_is_restored_whole(sqlite_url, tmp_path):
    told("restore", Path(__file__).with_name("backup-1.jsonl"), "--database", sqlite_url)
    assert everything(sqlite_url) == everything(from_fixture(f"sqlite:///{tmp_path}/fixture", 2))


def test_a_backup_shows_one_moment_though_play_goes_on(database_url, tmp_path, monkeypatch):
    [table], parts = filled(database_url, 1), backup._parts
    before, changes = everything(database_url), [(table, replace(first_step(table), revision=1))]

    def meanwhile(*arguments):
        with store_at(database_url) as store:
            while changes:
                store.save(changes.pop())
        return parts(*arguments)

    monkeypatch.setattr(backup, "_parts", meanwhile)
    told("backup", "--output", tmp_path / "copy", "--database", database_url)
    told("restore", tmp_path / "copy", "--database", f"sqlite:///{tmp_path}/restored")
    assert everything(f"sqlite:///{tmp_path}/restored") == before != everything(database_url)


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
def test_a_backup_that_is_stopped_leaves_no_partial_file(sqlite_url, tmp_path, monkeypatch, stop):
    filled(sqlite_url, 1)
    monkeypatch.setattr(backup, "_parts", lambda *_: signal.raise_signal(getattr(signal, stop)))
    monkeypatch.setattr(
        "sys.argv", ["spieltisch", "backup", f"--output={tmp_path}/copy", f"--database={sqlite_url}"]
    )
    with pytest.raises(SystemExit) as ended:
        cli.main()
    assert ended.value.code
    assert [path.name for path in tmp_path.iterdir()] == ["tables.sqlite"]


def test_a_table_that_is_set_aside_is_copied_too(sqlite_url, copy):
    sql(sqlite_url, "UPDATE tables SET seats = '{', game = 'not installed'")
    assert "3 tables" in told("backup", "--output", copy, "--replace", "--database", sqlite_url)
    assert "3 tables" in told("restore", copy)


def test_a_backup_overwrites_nothing_unasked_and_makes_no_database(sqlite_url, copy, tmp_path):
    before, database = copy.read_bytes(), ("--database", sqlite_url)
    assert "--replace" in complaint("backup", "--output", copy, *database)
    assert "itself" in complaint("backup", "--output", tmp_path / "tables.sqlite", "--replace", *database)
    assert "Cannot write" in complaint("backup", "--output", tmp_path / "no" / "folder", *database)
    assert "no such file" in complaint(
        "backup", "--output", copy, "--replace", "--database", f"{sqlite_url}x"
    )
    assert (copy.read_bytes(), {path.name for path in tmp_path.iterdir()}) == (
        before,
        {"copy", "tables.sqlite"},
    )


def test_a_database_that_is_not_ours_is_left_empty(postgres, postgresql_url, tmp_path):
    for command in (("backup", "--output", tmp_path / "copy"), ("delete", "--older-than", 1)):
        assert "no Spieltisch server has used it" in complaint(*command, "--database", postgresql_url)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "not a backup"),
        (lambda data: b'{"format": 1, "game": "twilight", "steps": []}', "not a backup"),
        (lambda data: b"SQLite format 3\0", "is a database"),
        (lambda data: data.replace(b'backup": 2', b'backup": 3'), "newer Spieltisch"),
        (lambda data: data[:-200], "breaks off"),
        (lambda data: b"".join(data.splitlines(True)[:-1]), "breaks off"),
        (lambda data: gzip.compress(data)[:-30], "breaks off"),
        (lambda data: gzip.compress(data)[:-8] + bytes(8), "checksum"),
        (lambda data: data.replace(b"well", b"ill"), "checksum"),
        (lambda data: data + data, "checksum"),
        (lambda data: data.replace(b'"steps":', b'"stops":', 1), "line 2"),
    ],
)
def test_nothing_is_restored_from_a_damaged_file(copy, tmp_path, damage, message):
    copy.write_bytes(damage(copy.read_bytes()))
    assert message in complaint("restore", copy)
    assert not (tmp_path / "home").exists()


def test_a_backup_that_went_through_windows_is_read(copy):
    copy.write_bytes(b"\xef\xbb\xbf" + copy.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert "3 tables" in told("restore", copy)


def test_an_interrupted_restore_says_how_to_finish_it(copy, sqlite_url, tmp_path, monkeypatch):
    put, chances = restore._insert, iter([True, False])

    def until_full(*arguments):
        if not next(chances, True):
            raise StorageError(Fault.full)
        return put(*arguments)

    monkeypatch.setattr(restore, "ROWS_AT_ONCE", 1)
    monkeypatch.setattr(restore, "_insert", until_full)
    assert "full. Some tables may have been restored. --only-missing" in complaint("restore", copy)
    assert "2 tables. There already, and left alone: 1 table." in told("restore", copy, "--only-missing")
    assert everything(f"sqlite:///{tmp_path}/home/tables.sqlite") == everything(sqlite_url)


@in_loop
async def test_a_running_game_is_set_back_only_when_asked_and_its_version_still_rises(database_url, tmp_path):
    async with registry_at(database_url) as registry:
        room, options = (
            await registry.create_table(table_of()),
            (tmp_path / "copy", "--database", database_url),
        )
        copied = room.table
        told("backup", "--output", *options)
        later = await room.change(lambda table: saying("later")(first_step(table)))
        assert "already has 1 of" in complaint("restore", *options)
        assert "not both" in complaint("restore", *options, "--only-missing", "--replace")
        told("restore", *options, "--only-missing")
        assert contents(stored(database_url, later.id)) == contents(later)
        told("restore", *options, "--replace")
        with room.watched([]):
            await until(lambda: room.table.version > later.version)
        assert (room.table.state.steps, chat_of(room.table)) == (copied.state.steps, [])
        assert room.table.steps_at(later.version) is None
        assert contents(await room.change(first_step)) == contents(stored(database_url, later.id))


@in_loop
async def test_a_deleted_table_vanishes_from_a_running_server(database_url):
    watched, unwatched, other = filled(database_url, 3)
    async with registry_at(database_url) as registry:
        room, _ = await registry.room(watched.id), await registry.room(unwatched.id)
        with room.watched([0]):
            for link in (f"http://127.0.0.1/tables/{watched.id}/join#secret", unwatched.id):
                assert told("delete", link, "--database", database_url) == "Deleted: 1 table.\n"
            assert (await refusal(registry.room(unwatched.id))).code is Code.not_found
            await until(lambda: room.closed)
            with pytest.raises(TableError, match="no such table"):
                room.check_open()
        assert (await refusal(room.change(first_step))).code is Code.not_found
    assert {row[0] for rows in everything(database_url).values() for row in rows} == {other.id}


def aged(url):
    """One old table and one old upload, beside a table that was as old until someone spoke."""
    old, revived = filled(url, 2)
    with store_at(url) as store:
        upload_id = uploads.save_upload(store.database, "{}", 100)
        for kind in ("tables", "uploads"):
            sql(url, f"UPDATE {kind} SET changed_at = {time.time() - 31 * delete.DAY}")
        store.save((revived, replace(saying("still here")(revived), revision=1)))
    return old.id, upload_id, revived.id


def test_old_tables_are_deleted_by_their_last_change(database_url):
    (old, upload_id, revived), command = (
        aged(database_url),
        ("delete", "--database", database_url, "--older-than"),
    )
    assert told(*command, 30, "--dry-run").split("\n")[:2] == [old, upload_id]
    assert told(*command, 32) == "Deleted: 0 tables.\n"
    assert told(*command, 30) == "Deleted: 1 table and 1 uploaded record.\n"
    with store_at(database_url) as store:
        assert delete.delete(store.database, schema.tables, [revived], delete.days_ago(30)) == 0
    assert {row[0] for rows in everything(database_url).values() for row in rows} == {revived}


@in_loop
async def test_a_server_deletes_old_tables_only_if_told_to(database_url):
    old, _, revived = aged(database_url)
    async with registry_at(database_url) as registry:
        await registry.room(old)
    async with registry_at(database_url, keep_days=30):
        await until(lambda: not sql(database_url, "SELECT id FROM uploads"))
    assert sql(database_url, "SELECT id FROM tables") == [(revived,)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Name one table"),
        (("abc", "--older-than", 1), "Name one table"),
        (("--older-than", 0), "above 0"),
        (("--older-than", "nan"), "above 0"),
        (("abc#secret",), "no table or uploaded record 'abc'."),
    ],
)
def test_delete_refuses_what_is_unclear(sqlite_url, arguments, message):
    filled(sqlite_url, 1)
    assert message in complaint("delete", *arguments, "--database", sqlite_url)
