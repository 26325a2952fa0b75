"""In each case: a clear message, an unhealthy server, nothing acknowledged, and play going on afterwards."""

import asyncio
import contextlib
import os
import shutil
import signal
import sqlite3
import threading
from pathlib import Path

import pytest
import sqlalchemy

from spieltisch.live.registry import open_registry
from spieltisch.storage import async_store, sqlite
from spieltisch.storage.errors import Fault
from spieltisch.storage.store import Store
from spieltisch.tables.errors import Code, TableError
from spieltisch.text.words import Words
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

pytestmark = pytest.mark.usefixtures("fast_registry")

OUR_SESSIONS = "pg_stat_activity WHERE application_name = 'spieltisch'"


@pytest.fixture
def file(sqlite_url):
    return Path(sqlite_url.removeprefix("sqlite:///"))


async def fails(registry, room, fault, change=first_step):
    before = room.table
    with room.listening() as listener:
        error = await refusal(room.change(change))
    assert (error.code, error.fault, room.table, listener.heard) == (
        Code.storage_failed,
        fault,
        before,
        False,
    )
    assert (await refusal(registry.check())).fault is fault
    assert Words("de").phrase(error.phrase).startswith("Die Datenbank")


async def goes_on(registry, table, url):
    room = await registry.room(table.id)
    assert contents(room.table) == contents(table)
    after = await room.change(first_step)
    await registry.check()
    assert contents(stored(url, table.id)) == contents(after)


@in_loop
async def test_a_full_disk(sqlite_url, caplog):
    pages = [1]
    store = Store(sqlite_url)
    sqlalchemy.event.listen(
        store.engine, "begin", lambda line: line.exec_driver_sql(f"PRAGMA max_page_count={pages[0]}")
    )
    async with open_registry(store, 1) as registry:
        room = await registry.create_table(table_of())
        for _ in range(2):
            await fails(registry, room, Fault.full, lambda table: table.with_note("chat", 0, "x" * 100_000))
        assert caplog.text.count("its disk is full") == 1
        pages[0] = 10_000
        await goes_on(registry, room.table, sqlite_url)


@in_loop
async def test_a_locked_sqlite_file_can_still_be_read(sqlite_url, file, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 0.05)
    async with registry_at(sqlite_url) as registry:
        room = await registry.create_table(table_of())
        with contextlib.closing(sqlite3.connect(file)) as other:
            other.execute("BEGIN EXCLUSIVE")
            await fails(registry, room, Fault.locked)
            assert await registry.room(room.table.id) is room
        await goes_on(registry, room.table, sqlite_url)


@in_loop
async def test_a_locked_table_in_postgresql_holds_up_no_other(postgres, postgresql_url):
    async with registry_at(postgresql_url) as registry:
        locked, free = await registry.create_table(table_of()), await registry.create_table(table_of())
        with postgres.connect() as other, other.transaction():
            other.execute("SELECT * FROM tables WHERE id = %s FOR UPDATE", [locked.table.id])
            waiting = asyncio.create_task(refusal(locked.change(first_step)))
            await asyncio.sleep(0.05)
            await free.change(first_step)
            assert not waiting.done()
            assert (await waiting).fault is Fault.locked
        await goes_on(registry, locked.table, postgresql_url)


@in_loop
async def test_a_locked_table_holds_up_none_that_would_share_its_commit(postgres, postgresql_url):
    async with registry_at(postgresql_url) as registry:
        first, locked, free = [await registry.create_table(table_of()) for _ in range(3)]
        with postgres.connect() as other, other.transaction():
            other.execute("SELECT * FROM tables WHERE id = %s FOR UPDATE", [locked.table.id])
            changes = [asyncio.create_task(room.change(first_step)) for room in (first, locked, free)]
            await asyncio.gather(changes[0], changes[2])
            assert not changes[1].done()
        assert contents(await changes[1]) == contents(stored(postgresql_url, locked.table.id))


@pytest.mark.parametrize("loss", ["moved", "deleted", "deleted with its log"])
@in_loop
async def test_a_lost_sqlite_file(sqlite_url, file, tmp_path, loss):
    async with registry_at(sqlite_url) as registry:
        room = await registry.create_table(table_of())
        table = await room.change(saying("only in the log so far"))
        if loss == "moved":
            file.rename(tmp_path / "moved")
        else:
            for part in tmp_path.glob("tables.sqlite*" if "log" in loss else "tables.sqlite"):
                part.unlink()
        await fails(registry, room, Fault.gone)
        assert not file.exists()
        [copy] = tmp_path.glob("moved" if loss == "moved" else "tables-rescued-*.sqlite")
        copy.rename(file)
        await goes_on(registry, table, sqlite_url)


