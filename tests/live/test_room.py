import asyncio
import random
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.live import room
from spieltisch.live.bot_turns import AutomaticStep
from spieltisch.live.room import system_context
from spieltisch.storage import rows
from spieltisch.tables import playing
from spieltisch.tables.apply import Sender
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.limits import Limits
from spieltisch.tables.seating import create_table
from spieltisch.text.commands import Undo
from tests.live.registries import (
    GAME,
    chat_of,
    contents,
    first_step,
    in_loop,
    refusal,
    registry_at,
    saying,
    settled,
    sql,
    store_at,
    stored,
    table_of,
    until,
)
from tests.playing import random_state
from tests.storage.databases import prepared

pytestmark = pytest.mark.usefixtures("fast_registry")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET step = 'deal 99'",
        "DELETE FROM steps WHERE number > 3",
        "UPDATE tables SET seats = '{'",
    ],
)
@in_loop
async def test_a_table_that_no_longer_replays_is_set_aside_and_the_others_go_on(sqlite_url, damage):
    broken = table_of().with_keys("secret", [0])
    with store_at(sqlite_url) as store:
        store.save((None, broken))
    sql(sqlite_url, damage)
    async with registry_at(sqlite_url) as registry:
        sound = await registry.create_table(table_of().with_keys("secret", [0]))
        assert (await refusal(registry.room(broken.id))).code is Code.set_aside
        assert await registry.tables_of("secret") == [sound.table]


@in_loop
async def test_a_bots_answer_is_dropped_if_the_person_came_back_meanwhile(sqlite_url):
    async with registry_at(sqlite_url) as registry:
        table = table_of()
        room = await registry.create_table(
            replace(playing.let_bot_sit_in(table, [1], system_context(patience=0)), pace="slow")
        )
        await asyncio.sleep(0)
        await room.change(lambda table: playing.come_back(table, [0], system_context()))
        assert (await settled(room)).version == table.version


@in_loop
async def test_a_move_taken_back_is_stored_and_the_bots_answer_to_it_is_dropped(database_url, monkeypatch):
    taken_back = asyncio.Event()

    async def late_bot(table, *_):
        await taken_back.wait()
        return AutomaticStep(table.actors_view.legal_steps()[0])

    monkeypatch.setattr("spieltisch.live.room.automatic_step", late_bot)
    state = random_state(spieltisch.load("twilight"), 1, 32)
    kinds = ["human" if seat == state.actor else "easy" for seat in range(4)]
    async with registry_at(database_url) as registry:
        room = await registry.create_table(prepared(state, kinds)[0].with_keys("secret", [state.actor]))
        await room.change(
            lambda table: playing.chat(
                playing.advance(table, state.legal_steps()[0], system_context()), 0, "oh"
            )
        )
        assert room.busy
        await room.apply(Undo(), Sender("secret", state.actor, room.table.version), system_context())
        taken_back.set()
        table = await settled(room)
    assert (table.state.steps, table.version, table.practice, table.steps_at(33)) == (
        state.steps,
        34,
        True,
        None,
    )
    assert contents(stored(database_url, table.id)) == contents(table)


@in_loop
async def test_a_table_of_bots_pauses_when_nobody_watches_and_leaves_memory(sqlite_url, monkeypatch):
    monkeypatch.setattr(room, "VISIT_SECONDS", 0)
    async with registry_at(sqlite_url, idle_seconds=0.1) as registry:
        bots = await registry.create_table(table_of("random", "random"))
        start = bots.table.version
        assert not bots.busy
        with bots.watched([]):
            await until(lambda: bots.table.version > start)
        paused = await settled(bots)
        assert not paused.outcome
        await until(lambda: not registry.rooms)
        assert (await registry.room(paused.id)).table.state.steps == paused.state.steps


