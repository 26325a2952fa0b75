import time
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.core.record import Record
from spieltisch.live.room import system_context
from spieltisch.tables import links, playing, seating
from spieltisch.tables.errors import Code, TableError
from tests.playing import random_state
from tests.storage.databases import prepared
from tests.tables.tables import refusal


@pytest.fixture
def three():
    return prepared(random_state(spieltisch.load("detonator"), 1, 31), ["human"] * 3)


def test_a_bot_sits_in_only_after_the_wait_and_not_at_ones_own_wish(three):
    table, _ = three
    late = replace(table, waiting_since=time.time() - 100)
    for waited, seats in ((table, [1]), (late, [0])):
        with pytest.raises(TableError, match="keeps the others waiting"):
            playing.let_bot_sit_in(waited, seats, system_context(patience=90))
    assert playing.let_bot_sit_in(late, [1], system_context(patience=90)).bot_at(0) == "search"


def test_using_a_second_seats_private_link_is_marked_for_all(three):
    table, secrets = three
    table = links.signed_in(table, secrets[1], 2)
    assert [seat.holder for seat in table.seats] == [0, 1, 1]


def test_a_practice_table_goes_on_from_any_step_of_a_record():
    record = Record.of(random_state(spieltisch.load("twilight"), 1, 100_000))
    for steps in (0, 5, 40):
        table = seating.create_practice_table(record, steps, 1, system_context(), "easy", "Zoë")
        assert table.state.steps[:steps] == list(record.steps[:steps])
        assert (table.status, table.people, table.bot_at(0)) == ("playing", [1], "easy")
    assert (
        refusal(seating.create_practice_table, record, len(record.steps), 0, system_context())
        is Code.not_playing
    )
    assert refusal(seating.create_practice_table, record, -1, 0, system_context()) is Code.bad_request
    assert refusal(seating.create_practice_table, record, 0, 9, system_context()) is Code.bad_request
    endless = replace(record, steps=record.steps * seating.MOST_STEPS)
    assert (
        refusal(seating.create_practice_table, endless, seating.MOST_STEPS + 1, 0, system_context())
        is Code.too_large
    )
