import os
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import pytest
import sqlalchemy
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from spieltisch.storage import schema, uploads
from spieltisch.storage.backend import Access
from spieltisch.storage.database import default_url, open_database
from spieltisch.storage.store import ConflictError, Store
from spieltisch.tables import orders, playing
from spieltisch.tables.errors import Code, TableError
from tests.live.registries import GAME, chat_of, contents, first_step, sql, store_at, stored, table_of
from tests.playing import random_state
from tests.running import run_apart
from tests.storage.databases import from_fixture, prepared

pytestmark = pytest.mark.usefixtures("fast_registry")


def changed(table, text):
    return table, replace(playing.chat(table, 0, text), revision=table.revision + 1)


def test_the_migrations_make_the_schema_that_the_code_uses(database_url):
    with store_at(database_url) as store, store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    scripts = ScriptDirectory(Path(schema.__file__).with_name("migrations")).walk_revisions()
    assert [script.revision for script in scripts] == list(reversed(schema.VERSIONS))


def test_a_commit_waits_for_the_disk(sqlite_url, postgresql_url):
    assert sql(sqlite_url, "PRAGMA synchronous") == [(2,)]
    assert sql(sqlite_url, "PRAGMA fullfsync") == [(1,)]
    hasty = f"{postgresql_url}?options=-csynchronous_commit%3Doff"
    assert sql(hasty, "SHOW synchronous_commit") == [("off",)]
    with store_at(hasty) as store, store.database.transaction(Access.write) as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"


def test_a_database_of_the_first_release_opens_whole(sqlite_url):
    table = stored(from_fixture(sqlite_url, 1), "1" * 24)
    assert (table.version, table.outcome.reason, table.seats_of("first secret")) == (31, "resigned", [0])
    assert (chat_of(table), table.seats[0].name) == (["Schön"], "Zoë")
    assert (table.hints, table.practice, table.steps_at(30)) == (False, False, 30)
    assert sql(sqlite_url, "SELECT changed_at FROM tables") == [(table.waiting_since,)]


def test_a_database_of_the_second_release_opens_whole(sqlite_url):
    with store_at(from_fixture(sqlite_url, 2)) as store:
        table = store.load("2" * 24)
        assert (table.hints, table.practice, table.seats_of("second secret")) == (True, True, [0])
        assert [note.kind for note in table.notes] == ["chat", "took-back"]
        assert (table.steps_at(table.cut - 1), table.steps_at(table.version)) == (
            None,
            table.state.step_count,
        )
        [(upload_id,)] = sql(sqlite_url, "SELECT id FROM uploads")
        assert '"detonator"' in uploads.load_upload(store.database, upload_id)
        assert uploads.load_review(store.database, upload_id, "0") == "a review"


@pytest.mark.parametrize("begun", [False, True])
def test_processes_that_start_at_once_migrate_one_after_the_other(database_url, begun):
    if begun:
        database = open_database(database_url)
        with database.transaction(Access.migration) as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "spieltisch.storage:migrations")
            command.upgrade(config, "1")
        database.close()
    together = threading.Barrier(4)

    def start(_):
        together.wait()
        Store(database_url).close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(start, range(4)))
    assert sql(database_url, "SELECT * FROM alembic_version") == [(schema.VERSIONS[-1],)]


def test_a_migration_that_fails_leaves_the_database_as_it_was(sqlite_url, tmp_path):
    with sqlite3.connect(from_fixture(sqlite_url, 1).removeprefix("sqlite:///")) as database:
        database.execute("CREATE TABLE presence (in_the_way)")
        before = list(database.iterdump())
        with pytest.raises(TableError, match="presence already exists"):
            Store(sqlite_url)
        assert list(database.iterdump()) == before
    assert not list(tmp_path.glob("*before-migration*"))


