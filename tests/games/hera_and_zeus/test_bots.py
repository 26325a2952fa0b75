import random

import pytest

import spieltisch
from spieltisch.core.dice import Dice
from spieltisch.core.position import OVER
from tests.games.hera_and_zeus.situations import GAME, after, draws, opened, situation
from tests.playing import policy_of


def easy_steps(state):
    return {
        state.game.notation[policy_of(state).easy_action(state._position, Dice(seed))] for seed in range(100)
    }


def test_easy_frees_a_hostage_that_it_sees():
    state = situation({"a": "s2", "b": "s7", "hand": "s5 s6"}, {"a": "hostage!", "b": "s3!"})
    assert easy_steps(state) == {"challenge a"}


def test_easy_covers_its_hostage():
    assert easy_steps(situation({"a": "hostage", "b": "s5", "hand": "s2"}, {"a": "s3"})) == {"place s2 a1"}


@pytest.mark.parametrize(
    ("hera", "zeus", "absurd"),
    [
        ({"a": "s2", "b": "s2"}, {"a": "s5!"}, "challenge a"),
        ({"a": "s7", "b": "s2"}, {"a": "medusa!"}, "challenge a"),
        ({"a": "s7 s2 hostage"}, {"a": "pandora!"}, "challenge a"),
        ({"a": "s2", "hand": "pegasus"}, {"a": "s5!"}, "pegasus a"),
        ({"a": "s2", "hand": "hostage"}, {"a": "s5"}, "place hostage b1"),
        ({"a": "s2 s2 hostage", "hand": "pandora"}, {"a": "s5"}, "place pandora a1"),
        ({"a": "s2", "hand": "persephone"}, {"a": "s5"}, "persephone"),
    ],
)
def test_easy_does_nothing_absurd(hera, zeus, absurd):
    state = situation(hera, zeus)
    assert absurd in state.legal_steps()
    assert absurd not in easy_steps(state)


def test_easy_beats_random():
    dice, won, policy = Dice(1), 0, policy_of(GAME.new_state())
    for game in range(100):
        position, seat = GAME.title.start(GAME.options), game % 2
        while position.actor != OVER:
            easy = position.actor == seat
            position.apply(policy.easy_action(position, dice) if easy else position.random_action(dice))
        won += position.winners == 1 << seat
    assert won > 75


def test_search_finds_a_forced_win_in_two_steps():
    """Pythia has shown a Hero in front of the hostage."""
    state = opened("s3 s3 s3 pythia s7 s6 s5 s4 s4", "s2 s5 s5 s3 s3 s3 s4 s4 s4", draws("s2 s2 s2"))
    after(state, draws("hostage") + ", place hostage a2, place s3 b2, pythia a")
    for seed in range(3):
        game, bot = state.copy(), spieltisch.bot("search", seed=seed, effort=300)
        while game.actor == 0:
            game.play(bot.choose(game.view(0)))
            game.play_chance(random.Random(seed))
        assert game.outcome[:2] == ((0,), "hostage")


def test_search_picks_from_a_hand_that_it_knows_to_be_the_hostage():
    state = opened("s3 s3 s3 pythia pegasus s6 s5 s4 s4", "s2 s2 s2 s3 s3 s3 s4 s4 s4", draws("s2 s2 s2"))
    after(state, "place s3 a1, place s3 b1, place s3 c1, place s2 a2, place s2 b2, place s2 c2")
    after(state, "place s4 a1, place s4 b1, place s4 c1, " + draws("s2 s2 s4"))
    after(state, draws("hostage s5") + ", place s5 a1, pythia hand")
    assert spieltisch.bot("search", seed=1, effort=300).choose(state.view(0)) == "pegasus hand"
