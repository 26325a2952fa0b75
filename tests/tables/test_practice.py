import random
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.core.record import Record
from spieltisch.tables import playing, practice, seating
from spieltisch.tables.errors import Code, TableError
from spieltisch.text.words import Words
from tests.playing import random_state

GAME = spieltisch.load("twilight")


def laid(*kinds, hints=False):
    return seating.new_table(spieltisch.load("detonator", players=len(kinds)), kinds, [], "instant", hints)


def refusal(function, *arguments):
    with pytest.raises(TableError) as caught:
        function(*arguments)
    return caught.value.code


def until_choice(table, rng):
    while table.deciding is None or len(table.actors_view.legal_steps()) == 1:
        table = playing.advanced(table, rng.choice(table.actors_view.legal_steps()))
    return table


def moved(table, rng):
    return playing.take_step(table, [0], table.version, rng.choice(table.actors_view.legal_steps()))


def solo(game=GAME):
    return practice.practice_table(Record.of(random_state(game, 1, 40)), 40, 0).with_keys("secret", [0])


def test_hints_need_no_consent_only_where_nobody_else_sat_or_can_sit():
    waiting = seating.invite(laid("human", "open", "easy"), "come")
    joined = seating.claim(waiting, "come", "friend", None, "")
    tables = {
        "with bots": laid("human", "easy"),
        "nobody came": seating.fill_with_bots(waiting),
        "agreed": laid("human", "human", hints=True),
        "waiting": waiting,
        "joined": joined,
        "left again": playing.resign(joined, 1),
        "one device": laid("human", "human"),
    }
    assert [name for name, table in tables.items() if table.allows_hints] == [
        "with bots",
        "nobody came",
        "agreed",
    ]
    assert [name for name, table in tables.items() if table.alone] == ["with bots", "nobody came"]
    assert refusal(practice.check_hints, joined) is Code.not_allowed
    assert refusal(practice.take_back, tables["left again"], [0], joined.version) is Code.not_allowed


@pytest.mark.parametrize("game_id", ["twilight", "kafkas-halle"])
def test_taking_back_returns_to_each_earlier_choice_while_the_version_rises(game_id):
    rng, game = random.Random(1), spieltisch.load(game_id)
    table, choices = replace(solo(game), practice=False), []
    for _ in range(3):
        choices.append(table := until_choice(table, rng))
        table = playing.chat(moved(table, rng), 0, "oops")
    for choice in reversed(choices):
        before, table = table, practice.take_back(table, [0], table.version)
        assert (table.state.steps, table.deciding, table.decided) == (choice.state.steps, 0, choice.decided)
        assert table.version == before.version + 1
        assert table.steps_at(before.version) is None
        assert table.steps_at(table.version) == table.state.step_count
        assert max(note.after for note in table.notes) == table.state.step_count
        assert refusal(practice.take_back, table, [0], before.version) is Code.stale_version
    assert table.record(Words("en")).practice


def test_there_is_nothing_to_take_back_before_the_first_choice():
    table = laid("human", "easy")
    assert not table.allows_taking_back
    assert refusal(practice.take_back, table, [0], table.version) is Code.too_early


def test_a_finished_game_stays_as_it_ended_and_is_tried_again_at_a_new_table():
    rng = random.Random(1)
    choice = until_choice(solo(), rng)
    over = playing.resign(moved(choice, rng), 0)
    assert refusal(practice.take_back, over, [0], over.version) is Code.not_playing
    again = practice.second_try(over, [0])
    assert again.id != over.id
    assert (again.state.steps, again.deciding, again.seats_of("secret")) == (choice.state.steps, 0, [0])
    assert (again.practice, seating.rematch(over).practice) == (True, False)


def test_a_practice_table_goes_on_from_any_step_of_a_record():
    record = Record.of(random_state(GAME, 1, 100_000))
    for steps in (0, 5, 40):
        table = practice.practice_table(record, steps, 1, "easy", "Zoë")
        assert table.state.steps[:steps] == list(record.steps[:steps])
        assert (table.status, table.people, table.bot_at(0)) == ("playing", [1], "easy")
    assert refusal(practice.practice_table, record, len(record.steps), 0) is Code.not_playing
    assert refusal(practice.practice_table, record, -1, 0) is Code.bad_request
    assert refusal(practice.practice_table, record, 0, 9) is Code.bad_request
    endless = replace(record, steps=record.steps * practice.MOST_STEPS)
    assert refusal(practice.practice_table, endless, practice.MOST_STEPS + 1, 0) is Code.too_large


def test_taking_back_holds_though_bots_have_moved_since_but_not_for_a_move_unseen():
    rng = random.Random(1)
    before = until_choice(solo(), rng)
    seen = moved(before, rng)
    later = until_choice(seen, rng)
    assert later.version > seen.version
    assert practice.take_back(later, [0], seen.version).state.steps == before.state.steps
    assert refusal(practice.take_back, later, [0], before.version) is Code.stale_version
