"""What the database's files hold, who can read them, and what is never done to them."""

import contextlib
import os
import random
import shutil
import sqlite3
from dataclasses import replace

import pytest
from alembic import command
from alembic.config import Config

from spieltisch.storage import schema
from spieltisch.storage.backend import Access
from spieltisch.storage.database import open_database
from tests.live.registries import (
    chat_of,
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


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def is_private(path):
    return os.name != "posix" or path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
@pytest.mark.parametrize("table", ["recipes", "alembic_version"])
def test_no_command_changes_another_programs_file(sqlite_url, tmp_path, mode, table):
    backup = tmp_path / "backup"
    run("backup", "--output", backup, "--database", from_fixture(sqlite_url, 2))
    with contextlib.closing(sqlite3.connect(tmp_path / "theirs")) as database:
        database.executescript(
            f"PRAGMA journal_mode={mode}; CREATE TABLE {table} AS SELECT '1' AS version_num"
        )
    before, permissions = files_in(tmp_path), (tmp_path / "theirs").stat().st_mode
    for arguments in (
        ("backup", "--output", tmp_path / "copy"),
        ("restore", backup),
        ("delete", "--older-than", 1),
        ("serve", "--no-browser", "--port=0"),
    ):
        assert "another program" in complaint(*arguments, f"--database=sqlite:///{tmp_path}/theirs")
    assert (files_in(tmp_path), (tmp_path / "theirs").stat().st_mode) == (before, permissions)


def test_a_dry_run_and_a_backup_change_no_byte_and_delete_does_not_migrate(sqlite_url, tmp_path):
    database, file = ("--database", from_fixture(sqlite_url, 1)), tmp_path / "tables.sqlite"
    before = file.read_bytes()
    for wanted in (["1" * 24], ["--older-than", 1]):
        assert run("delete", *wanted, "--dry-run", *database).stdout.startswith("1" * 24)
    assert run("backup", "--output", tmp_path / "copy", *database).exit_code == 0
    assert file.read_bytes() == before
    assert run("delete", "--older-than", 1, *database).stdout == "Deleted: 1 table.\n"
    assert set(files_in(tmp_path)) == {"copy", "tables.sqlite"}


def test_sqlite_is_copied_once_before_its_migration(sqlite_url, tmp_path, caplog):
    with contextlib.closing(sqlite3.connect(from_fixture(sqlite_url, 1).removeprefix("sqlite:///"))) as old:
        before = list(old.iterdump())
    for _ in range(2):
        assert sql(sqlite_url, "SELECT * FROM alembic_version") == [(schema.VERSIONS[-1],)]
    [copy] = tmp_path.glob("tables-before-migration-*")
    assert is_private(copy) and str(copy) in caplog.text
    with contextlib.closing(sqlite3.connect(copy)) as kept:
        assert list(kept.iterdump()) == before


def test_postgresql_is_backed_up_before_its_migration_or_not_migrated(
    postgres, postgresql_url, sqlite_url, tmp_path
):
    with contextlib.closing(open_database(postgresql_url)) as old, old.transaction(Access.migration) as line:
        config = Config(attributes={"connection": line})
        config.set_main_option("script_location", "spieltisch.storage:migrations")
        command.upgrade(config, "1")
        line.exec_driver_sql("INSERT INTO tables VALUES ('abc', 1, 'x', '{}', 0, 'over', '[]', 'fast', 0, 0)")
    (tmp_path / "home").write_text("in the way")
    assert "Cannot write" in complaint("serve", "--no-browser", "--port=0", "--database", postgresql_url)
    with postgres.connect() as connection:
        assert connection.execute("SELECT * FROM alembic_version").fetchall() == [("1",)]
    (tmp_path / "home").unlink()
    assert sql(postgresql_url, "SELECT id FROM tables") == [("abc",)]
    [copy] = (tmp_path / "home").iterdir()
    assert is_private(copy)
    run("restore", copy, "--database", sqlite_url)
    assert sql(sqlite_url, "SELECT id FROM tables") == [("abc",)]


@pytest.mark.parametrize("emptied", [False, True])
def test_a_log_without_its_file_is_kept_and_brings_the_games_back(sqlite_url, tmp_path, emptied):
    killed, table = tmp_path / "killed", saying("only in the log")(table_of())
    killed.mkdir()
    with store_at(sqlite_url) as store:
        store.save((None, table))
        shutil.copy(tmp_path / "tables.sqlite", killed / "aside")
        shutil.copy(tmp_path / "tables.sqlite-wal", killed)
    if emptied:
        (killed / "tables.sqlite").touch()
    url = f"sqlite:///{killed}/tables.sqlite"
    complaint("backup", "--output", tmp_path / "copy", "--database", url)
    assert sql(url, "SELECT id FROM tables") == []
    [log] = killed.glob("tables-orphaned-*-wal")
    log.rename(killed / "aside-wal")
    assert chat_of(stored(f"sqlite:///{killed}/aside", table.id)) == ["only in the log"]


@pytest.mark.parametrize("existing", [False, True])
@in_loop
async def test_only_the_owner_can_read_any_of_the_files(sqlite_url, tmp_path, existing):
    if existing:
        from_fixture(sqlite_url, 2)
        (tmp_path / "tables-rescued-earlier.sqlite").touch()
        for path in tmp_path.iterdir():
            path.chmod(0o644)
    async with registry_at(sqlite_url) as registry:
        await registry.create_table(table_of())
        assert (tmp_path / "tables.sqlite-wal").exists()
        assert all(map(is_private, tmp_path.iterdir()))
        (tmp_path / "tables.sqlite").unlink()
        await refusal(registry.check())
    assert len(list(tmp_path.glob("tables-rescued-2*"))) == 1
    assert all(map(is_private, tmp_path.iterdir()))


def test_deleted_chat_is_in_no_file_though_a_server_has_them_open(sqlite_url, tmp_path):
    """The tables' lines share pages, which SQLite rearranges at each deletion."""
    rng, tables = random.Random(1), [table_of() for _ in range(12)]
    with store_at(sqlite_url) as store:
        store.save(*((None, table) for table in tables))
        changes = []
        for _ in range(600):
            old = tables[number := rng.randrange(len(tables))]
            said = saying(f"secret-{number}-" + "x" * rng.randrange(200))(old)
            tables[number] = replace(said, revision=old.revision + 1)
            changes.append((old, tables[number]))
        store.save(*changes)
        for number, table in enumerate(tables):
            assert f"secret-{number}-".encode() in b"".join(files_in(tmp_path).values())
            assert run("delete", table.id, "--database", sqlite_url).exit_code == 0
            assert f"secret-{number}-".encode() not in b"".join(files_in(tmp_path).values()), number


def test_no_page_of_chat_keeps_what_lay_in_its_unused_space(sqlite_url, tmp_path):
    """That is where SQLite now and then leaves the copy of a row that it has moved."""
    gone, kept = (saying(text)(table_of()) for text in ("secret", "stays"))
    with store_at(sqlite_url) as store:
        store.save((None, gone), (None, kept))
    [(page,)] = sql(sqlite_url, "SELECT rootpage FROM sqlite_master WHERE name = 'notes'")
    with (tmp_path / "tables.sqlite").open("r+b") as file:
        file.seek((page - 1) * 4096 + 2000)
        file.write(b"secret")
    assert run("delete", gone.id, "--database", sqlite_url).exit_code == 0
    assert b"secret" not in (tmp_path / "tables.sqlite").read_bytes()
    assert chat_of(stored(sqlite_url, kept.id)) == ["stays"]


@in_loop
async def test_a_server_empties_the_log_by_itself(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.setattr("spieltisch.live.registry.CHECKPOINT_SECONDS", 0.02)
    async with registry_at(sqlite_url) as registry:
        room = await registry.create_table(table_of())
        await until(lambda: not (tmp_path / "tables.sqlite-wal").stat().st_size)
        shutil.copy(tmp_path / "tables.sqlite", tmp_path / "alone")
    assert stored(f"sqlite:///{tmp_path}/alone", room.table.id).state.steps == room.table.state.steps
