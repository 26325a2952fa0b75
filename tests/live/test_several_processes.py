"""Several server processes on one database."""

import asyncio
import time
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.live import presence, registry, room
from spieltisch.live.bot_turns import AutomaticStep
from spieltisch.live.room import system_context
from spieltisch.tables import playing
from spieltisch.tables.apply import Sender
from spieltisch.tables.errors import Code
from spieltisch.tables.timing import DAY, checked_timing
from spieltisch.text.commands import SetOrders, Undo
from tests.live.registries import (
    chat_of,
    contents,
    first_step,
    in_loop,
    registry_at,
    saying,
    settled,
    sql,
    stored,
    table_of,
    until,
)
from tests.playing import random_state
from tests.storage.databases import prepared
from tests.tables.tables import SECRETS, VETO, quickly_asked

pytestmark = pytest.mark.usefixtures("fast_registry")

LISTENERS = "FROM pg_stat_activity WHERE datname = current_database() AND starts_with(query, 'LISTEN')"


@pytest.fixture
def no_polls(monkeypatch):
    monkeypatch.setattr(registry, "POLL_SECONDS", 600)


@pytest.fixture
def thoughts(monkeypatch):
    """The versions that any bot has thought about. Each bot takes its first step, at once."""
    versions = []

    async def hasty_bot(table, *_):
        versions.append(table.version)
        await asyncio.sleep(0)
        return AutomaticStep(table.actors_view.legal_steps()[0])

    monkeypatch.setattr(room, "automatic_step", hasty_bot)
    return versions


async def listening(url, count):
    await until(lambda: sql(url, f"SELECT count(*) {LISTENERS}") == [(count,)])


def next_step(table):
    return playing.advance(table, table.state.legal_steps()[0], system_context())


def dealt(kinds):
    return prepared(random_state(spieltisch.load("twilight"), 1, 32), kinds)[0]


@in_loop
async def test_a_read_is_never_older_than_an_acknowledged_step(database_url, no_polls):
    async with registry_at(database_url) as one, registry_at(database_url) as other:
        table_id = (await one.create_table(dealt(["human"] * 4))).table.id
        for writer, reader in [(one, other), (other, one)] * 4:
            table = await (await writer.room(table_id)).change(lambda table: saying("so")(next_step(table)))
            assert contents((await reader.room(table_id)).table) == contents(table)
        assert (one.counters.loads, other.counters.loads) == (0, 1)


@in_loop
async def test_a_change_made_by_another_process_is_not_overwritten(database_url, no_polls):
    async with registry_at(database_url) as one, registry_at(database_url) as other:
        here = await one.create_table(table_of())
        there = await other.room(here.table.id)
        await there.change(saying("elsewhere"))
        assert chat_of(await here.change(saying("here"))) == ["elsewhere", "here"]
        version, [step, *_] = here.table.version, here.table.actors_view.legal_steps()
        twice = (
            room.change(lambda table: playing.take_step(table, [0, 1], version, step, system_context()))
            for room in (here, there)
        )
        results = await asyncio.gather(*twice, return_exceptions=True)
        assert [result.code for result in results if isinstance(result, Exception)] == [Code.stale_version]


@in_loop
async def test_news_travels_as_the_table_and_its_revision(postgres, postgresql_url, no_polls):
    async with registry_at(postgresql_url) as one, registry_at(postgresql_url) as other:
        here = await one.create_table(table_of())
        there = await other.room(here.table.id)
        await listening(postgresql_url, 2)
        with there.watched([]), postgres.connect() as line:
            line.execute("LISTEN spieltisch")
            with there.listening() as listener:
                table = await here.change(first_step)
                assert await listener.hears_by(time.monotonic() + 30)
            assert contents(there.table) == contents(table)
            assert [news.payload.split()[1:] for news in line.notifies(stop_after=1)] == [[table.id, "1"]]


@in_loop
async def test_news_that_was_missed_is_caught_up_on(database_url, monkeypatch):
    monkeypatch.setattr(registry.RoomRegistry, "_refresh_room", lambda *_: None)
    async with registry_at(database_url) as one, registry_at(database_url) as other:
        here = await one.create_table(table_of())
        there = await other.room(here.table.id)
        await here.change(first_step)
        table = await here.change(saying("missed"))
        with there.watched([]):
            await until(lambda: there.table.revision == 2)
        assert (contents(there.table), other.counters.loads, other.counters.catch_ups) == (
            contents(table),
            1,
            1,
        )


@in_loop
async def test_a_dropped_listener_connects_again(postgresql_url, no_polls):
    async with registry_at(postgresql_url) as one, registry_at(postgresql_url) as other:
        here = await one.create_table(table_of())
        there = await other.room(here.table.id)
        await listening(postgresql_url, 2)
        assert sql(postgresql_url, f"SELECT pg_terminate_backend(pid, 60000) {LISTENERS}") == [(True,)] * 2
        await listening(postgresql_url, 2)
        with there.watched([]):
            await here.change(saying("again"))
            await until(lambda: chat_of(there.table) == ["again"])