@in_loop
async def test_a_step_is_not_acknowledged_if_the_file_goes_while_it_is_written(sqlite_url, file):
    store = Store(sqlite_url)
    async with open_registry(store, 1) as registry:
        room = await registry.create_table(table_of())
        sqlalchemy.event.listen(
            store.engine,
            "after_cursor_execute",
            lambda _, __, text, *more: "INTO steps" in text and file.unlink(),
        )
        await fails(registry, room, Fault.gone)


@in_loop
async def test_losing_only_the_log_loses_nothing(sqlite_url, file):
    async with registry_at(sqlite_url) as registry:
        room = await registry.create_table(table_of())
        Path(f"{file}-wal").unlink()
        await goes_on(registry, room.table, sqlite_url)


@in_loop
async def test_a_file_replaced_by_an_older_copy_is_served_and_the_newer_one_rescued(
    sqlite_url, file, tmp_path
):
    async with registry_at(sqlite_url) as registry:
        room = await registry.create_table(table_of())
        older = room.table
        sql(sqlite_url, f"VACUUM INTO '{tmp_path}/older'")
        newer = await room.change(saying("after the copy"))
        (tmp_path / "older").replace(file)
        await goes_on(registry, older, sqlite_url)
    [copy] = tmp_path.glob("tables-rescued-*.sqlite")
    assert contents(stored(f"sqlite:///{copy}", newer.id)) == contents(newer)
    assert sql(sqlite_url, "PRAGMA integrity_check") == [("ok",)]


def overwrite(file, content):
    with file.open("r+b") as opened:
        opened.write(content)
        opened.truncate()


@pytest.mark.parametrize("loses_log", [False, True])
@in_loop
async def test_an_sqlite_file_that_is_overwritten(sqlite_url, file, loses_log):
    async with registry_at(sqlite_url) as registry:
        room = await registry.create_table(table_of())
        sound = file.read_bytes()
        overwrite(file, rubbish := b"rubbish " * 5000)
        # `cp` empties the file first, and a connection that opens at that moment deletes the log.
        if loses_log:
            Path(f"{file}-wal").unlink(missing_ok=True)
        await fails(registry, room, Fault.damaged)
        assert file.read_bytes() == rubbish
        overwrite(file, sound)
        await goes_on(registry, room.table, sqlite_url)


@in_loop
async def test_a_damaged_page_is_found_by_the_first_read_of_it(sqlite_url, file):
    with store_at(sqlite_url) as store:
        store.save((None, table := table_of()))
    [(page,)] = sql(sqlite_url, "SELECT rootpage FROM sqlite_master WHERE name = 'steps'")
    sound = shutil.copy(file, f"{file}.sound")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(b"\xff" * 4096)
    async with registry_at(sqlite_url) as registry:
        assert (await refusal(registry.room(table.id))).fault is Fault.damaged
        assert (await refusal(registry.check())).fault is Fault.damaged
        Path(sound).replace(file)
        await goes_on(registry, table, sqlite_url)


@pytest.mark.parametrize(
    ("name", "cause"), [("rubbish", "not a database"), (".", "unable to open"), ("no/folder", "no such file")]
)
def test_a_file_that_cannot_be_opened_is_named_and_left_alone(tmp_path, name, cause):
    (tmp_path / "rubbish").write_text("rubbish " * 500)
    with pytest.raises(TableError, match=f"{tmp_path}.* cannot be used.*{cause}"):
        Store(f"sqlite:///{tmp_path}/{name}")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["rubbish " * 500]


@in_loop
async def test_a_database_that_a_newer_server_has_migrated_is_written_no_more(database_url):
    async with registry_at(database_url) as registry:
        room = await registry.create_table(table_of())
        with store_at(database_url) as newer, newer.engine.connect() as connection:
            [version] = connection.exec_driver_sql("SELECT * FROM alembic_version").one()
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'future'")
            await until(lambda: registry.counters.storage_failures)
            await fails(registry, room, Fault.newer)
            connection.exec_driver_sql(f"UPDATE alembic_version SET version_num = '{version}'")
        await registry.check()
        await goes_on(registry, room.table, database_url)


@in_loop
async def test_postgresql_crashes_and_comes_back(postgres, postgresql_url, caplog):
    async with registry_at(postgresql_url) as registry:
        room = await registry.create_table(table_of())
        await room.change(saying("before"))
        postgres.stop()
        try:
            await fails(registry, room, Fault.unreachable)
            assert (await refusal(registry.room(room.table.id))).fault is Fault.unreachable
        finally:
            postgres.start()
        await goes_on(registry, room.table, postgresql_url)
    assert f"tester@127.0.0.1:{postgres.port}" in caplog.text
    assert postgres.password not in caplog.text


