"""What is told as certain is so, and a game that nobody wins is no win."""

import random

import pytest

from spieltisch.analysis.hints import hint, hint_lines
from spieltisch.bots.foresight import foresight_for
from spieltisch.bots.ratings import adviser_for, ratings
from tests.analysis.records import with_blunder
from tests.games.detonator import situations as detonator
from tests.games.hera_and_zeus.situations import after, draws, opened
from tests.games.kafkas_halle.situations import dealt, do, on_turn, until
from tests.games.twilight import situations as twilight
from tests.playing import play_on, played
from tests.text.moments import every_game, game_of, speaker

HANDS = "2 3 5 7 8 8 9 j j k", "2 4 4 5 6 9 10 q q a"
ENDING_SOON = {
    "detonator": [
        {"max_turns": 9, "fewest_wins": True},
        {"players": 2, "max_turns": 25, "fewest_wins": True},
    ],
    "twilight": [
        {"max_deals": 1},
        {"players": 3, "max_deals": 1},
        {"players": 3, "target": 20, "max_deals": 2},
    ],
    "hera-and-zeus": [{}, {"recall": "action"}],
    "kafkas-halle": [{"max_turns": 3}, {"players": 3, "despair": True, "max_turns": 4}],
}


def chances(state):
    rated = ratings(state.view(state.actor), effort=30, also=state.legal_steps())
    return {rating.step: rating.chance for rating in rated}


def sure_wins(state):
    return {step for step, chance in chances(state).items() if chance == 1}


def told(state):
    view = state.view(state.actor)
    return hint_lines(speaker(state), view, hint(view, effort=30))


def comes_true(state, step, wins, rng):
    """The others play at random. So does the seat, unless it is told of a sure win."""
    seat, state = state.actor, state.copy()
    state.play(step)
    while state.actor is not None:
        if wins and state.actor == seat:
            foresight = foresight_for(state.view(seat))
            state.play(next(step for step in state.legal_steps() if foresight.wins(state.game.actions[step])))
        else:
            play_on(state, rng, 1)
    return (seat in state.outcome.winners) == wins


def claims_near_the_end(game_id, seeds):
    for seed in seeds:
        tables = ENDING_SOON[game_id]
        for state in list(game_of(game_id, tables[seed % len(tables)], seed))[-8:-1]:
            foresight = foresight_for(state.view(state.actor))
            for step in state.legal_steps()[-6:]:
                if (wins := foresight.wins(state.game.actions[step])) is not None:
                    yield state, step, wins


@every_game
def test_every_result_that_is_foreseen_comes_true(game_id):
    record, _, winning = with_blunder(game_id)
    state = played(record.game, record.steps[:-1])
    assert set(winning) <= sure_wins(state)
    claims, rng = [(state, winning[0], True), *claims_near_the_end(game_id, range(6))], random.Random(1)
    assert all(comes_true(*claim, rng) for claim in claims for _ in range(2))


@pytest.mark.parametrize("max_turns", [4, 12])
def test_a_certain_draw_is_no_chance_of_winning(max_turns):
    state = detonator.dealt(*HANDS, flip="2", then="play 3, play 4, play 5", max_turns=max_turns)
    assert set(chances(state).values()) == {0}
    assert told(state)[0].endswith("Your chance of winning is then 0%.")


def test_a_likely_draw_is_a_slight_chance_and_not_none():
    state = detonator.dealt(*HANDS, flip="2", then="play 3, play 4, play 5", max_turns=22)
    assert 0 < max(chances(state).values()) < 0.1
    for max_turns in (3, 16):
        assert 0 < max(chances(dealt("right", "", max_turns=max_turns)).values()) < 0.1
    assert told(dealt("right", "", max_turns=3))[0].endswith("is then under 1%.")


def test_a_lead_that_no_dump_can_spoil_surely_wins_at_the_turn_limit():
    state = detonator.dealt(*HANDS, flip="2", then="play 2, play 4", max_turns=4, fewest_wins=True)
    assert sure_wins(state) == set()
    then = "play 3, play 4, play 5, play 6"
    assert sure_wins(detonator.dealt(*HANDS, flip="2", then=then, max_turns=6, fewest_wins=True)) == {
        "detonate 1"
    }


def test_only_the_exit_counts_in_the_last_turn():
    assert chances(dealt("right veto-move veto-move left", "", pawns="g8 a3", max_turns=1)) == {
        "play right": 1,
        "play left": 0,
        "redraw": 0,
    }


def test_two_who_must_tie_cannot_win():
    state = twilight.dealt(twilight.PLAIN_HANDS, players=3, max_deals=1)
    twilight.trick(state, "moon-3")
    assert set(chances(state).values()) == {0}


def test_a_tie_is_no_win_in_the_experts_trials():
    state = twilight.dealt(twilight.PLAIN_HANDS, players=3, max_deals=1)
    twilight.trick(state, "moon-3")
    view = state.view(1)
    adviser = adviser_for(view, 0, 30, None)
    advice = adviser.advice(view, adviser.begin(view))
    chances = [advice.trials.shuffle() or advice.trials.chance_after(advice.actions[0]) for _ in range(24)]
    assert max(chances) < 0.1


def test_a_way_out_is_sure_only_if_no_veto_can_stop_it():
    assert sure_wins(dealt("right veto-move veto-move", "", pawns="g8 a3")) == {"play right"}
    assert sure_wins(dealt("right veto-manipulate veto-manipulate", "", pawns="g8 a3")) == {"play right"}
    doubtful = dealt("right veto-move veto-manipulate", "", pawns="g8 a3")
    assert sure_wins(doubtful) == set()
    assert told(doubtful)[1].startswith("It reaches the exit, and wins unless it is vetoed.")


def test_a_way_out_that_takes_the_rest_of_the_turn_is_sure():
    state = on_turn("run-up right veto-move veto-move", "", pawns="f8 a3")
    assert sure_wins(state) == {"play run-up"}
    assert told(state)[0] == "Hint: play Run-up. Your chance of winning is then 100%."
    assert sure_wins(on_turn("run-up right veto-move back", "", pawns="f8 a3")) == set()
    assert "play run-up" in sure_wins(
        dealt("run-up right veto-move veto-move", "", pawns="f8 a3", despair=True)
    )


def test_a_hand_that_was_seen_holds_no_veto():
    state = do(on_turn("swap left left left", "right dark dark dark", pawns="g8 a3"), "play swap 1")
    assert sure_wins(state) == {step for step in state.legal_steps() if step.endswith(" right")}
    state = do(state, "trade left right")
    assert told(state)[1] == "It reaches the exit, and wins the game. Nobody can hold a veto against it."


def test_a_veto_that_nobody_can_answer_surely_wins():
    state = dealt("right veto-manipulate veto-manipulate", "veto-move", pawns="g8 a3")
    assert sure_wins(until(state, "play right", "veto")) == {"veto"}


def test_a_run_of_attacks_that_ends_at_the_hostage_is_sure():
    state = opened("s7 s3 s3 pythia s6 s6 s5 s4 s4", "s2 s5 s5 s3 s3 s3 s4 s4 s4", draws("s2 s2 s2"))
    state = after(state, draws("hostage") + ", place hostage a2, place s3 b2")
    assert sure_wins(state) == set()
    state.play("pythia a")
    assert sure_wins(state) == {"challenge a"}
