"""Someone alone with bots is asked only when they can veto, which no spectator may notice."""

import asyncio
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from spieltisch.live.room import system_context
from spieltisch.tables import playing
from spieltisch.web.render.frames import PageFrames
from spieltisch.web.render.terminal import TerminalFrames
from spieltisch.web.routes import sockets
from spieltisch.web.routes.api import NewsFrames
from spieltisch.web.schemas import Hello
from tests.live.registries import in_loop, registry_at
from tests.tables.tables import NO_VETO, VETO, asked_about_a_move
from tests.web.in_process import Device, serving
from tests.web.reading import visitor

ALONE = ["easy", "human"]
NOBODY = frozenset()


def test_only_the_lone_player_with_a_veto_is_asked():
    assert [asked_about_a_move(ALONE, hand).deciding for hand in (VETO, NO_VETO)] == [1, None]


@pytest.mark.parametrize("source", [PageFrames, TerminalFrames, NewsFrames])
def test_a_spectator_is_sent_nothing_until_the_game_is_over_and_then_all_of_it(source):
    table, frames = asked_about_a_move(ALONE, VETO), source(visitor("w" * 32), Hello())
    assert frames.frame(table, NOBODY)["version"] == 0
    allowed = playing.advance(table, "allow", system_context())
    assert frames.frame(allowed, NOBODY) is None
    over = playing.resign(allowed, 1)
    frame = frames.frame(over, NOBODY)
    assert (frame["version"], "Alfa plays" in str(frame)) == (over.version, True)


def test_pages_and_answers_are_the_same_whether_or_not_the_player_is_being_asked(sqlite_url, fast_registry):
    def seen(table):
        client.portal.call(client.app.state.registry.create_table, replace(table, pace="slow"))
        watcher = Device(client)
        replies = [watcher.get(path.format(table.id)) for path in ("/tables/{}", "/api/tables/{}")]
        assert "once it is over" in replies[0].text
        assert replies[1].json()["withheld"]
        for version in range(table.version - 1, table.version + 3):
            replies.append(watcher.post(table.id, "pass-turn", version=version))
            for route in ("command", "console"):
                replies += [
                    watcher.post(table.id, route, text=text, version=version, seat=1)
                    for text in ("turn", "last", "allow", "hint", "undo")
                ]
        return [re.sub(table.id, "ID", f"{reply.status_code} {reply.text}") for reply in replies]

    with serving(sqlite_url) as client:
        asked = asked_about_a_move(ALONE, VETO)
        moved_on = playing.advance(asked_about_a_move(ALONE, NO_VETO), "allow", system_context())
        assert moved_on.version != asked.version
        assert seen(asked) == seen(moved_on)


@in_loop
async def test_heartbeats_keep_coming_while_a_table_changes_unseen(sqlite_url, fast_registry):
    async with registry_at(sqlite_url) as registry:
        room = await registry.create_table(asked_about_a_move(ALONE, VETO).with_keys("secret", [1]))
        source = SimpleNamespace(secret="secret", identify=lambda: asyncio.sleep(0), frame=lambda *_: None)
        coming = sockets.frames(sockets.Viewer(SimpleNamespace(connection=None), room, source), 0.05)
        heartbeat = asyncio.ensure_future(anext(coming))
        while not heartbeat.done():
            with room.watched([]):
                await asyncio.sleep(0.001)
        assert heartbeat.result() == {}
        await coming.aclose()


def test_whoever_is_left_after_a_resignation_is_asked_as_before_and_can_be_watched():
    table = asked_about_a_move(["human"] * 2, NO_VETO)
    table = table.with_seat(0, replace(table.seats[0], kind="search")).with_note("resigned", 0)
    assert (table.deciding, table.seen_by(None)) == (1, table)
