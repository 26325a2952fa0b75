import pytest

import spieltisch
from spieltisch.bots.advice import MOST_EVALUATED
from tests.bots.test_ratings import at_a_decision
from tests.playing import random_state
from tests.test_every_game import every_game


@every_game
@pytest.mark.parametrize("name", ["search", "expert"])
def test_evaluate_weighs_the_choice_and_its_rivals_repeatably(game_id, name):
    state = at_a_decision(game_id)
    view, player = state.view(state.actor), spieltisch.bot(name, seed=1, effort=5)
    shares = player.evaluate(view)
    assert player.choose(view) in shares.keys() <= set(view.legal_steps())
    assert len(shares) == min(MOST_EVALUATED, len(view.legal_steps()))
    assert list(shares.values()) == sorted(shares.values(), reverse=True)
    assert all(0 <= share <= 1 for share in shares.values())
    assert list(player.evaluate(view).items()) == list(shares.items())


def test_a_winning_step_is_worth_1_and_the_bot_keeps_its_time():
    for seed in range(20):
        end = random_state(spieltisch.load("detonator", players=2, max_turns=300), seed, 400)
        if end.outcome.reason == "out" and end.steps[-1].startswith("play"):
            break
    state = spieltisch.Record(end.game, tuple(end.steps[:-1])).replay()
    player = spieltisch.bot("search", seconds=0.01)
    assert player.evaluate(state.view(state.actor))[end.steps[-1]] == 1
    assert player.seconds == 0.01


def test_evaluate_needs_a_searching_bot_and_the_actors_view():
    state = at_a_decision("twilight")
    with pytest.raises(spieltisch.InputError, match="search and expert do"):
        spieltisch.bot("easy").evaluate(state.view(state.actor))
    with pytest.raises(spieltisch.InputError, match="seat that is to act"):
        spieltisch.bot("expert").evaluate(state.view(None))
