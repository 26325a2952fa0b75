"""The server keeps the time of quick responses, and of hurried bots."""

import asyncio
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.live import bot_turns
from spieltisch.live.room import system_context
from spieltisch.tables import table as tables
from spieltisch.tables.apply import Sender
from spieltisch.text import commands
from tests.live.registries import in_loop, registry_at, settled, store_at, stored, until
from tests.playing import random_state
from tests.storage.databases import prepared
from tests.tables.tables import NO_VETO, SECRETS, VETO, quickly_asked

pytestmark = pytest.mark.usefixtures("fast_registry")


@pytest.fixture
def short_window(monkeypatch):
    for name in ("tables.table.WINDOW", "live.room.WINDOW", "live.room.STANDBY", "tables.orders.GRACE"):
        monkeypatch.setattr(f"spieltisch.{name}_SECONDS", 0.02)


@pytest.mark.parametrize("hand", [NO_VETO, VETO])
@in_loop
async def test_two_processes_allow_a_card_once_when_its_window_ends(database_url, short_window, hand):
    table = quickly_asked(hand)
    async with registry_at(database_url) as one, registry_at(database_url) as other:
        rooms = [await one.create_table(table), await other.room(table.id)]
        for room in rooms:
            room.visit()
        await until(lambda: all(room.table.version > table.version for room in rooms))
        for room in rooms:
            assert (await settled(room)).state.steps == [*table.state.steps, "allow"]


@in_loop
async def test_a_window_that_ended_while_the_server_was_down_opens_anew(database_url, monkeypatch):
    monkeypatch.setattr(tables, "WINDOW_SECONDS", 600)
    table = replace(quickly_asked(VETO), waiting_since=1.0)
    with store_at(database_url) as store:
        store.save((None, table))
    async with registry_at(database_url) as registry:
        room = await registry.room(table.id)
        room.visit()
        await until(lambda: room.table.revision > table.revision)
        assert (room.table.version, room.table.deadline > system_context().now) == (table.version, True)
        await room.apply(commands.StopClock(), Sender(SECRETS[1], 1, table.version), system_context())
        await settled(room)
    assert stored(database_url, table.id).deadline is None


@pytest.mark.parametrize("command", [commands.Hurry(), commands.SetPace("instant")], ids=repr)
@in_loop
async def test_a_hurry_cuts_short_the_wait_that_has_begun(sqlite_url, monkeypatch, command):
    thinking = []

    async def first_step(name, view, seconds, *_):
        thinking.append(seconds)
        return bot_turns.AutomaticStep(view.legal_steps()[0])

    monkeypatch.setattr(bot_turns, "_bots_step", first_step)
    monkeypatch.setattr(bot_turns, "DEFAULT_SECONDS", 0.08)
    monkeypatch.setitem(tables.PACES, "slow", 600)
    state = random_state(spieltisch.load("twilight"), 1, 28)
    seat = (state.actor + 2) % 4
    table, secrets = prepared(state, ["human" if n == seat else "easy" for n in range(4)], pace="slow")
    async with registry_at(sqlite_url) as registry:
        room = await registry.create_table(table)
        room.visit()
        await asyncio.sleep(0)
        await room.apply(command, Sender(secrets[seat], seat, table.version), system_context())
        assert (await settled(room)).deciding == seat
    assert thinking == pytest.approx([0.08, tables.PACES["instant"] * bot_turns.THINKING_SHARE])
