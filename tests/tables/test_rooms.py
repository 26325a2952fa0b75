import asyncio
import os
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import spieltisch
from spieltisch.tables import club as club_module
from spieltisch.tables import playing, room, schema, thinking
from spieltisch.tables.club import open_club
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.seating import new_table
from spieltisch.tables.store import Store
from tests.playing import random_state
from tests.tables.preparing import prepared

GAME = spieltisch.load("detonator", players=2)


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path}/tables.sqlite"


@pytest.fixture
def in_club(url):
    """Runs a coroutine function on an open club, in a thread, since Playwright may own this one's loop."""

    async def run(scenario):
        async with open_club(Store(url), workers=1) as club:
            await asyncio.wait_for(scenario(club), 120)

    with ThreadPoolExecutor(1) as thread:
        yield lambda scenario: thread.submit(asyncio.run, run(scenario)).result()


def table_of(*kinds):
    return new_table(GAME, kinds, [], "instant")


def first_step(table):
    return playing.take_step(table, [0, 1], table.version, table.actors_view.legal_steps()[0])


async def settled(room):
    while room.busy:
        await asyncio.sleep(0.01)
    return room.table


def sql(url, statement):
    with sqlite3.connect(url.removeprefix("sqlite:///")) as database:
        return database.execute(statement).fetchall()


def test_the_migrations_make_the_schema_that_the_code_uses(url):
    with Store(url).engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_a_database_of_the_first_release_opens_whole(url):
    with sqlite3.connect(url.removeprefix("sqlite:///")) as database:
        database.executescript((Path(__file__).parent / "database-1.sql").read_text("utf-8"))
    table = Store(url).load("1" * 24)
    assert (table.version, table.outcome.reason, table.seats_of("first secret")) == (31, "resigned", [0])
    assert ([note.text for note in table.notes], table.seats[0].name) == (["Schön"], "Zoë")


def test_a_database_from_a_newer_version_is_left_alone(url):
    Store(url)
    sql(url, "UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(TableError, match="newer Spieltisch"):
        Store(url)


def test_a_table_comes_back_from_the_database_as_it_was(url):
    table, _ = prepared(random_state(GAME, 1, 21), ["human", "easy"], ["Zoë"])
    table = playing.chat(playing.ask_less(table, 0, True), 0, "hello")
    Store(url).save((None, table))
    loaded = Store(url).load(table.id)
    assert (loaded.state.steps, list(loaded.notes)) == (table.state.steps, list(table.notes))
    assert replace(loaded, state=table.state, notes=table.notes) == table


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET step = 'deal 99'",
        "DELETE FROM steps WHERE number > 3",
        "UPDATE tables SET seats = '{'",
    ],
)
def test_a_table_that_no_longer_replays_is_set_aside_and_the_others_go_on(url, in_club, damage):
    broken = table_of("human", "human").with_keys("secret", [0])
    Store(url).save((None, broken))
    sql(url, damage)

    async def scenario(club):
        sound = await club.lay(table_of("human", "human").with_keys("secret", [0]))
        with pytest.raises(TableError) as caught:
            await club.room(broken.id)
        assert caught.value.code is Code.set_aside
        assert await club.tables_of("secret") == [sound.table]

    in_club(scenario)


def test_nobody_hears_of_a_step_that_could_not_be_stored(url, in_club):
    async def scenario(club):
        room = await club.lay(table_of("human", "human"))
        before, news = room.table, room.next_news()
        sql(url, "CREATE TRIGGER full BEFORE INSERT ON steps BEGIN SELECT RAISE(FAIL, 'disk is full'); END")
        with pytest.raises(TableError, match="disk is full"):
            await room.change(first_step)
        assert (room.table, news.is_set(), sql(url, "SELECT revision FROM tables")) == (before, False, [(0,)])
        sql(url, "DROP TRIGGER full")
        assert (await room.change(first_step)).version > before.version

    in_club(scenario)