@in_loop
async def test_the_table_idle_longest_makes_room_but_never_a_watched_one(database_url):
    async with registry_at(database_url, tables_in_memory=3) as registry:
        watched, idle, newer = [await registry.create_table(table_of()) for _ in range(3)]
        with watched.watched([0]):
            latest = await registry.create_table(table_of())
            assert set(registry.rooms.values()) == {watched, newer, latest}
            with newer.watched([]), latest.watched([]):
                assert (await refusal(registry.room(idle.table.id))).code is Code.too_many
            again = await asyncio.gather(*(registry.room(idle.table.id) for _ in range(5)))
        assert (len(set(again)), registry.counters.loads, len(registry.rooms)) == (1, 1, 3)
        assert contents(again[0].table) == contents(idle.table)


@in_loop
async def test_a_flood_at_one_table_is_turned_away_and_other_tables_go_first(database_url):
    async with registry_at(database_url, waiting_changes=30) as registry:
        flooded, calm = await registry.create_table(table_of()), await registry.create_table(table_of())
        save, calm_is_done = registry.async_store.save, asyncio.Event()

        async def slow_for_the_flood(change):
            if change[1].id == flooded.table.id:
                await calm_is_done.wait()
            await save(change)

        registry.async_store.save = slow_for_the_flood
        flood = asyncio.gather(*(flooded.change(saying("ha")) for _ in range(100)), return_exceptions=True)
        await asyncio.sleep(0)
        await calm.change(first_step)
        calm_is_done.set()
        assert [error.code for error in await flood if isinstance(error, TableError)] == [Code.too_many] * 70
        assert len(flooded.table.notes) == 30


@in_loop
async def test_steps_that_wait_for_sqlite_share_a_commit(sqlite_url):
    async with registry_at(sqlite_url) as registry:
        rooms = await asyncio.gather(*(registry.create_table(table_of()) for _ in range(30)))
        await asyncio.gather(*(room.change(first_step) for room in rooms))
        counts = {
            measure.name: measure.value for measure in [*registry.counters.measures(), *registry.gauges()]
        }
    assert [counts[name] for name in ("tables_laid", "steps", "changes", "tables_in_memory")] == [
        30,
        30,
        60,
        30,
    ]
    assert counts["commits"] <= 4


@in_loop
async def test_a_long_table_is_replayed_a_little_at_a_time(sqlite_url, monkeypatch):
    state = spieltisch.load("kafkas-halle", max_turns=100_000).new_state()
    while state.play_chance(random.Random(state.step_count)) is not None and state.step_count < 1000:
        state.play("redraw")
    table = prepared(state, ["human", "human"])[0]
    with store_at(sqlite_url) as store:
        store.save((None, table))
    played, at_a_stretch, play = [], [], type(state).play
    monkeypatch.setattr(type(state), "play", lambda self, step: (played.append(step), play(self, step)))
    async with registry_at(sqlite_url) as registry:
        loading = asyncio.create_task(registry.room(table.id))
        while not loading.done():
            await asyncio.sleep(0)
            at_a_stretch.append(len(played))
            played.clear()
    assert (max(at_a_stretch), sum(at_a_stretch)) == (rows.BATCH_SIZE, state.step_count)
    assert loading.result().table.state.view(1).to_json() == state.view(1).to_json()


def test_the_lengths_of_names_and_chat_can_be_set():
    limits = Limits(name_length=3, chat_length=5, chat_lines=1)
    table = playing.chat(
        create_table(GAME, ["human"] * 2, ["Zoë"], "fast", context=system_context(limits)), 0, "hello", limits
    )
    assert chat_of(table) == ["hello"]
    with pytest.raises(TableError, match="at most 3"):
        create_table(GAME, ["human"] * 2, ["Zoey"], "fast", context=system_context(limits))
    with pytest.raises(TableError, match="at most 5"):
        playing.chat(table_of(), 0, "hello!", limits)
    with pytest.raises(TableError, match="full"):
        playing.chat(table, 0, "more", limits)
    assert len(playing.chat(table, 0, "no limit " * 99, Limits(chat_length=0, chat_lines=0)).notes) == 2