@pytest.mark.parametrize("tried", [True, False])
@in_loop
async def test_postgresql_is_written_again_as_soon_as_it_is_no_longer_read_only(
    postgres, postgresql_url, tried
):
    async with registry_at(postgresql_url) as registry:
        room = await registry.create_table(table_of())
        with postgres.connect() as admin:
            admin.execute("ALTER DATABASE postgres SET default_transaction_read_only = on")
            try:
                admin.execute(f"SELECT pg_terminate_backend(pid, 60000) FROM {OUR_SESSIONS}")
                assert await registry.room(room.table.id) is room
                if tried:
                    await fails(registry, room, Fault.unwritable)
            finally:
                admin.execute("ALTER DATABASE postgres RESET default_transaction_read_only")
        await goes_on(registry, room.table, postgresql_url)


@in_loop
async def test_sessions_that_hang_hold_up_neither_play_nor_the_shutdown(
    postgres, postgresql_url, monkeypatch
):
    monkeypatch.setattr(async_store, "ANSWER_SECONDS", 1)
    monkeypatch.setattr(async_store, "CLOSING_ANSWER_SECONDS", 0.3)

    def resume(pid):
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGCONT)

    def freeze(stack):
        with postgres.connect() as admin:
            pids = admin.execute(f"SELECT pid FROM {OUR_SESSIONS}").fetchall()
        assert pids
        for (pid,) in pids:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGSTOP)
                stack.callback(resume, pid)

    with contextlib.ExitStack() as frozen:
        async with registry_at(postgresql_url) as registry:
            room = await registry.create_table(table_of())
            await registry.check()
            freeze(frozen)
            await goes_on(registry, room.table, postgresql_url)
            freeze(frozen)


@in_loop
async def test_a_server_whose_tables_cannot_be_read_is_not_healthy(sqlite_url, monkeypatch):
    store, thaw = Store(sqlite_url), threading.Event()
    monkeypatch.setattr(store, "read_heads", lambda ids: thaw.wait(60) and [None] * len(ids))
    monkeypatch.setattr(async_store, "TIMEOUT_SECONDS", 0.2)
    async with open_registry(store, 1) as registry:
        error = await refusal(registry.check())
        thaw.set()
    assert error.fault is Fault.silent


@contextlib.asynccontextmanager
async def line_that_loses_an_answer(port):
    """A relay to PostgreSQL. It breaks off once, in place of the answer to a commit that wrote a note."""
    losses = [b"COMMIT"]

    async def relay(reader, writer):
        answers, questions = await asyncio.open_connection("127.0.0.1", port)
        wrote = False

        async def ask():
            nonlocal wrote
            while data := await reader.read(65536):
                wrote |= b"INSERT INTO notes" in data
                questions.write(data)
            questions.close()

        asking = asyncio.create_task(ask())
        with contextlib.closing(writer), contextlib.closing(questions):
            while data := await answers.read(65536):
                if wrote and losses and losses[0] in data:
                    losses.clear()
                    break
                writer.write(data)
        asking.cancel()

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1]


@in_loop
async def test_a_commit_whose_answer_was_lost_is_neither_acknowledged_nor_doubled(postgres, postgresql_url):
    async with line_that_loses_an_answer(postgres.port) as port:
        store = await asyncio.to_thread(Store, postgresql_url.replace(f":{postgres.port}/", f":{port}/"))
        async with open_registry(store, 1) as registry:
            room = await registry.create_table(table_of())
            with room.watched([]):
                assert (await refusal(room.change(saying("once")))).fault is Fault.unreachable
                await until(lambda: chat_of(room.table))
            assert chat_of(await room.change(saying("next"))) == ["once", "next"]


@in_loop
async def test_a_database_that_hangs_is_given_up_on_and_its_late_commit_is_found(sqlite_url, monkeypatch):
    store, thaw = Store(sqlite_url), threading.Event()
    async with open_registry(store, 1) as registry:
        room = await registry.create_table(table_of())
        save_each = store.save_each
        with monkeypatch.context() as patch:
            patch.setattr(async_store, "TIMEOUT_SECONDS", 0.1)
            patch.setattr(store, "save_each", lambda saves: thaw.wait(60) and save_each(saves))
            await fails(registry, room, Fault.silent, saying("late"))
            assert (await refusal(room.change(saying("withdrawn")))).fault is Fault.silent
        thaw.set()
        assert chat_of(await room.change(saying("next"))) == ["late", "next"]