def test_a_change_made_by_another_process_is_not_overwritten(url, in_club):
    async def scenario(club):
        room = await club.lay(table_of("human", "human"))
        Store(url).save((room.table, replace(playing.chat(room.table, 1, "elsewhere"), revision=1)))
        table = await room.change(lambda table: playing.chat(table, 0, "here"))
        assert [note.text for note in table.notes] == ["elsewhere", "here"]

    in_club(scenario)


@pytest.mark.parametrize("failing", ["Crashing", "Hanging", "Raising", "Cheating"])
def test_a_failing_bot_still_makes_a_legal_step_and_the_workers_recover(
    in_club, monkeypatch, caplog, failing
):
    if failing == "Hanging":
        monkeypatch.setattr(thinking, "GRACE_SECONDS", 0.2)

    async def scenario(club):
        room = await club.lay(table_of(f"tests.tables.odd_bots:{failing}", "human"))
        assert (await settled(room)).actor == 1
        assert failing in caplog.text
        assert await club.workers.run(os.getpid, seconds=60) != os.getpid()

    in_club(scenario)


def test_a_bots_answer_is_dropped_if_the_person_came_back_meanwhile(in_club):
    async def scenario(club):
        table = table_of("human", "human")
        room = await club.lay(replace(playing.let_bot_sit_in(table, [1], patience=0), pace="fast"))
        await asyncio.sleep(0)
        await room.change(lambda table: playing.come_back(table, [0]))
        assert (await settled(room)).version == table.version

    in_club(scenario)


def test_a_table_of_bots_pauses_when_nobody_watches_and_leaves_memory(in_club, monkeypatch):
    monkeypatch.setattr(room, "GLANCE_SECONDS", 0)
    monkeypatch.setattr(club_module, "IDLE_SECONDS", 0.1)

    async def scenario(club):
        room = await club.lay(table_of("random", "random"))
        start = room.table.version
        assert not room.busy
        with room.watched([]):
            while room.table.version == start:
                await room.next_news().wait()
        paused = await settled(room)
        assert not paused.outcome
        while club.rooms:
            await asyncio.sleep(0.02)
        assert (await club.room(paused.id)).table.state.steps == paused.state.steps

    in_club(scenario)


def test_a_bot_waits_as_long_with_one_legal_step_as_with_many(monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

        time = monotonic

        async def sleep(self, seconds):
            self.now += max(0, seconds)

        def share(self, seconds):
            return seconds

        async def run(self, function, name, view, share, deadline, **_):
            self.now = deadline if len(view.legal_steps()) > 1 else self.now
            return view.legal_steps()[0]

    waits = {}
    for seed in range(60):
        state = GAME.new_state()
        state.play_chance(random.Random(seed))
        clock = Clock()
        monkeypatch.setattr(thinking, "time", clock)
        monkeypatch.setattr(thinking, "asyncio", clock)
        with pytest.raises(StopIteration):
            thinking.automatic_step(prepared(state, ["search"] * 2, pace="normal")[0], clock).send(None)
        waits[len(state.legal_steps()) > 1] = clock.now
    assert waits == {True: pytest.approx(1.2), False: pytest.approx(1.2)}


def test_a_move_taken_back_is_stored_and_the_bots_answer_to_it_is_dropped(url, in_club):
    async def scenario(club):
        state = random_state(spieltisch.load("twilight"), 1, 32)
        kinds = ["human" if seat == state.actor else "easy" for seat in range(4)]
        room = await club.lay(prepared(state, kinds, pace="fast")[0])
        await room.change(
            lambda table: playing.chat(playing.advanced(table, state.legal_steps()[0]), 0, "oh")
        )
        assert room.busy
        table = await room.take_back([state.actor], room.table.version)
        assert (await settled(room)).state.steps == state.steps
        loaded = Store(url).load(table.id)
        assert (loaded.state.steps, list(loaded.notes)) == (state.steps, list(table.notes))
        assert (loaded.version, loaded.practice, loaded.steps_at(33)) == (34, True, None)

    in_club(scenario)
