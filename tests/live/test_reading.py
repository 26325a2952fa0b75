"""A long game is read and loaded beside the event loop."""

import json
import threading
from types import SimpleNamespace

import pytest

from spieltisch.core import offload
from spieltisch.core.game import State, View
from spieltisch.tables.playing import resign
from spieltisch.text.words import Words
from spieltisch.web.routes import api
from tests.live.registries import GAME, contents, in_loop, registry_at, store_at
from tests.playing import random_state
from tests.storage.databases import prepared


@pytest.mark.parametrize("short_steps", [10, 10_000])
@in_loop
async def test_only_a_long_game_is_gone_through_in_another_thread(
    sqlite_url, fast_registry, monkeypatch, short_steps
):
    table = resign(prepared(random_state(GAME, 1, 30), ["human", "human"])[0], 0)
    with store_at(sqlite_url) as store:
        store.save((None, table))
    expected, threads = json.loads(table.state.view(None).to_json()), {}

    def spy(owner, name):
        method = getattr(owner, name)

        def spied(*arguments):
            threads.setdefault(name, set()).add(threading.current_thread())
            return method(*arguments)

        monkeypatch.setattr(owner, name, spied)

    for owner, name in ((State, "play"), (View, "to_json")):
        spy(owner, name)
    monkeypatch.setattr(offload, "SHORT_STEPS", short_steps)
    async with registry_at(sqlite_url) as registry:
        room = await registry.room(table.id)
        visitor = SimpleNamespace(words=Words("en"), settings=SimpleNamespace(patience=90))
        reply = await api.read_table(room, None, visitor)
    assert (contents(room.table), json.loads(reply.body)["view"]) == (contents(table), expected)
    assert [threading.current_thread() in used for used in threads.values()] == [short_steps > 10] * 2
