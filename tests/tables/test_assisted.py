"""What a table remembers of hints, undo and stand-ins."""

from dataclasses import replace

import pytest

from spieltisch import Record
from spieltisch.core.record import Takeover
from spieltisch.live.room import system_context
from spieltisch.tables import playing, seating
from spieltisch.tables.rematch import rematch
from spieltisch.tables.undo import undo
from spieltisch.text.words import Words
from tests.live.registries import first_step, store_at
from tests.tables.tables import detonator
from tests.web.in_process import Device, serving


def absent(table):
    return playing.let_bot_sit_in(table, [1 - table.actor], system_context())


def bots_step(table):
    return playing.take_automatic_step(table, table.actors_view.legal_steps()[0], system_context())


def own_move(table, seat):
    while table.actor != seat:
        table = first_step(table)
    return first_step(table)


def test_a_stand_in_is_remembered_after_the_person_has_moved_again(sqlite_url):
    start = detonator("human", "human")
    table = own_move(bots_step(absent(start)), start.actor)
    assert table.stand_ins == (Takeover(start.actor, "search", "returned", start.state.step_count),)
    with store_at(sqlite_url) as store:
        store.save((None, table))
        assert store.load(table.id).assisted
    record = Record.from_json(table.record(Words("en")).to_json())
    assert seating.resumed_table(record, ["", ""]).stand_ins == table.stand_ins
    over = playing.resign(table, 1 - start.actor)
    assert over.result_names(Words("en")) == over.names(Words("en"))
    again = rematch(over, system_context())
    assert (again.assisted, sum(seat.series.wins for seat in again.seats)) == (False, 1)


def test_it_is_remembered_by_a_game_that_was_saved_during_the_absence():
    start = detonator("human", "human")
    resumed = seating.resumed_table(bots_step(absent(start)).record(Words("en")), ["", ""])
    assert [each.reason for each in resumed.stand_ins] == ["away"]
    assert [each.reason for each in own_move(resumed, start.actor).stand_ins] == ["returned"]


def test_whoever_is_back_before_the_bot_has_moved_was_not_helped():
    table = first_step(first_step(absent(detonator("human", "human"))))
    assert (table.stand_ins, table.assisted) == ((), False)


def test_an_undo_counts():
    table = detonator("human", "easy")
    while not table.allows_undo:
        table = first_step(table)
    assert not table.assisted
    assert undo(table, [0], table.version, system_context()).assisted


def test_a_hint_is_stored_before_it_is_shown_and_a_rematch_starts_clean(sqlite_url, monkeypatch):
    monkeypatch.setattr("spieltisch.web.routes.commands.HINT_SECONDS", 0.01)
    table = detonator("human", "human", hints=True)
    with serving(sqlite_url) as client, store_at(sqlite_url) as store:
        anna = Device(client)
        client.portal.call(
            client.app.state.registry.create_table, table.with_keys(anna.secret, [table.actor])
        )
        assert not store.load(table.id).assisted
        assert anna.post(table.id, "command", text="hint", version=table.version, seat=table.actor).json()[
            "hinted"
        ]
        table = store.load(table.id)
    assert table.assisted
    assert not rematch(playing.resign(table, 0), system_context()).assisted


@pytest.mark.parametrize("hints", [False, True])
def test_a_game_from_before_hints_were_kept_counts_as_assisted_if_it_allowed_them(hints):
    table = detonator("human", "human", hints=hints)
    assert table.with_seat(0, replace(table.seats[0], hinted=None)).assisted is hints
