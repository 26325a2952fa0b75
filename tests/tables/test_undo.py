import random
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.core.record import Record
from spieltisch.live.room import system_context
from spieltisch.tables import playing, seating, undo
from spieltisch.tables.errors import Code
from spieltisch.tables.rematch import rematch
from spieltisch.text.words import Words
from tests.playing import random_state
from tests.tables.tables import detonator, refusal

GAME = spieltisch.load("twilight")


def until_choice(table, rng):
    while table.deciding is None or len(table.actors_view.legal_steps()) == 1:
        table = playing.advance(table, rng.choice(table.actors_view.legal_steps()), system_context())
    return table


def moved(table, rng):
    return playing.take_step(
        table, [0], table.version, rng.choice(table.actors_view.legal_steps()), system_context()
    )


def solo(game=GAME):
    return seating.create_practice_table(
        Record.of(random_state(game, 1, 40)), 40, 0, system_context()
    ).with_keys("secret", [0])


def test_hints_need_no_consent_only_where_nobody_else_sat_or_can_sit():
    waiting = seating.invite(detonator("human", "open", "easy"), "come")
    joined = seating.claim(waiting, "come", "friend", None, "", system_context())
    tables = {
        "with bots": detonator("human", "easy"),
        "nobody came": seating.fill_with_bots(waiting, system_context()),
        "agreed": detonator("human", "human", hints=True),
        "waiting": waiting,
        "joined": joined,
        "left again": playing.resign(joined, 1),
        "one device": detonator("human", "human"),
    }
    assert [name for name, table in tables.items() if table.allows_hints] == [
        "with bots",
        "nobody came",
        "agreed",
    ]
    assert [name for name, table in tables.items() if table.alone] == ["with bots", "nobody came"]
    assert refusal(playing.check_hints, joined, 0) is Code.not_allowed
    assert refusal(undo.undo, tables["left again"], [0], joined.version, system_context()) is Code.not_allowed


@pytest.mark.parametrize("game_id", ["twilight", "kafkas-halle"])
def test_undo_returns_to_each_earlier_choice_while_the_version_rises(game_id):
    rng, game = random.Random(1), spieltisch.load(game_id)
    table, choices = replace(solo(game), practice=False), []
    for _ in range(3):
        choices.append(table := until_choice(table, rng))
        table = playing.chat(moved(table, rng), 0, "oops")
    for choice in reversed(choices):
        before, table = table, undo.undo(table, [0], table.version, system_context())
        assert (table.state.steps, table.deciding, table.decided) == (choice.state.steps, 0, choice.decided)
        assert table.version == before.version + 1
        assert table.steps_at(before.version) is None
        assert table.steps_at(table.version) == table.state.step_count
        assert max(note.after for note in table.notes) == table.state.step_count
        assert refusal(undo.undo, table, [0], before.version, system_context()) is Code.stale_version
    assert table.record(Words("en")).practice


def test_there_is_nothing_to_take_back_before_the_first_choice():
    table = detonator("human", "easy")
    assert not table.allows_undo
    assert refusal(undo.undo, table, [0], table.version, system_context()) is Code.too_early


def test_a_finished_game_stays_as_it_ended_and_is_tried_again_at_a_new_table():
    rng = random.Random(1)
    choice = until_choice(solo(), rng)
    over = playing.resign(moved(choice, rng), 0)
    assert refusal(undo.undo, over, [0], over.version, system_context()) is Code.not_playing
    again = undo.undo_at_new_table(over, [0], system_context())
    assert again.id != over.id
    assert (again.state.steps, again.deciding, again.seats_of("secret")) == (choice.state.steps, 0, [0])
    assert (again.practice, rematch(over, system_context()).practice) == (True, False)


def test_undo_holds_though_bots_have_moved_since_but_not_for_a_move_unseen():
    rng = random.Random(1)
    before = until_choice(solo(), rng)
    seen = moved(before, rng)
    later = until_choice(seen, rng)
    assert later.version > seen.version
    assert undo.undo(later, [0], seen.version, system_context()).state.steps == before.state.steps
    assert refusal(undo.undo, later, [0], before.version, system_context()) is Code.stale_version


def test_a_clubs_game_against_bots_has_neither_undo_nor_hints():
    rng = random.Random(1)
    table = replace(moved(until_choice(solo(), rng), rng), club="1")
    assert refusal(undo.undo, table, [0], table.version, system_context()) is Code.not_allowed
    assert not table.allows_undo and not table.allows_hints