@in_loop
async def test_a_move_taken_back_elsewhere_cuts_the_log_here(database_url, thoughts):
    async with registry_at(database_url) as one, registry_at(database_url) as other:
        seat = dealt(["human"] * 4).actor
        kinds = ["human" if number == seat else "easy" for number in range(4)]
        here = await one.create_table(dealt(kinds).with_keys("secret", [seat]))
        await here.change(next_step)
        played = await settled(here)
        table = await (await other.room(played.id)).apply(
            Undo(), Sender("secret", seat, played.version), system_context()
        )
        assert contents((await one.room(played.id)).table) == contents(table)
        assert (table.state.step_count, here.table.steps_at(played.version)) == (32, None)


@pytest.mark.parametrize("standby", [60, -60])
@in_loop
async def test_each_step_of_a_bot_is_made_once(postgresql_url, thoughts, monkeypatch, standby):
    monkeypatch.setattr(room, "STANDBY_SECONDS", standby)
    async with registry_at(postgresql_url) as one, registry_at(postgresql_url) as other:
        here = await one.create_table(dealt(["easy"] * 4))
        there = await other.room(here.table.id)
        with here.watched([]), there.watched([]):
            await until(lambda: min(here.table.version, there.table.version) > 60)
    table = stored(postgresql_url, here.table.id)
    assert table.state.steps[:60] == here.table.state.steps[:60] == there.table.state.steps[:60]
    assert table.revision - 1 <= one.counters.steps + other.counters.steps <= table.revision
    # While the first process keeps up, the second saves itself the thinking.
    assert (len(set(thoughts)) == len(thoughts)) == (standby > 0)


@in_loop
async def test_another_process_moves_for_a_bot_whose_process_died(postgresql_url, thoughts, monkeypatch):
    monkeypatch.setattr(room, "STANDBY_SECONDS", 0.1)
    async with registry_at(postgresql_url) as other:
        async with registry_at(postgresql_url) as one:
            here = await one.create_table(dealt(["human"] * 4))
            there = await other.room(here.table.id)
            await here.close()
            table = replace(playing.let_bot_sit_in(here.table, [], system_context(patience=0)), revision=1)
            await one.async_store.save((here.table, table))
        with there.watched([]):
            await until(lambda: there.table.version > table.version)
        assert (one.counters.steps, other.counters.steps, thoughts) == (0, 1, [table.version])


@in_loop
async def test_a_seat_connected_to_another_process_is_seen_to_come_and_go(postgresql_url):
    async with registry_at(postgresql_url) as one, registry_at(postgresql_url) as other:
        here = await one.create_table(prepared(table_of().state, ["human"] * 2)[0])
        there = await other.room(here.table.id)
        with there.watched([0]):
            with here.watched([1]):
                await until(lambda: here.present == there.present == {0, 1})
            await until(lambda: there.present == {0})


@in_loop
async def test_presence_is_renewed_by_a_live_process_and_lapses_with_a_dead_one(postgresql_url, monkeypatch):
    monkeypatch.setattr(presence, "RENEWAL_SECONDS", 0.05)
    async with registry_at(postgresql_url) as one:
        here = await one.create_table(table_of())
        with here.watched([0]):
            sql(postgresql_url, f"INSERT INTO presence VALUES ('{here.table.id}', 'dead', '[1]', 1e12)")
            await until(lambda: here.present == {0, 1})
            sql(postgresql_url, "UPDATE presence SET until = 0 WHERE server = 'dead'")
            await until(lambda: here.present == {0})
            await until(lambda: sql(postgresql_url, "SELECT seats FROM presence") == [([0],)])
            first = sql(postgresql_url, "SELECT until FROM presence")
            await until(lambda: sql(postgresql_url, "SELECT until FROM presence") > first)
    assert sql(postgresql_url, "SELECT * FROM presence") == []


@in_loop
async def test_orders_and_the_time_for_a_move_hold_in_another_process(postgresql_url):
    table = replace(quickly_asked(VETO), timing=checked_timing("unhurried", 2))
    async with registry_at(postgresql_url) as one, registry_at(postgresql_url) as other:
        here = await one.create_table(table)
        there = await other.room(table.id)
        assert (there.table.deadline, there.table.stand_in_at(90)) == (None, table.waiting_since + 2 * DAY)
        with here.watched([0]):
            await there.apply(SetOrders({"move": "veto"}), Sender(SECRETS[1], 1), system_context())
            await until(lambda: here.table.deciding == 0)
    steps = stored(postgresql_url, table.id).state.steps_since(table.version)
    assert (steps[0], len(steps)) == ("veto", 2)