def test_a_database_from_a_newer_version_is_left_alone(database_url):
    sql(database_url, "UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(TableError, match="newer Spieltisch"):
        Store(database_url)


def test_a_table_comes_back_from_the_database_as_it_was(database_url):
    table, _ = prepared(random_state(GAME, 1, 21), ["human", "easy"], ["Zoë 🂡"])
    table = playing.chat(
        orders.set_forced_steps(replace(table, hints=True), 0, True), 0, "100%s \0 \ud800 'x'"
    )
    with store_at(database_url) as store:
        store.save((None, table))
    assert contents(stored(database_url, table.id)) | {"last_choice": None} == contents(table)


def test_changes_share_a_commit_and_each_fails_alone(database_url):
    tables = [table_of() for _ in range(4)]
    with store_at(database_url) as store:
        store.save(*((None, table) for table in tables))
        store.save(changed(tables[1], "elsewhere"))
        sql(database_url, f"INSERT INTO notes VALUES ('{tables[2].id}', 0, 0, 'chat', 0, 'in the way')")
        results = store.save_each([[changed(table, "here")] for table in tables])
        assert [type(result).__name__ for result in results] == [
            "NoneType",
            "ConflictError",
            "StorageError",
            "NoneType",
        ]
        chats = [chat_of(store.load(table.id)) for table in tables]
        assert chats == [["here"], ["elsewhere"], ["in the way"], ["here"]]
        assert store.load(tables[2].id).revision == 0


def test_a_commit_takes_a_table_once_and_no_more_statements_for_more_steps(database_url):
    tables, statements = [table_of().with_digest("player:1", [0]) for _ in range(20)], []
    steps = [[(table, replace(first_step(table), revision=1))] for table in tables]
    with store_at(database_url) as store:
        store.save(*((None, table) for table in tables))
        sqlalchemy.event.listen(store.engine, "after_cursor_execute", lambda *_: statements.append(1))
        *results, again = store.save_each([*steps, steps[0]])
        assert (any(results), bool(again), len(statements) < 9) == (False, True, True)
        assert all(contents(store.load(new.id)) == contents(new) for [(_, new)] in steps)


def test_an_overtaken_change_lays_no_table(database_url):
    table, second = table_of(), table_of()
    with store_at(database_url) as store:
        store.save((None, table), changed(table, "elsewhere"))
        with pytest.raises(ConflictError):
            store.save(changed(table, "here"), (None, second))
        assert store.read_heads([second.id, table.id]) == [None, (1, frozenset())]


def test_only_what_is_new_is_read(database_url):
    table = playing.chat(table_of(), 0, "early")
    later = replace(playing.chat(first_step(table), 0, "late"), revision=1)
    with store_at(database_url) as store:
        store.save((None, table), (table, later))
        news = store.read(table.id, table)
    assert (news.steps, chat_of(news)) == (later.state.steps_since(table.state.step_count), ["late"])


def test_uploads_and_reviews_are_kept_and_one_too_many_is_refused(database_url):
    with store_at(database_url) as store:
        database = store.database
        first, second = (uploads.save_upload(database, text * 40, 100) for text in "ab")
        for subject, text in ((first, "draft"), (first, "é \ud800"), ("f" * 32, "orphan")):
            uploads.save_review(database, subject, "0", text, ())
        with pytest.raises(TableError, match="no room"):
            uploads.save_upload(database, "c" * 40, 100)
        assert uploads.save_upload(database, "a" * 40, 10) == first
        assert [uploads.load_upload(database, one) for one in (first, second)] == ["a" * 40, "b" * 40]
        assert uploads.load_review(database, first, "0") == "é \\ud800"
        for missing in ("f" * 32, "\0"):
            with pytest.raises(TableError) as caught:
                uploads.load_upload(database, missing)
            assert caught.value.code is Code.not_found
    assert sql(database_url, "SELECT subject FROM reviews") == [(first,)]


def test_a_review_of_steps_that_a_table_no_longer_has_is_not_stored(database_url):
    table = table_of()
    with store_at(database_url) as store:
        store.save((None, table))
        for name, reviewed in (("stale", first_step(table)), ("fresh", table)):
            uploads.save_review(store.database, table.id, name, "text", reviewed.state.steps)
    assert sql(database_url, "SELECT name FROM reviews") == [("fresh",)]


def test_the_usual_forms_of_a_url_are_taken(postgresql_url, monkeypatch):
    rest = postgresql_url.partition("://")[2]
    for scheme in ("postgres", "postgresql", "postgresql+psycopg", "postgresql+psycopg2"):
        monkeypatch.setenv("SPIELTISCH_DATABASE", f"{scheme}://{rest}")
        assert sql(default_url(), "SELECT count(*) FROM tables") == [(0,)]


@pytest.mark.parametrize(
    "place",
    [
        "{folder}/none:{port},127.0.0.1:{port}/postgres",
        "127.0.0.1:{port},127.0.0.1:{port}/postgres?target_session_attrs=read-write",
        "{folder}:{port}/postgres",
        ":{port}/postgres?host={folder}",
        "/postgres?host={folder}&port={port}",
        "/postgres?host=127.0.0.1:{port}&host=127.0.0.1:{port}",
    ],
)
def test_several_hosts_and_socket_folders_are_taken(postgres, postgresql_url, place):
    place = place.replace("{folder}/", "{folder}%2F").format(
        folder=quote(str(postgres.folder), ""), port=postgres.port
    )
    with store_at(f"postgresql://tester:{postgres.password}@{place}") as store:
        store.check()
        assert postgres.password not in store.database.name


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://tester:hunter2@127.0.0.1:{port}/postgres",
        "postgresql://tester@127.0.0.1:{port}/postgres?password=hunter2",
        "postgresql://tester@127.0.0.1:{port}/postgres?pasword=hunter2",
        "postgresql://tester:x@hunter2@127.0.0.1:{port}/postgres",
        "postgresql://tester:hunter2/postgres",
        "postgresql://tester:hunter2,x/postgres",
        "postgresql://tester:hunter2%/postgres",
        "postgresql://tester:hunter2@127.0.0.1:{port},127.0.0.1:{port}/postgres",
        "postgresql:/tester:hunter2@127.0.0.1:{port}/postgres",
        "mysql://tester:hunter2@127.0.0.1:{port}/postgres",
        "host=127.0.0.1 port={port} password=hunter2",
    ],
)
def test_no_message_shows_a_password(postgres, url):
    with pytest.raises(TableError, match="cannot be used") as caught:
        Store(url.format(port=postgres.port))
    assert "hunter2" not in str(caught.value)


def test_without_its_extra_postgresql_is_refused_with_the_remedy(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['psycopg'] = None")
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    result = run_apart("delete", "1", "--database=postgresql:///none", PYTHONPATH=path)
    assert (result.returncode, b'".[postgresql]"' in result.stderr) == (2, True)
