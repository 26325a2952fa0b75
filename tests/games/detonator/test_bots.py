import random

import pytest

import spieltisch
from spieltisch.bots.tree import Tree
from spieltisch.core.dice import Dice
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from tests.games.detonator.situations import set_up
from tests.playing import policy_of


def easy_steps(state):
    return {
        state.game.notation[policy_of(state).easy_action(state._position, Dice(seed))] for seed in range(40)
    }


def test_easy_plays_low_and_saves_its_best_cards():
    assert easy_steps(set_up("3 6 9 k a", "2", pile="5")) == {"play 6", "play 9"}


def test_easy_dumps_when_it_can():
    assert easy_steps(set_up("5 6 a", "2", pile="2 5")) == {"play 5"}


def test_easy_detonates_on_whoever_is_nearest_to_winning_rather_than_yield():
    state = set_up("2 7", "2", "3 3", "4 4 4", pile="2 3 4 5 9", reserves=["", "k k k"])
    assert easy_steps(state) == {"detonate 2"}


def searched(state, seed):
    """The search's step when all cards are known."""
    position = state._position
    knowledge = DetonatorKnowledge(position.copy())
    for seat, holding in enumerate(knowledge.holdings):
        holding.seen, holding.seen_in_reserve = position.hand(seat), position.reserve(seat)
    tree = Tree(knowledge, policy_of(state), Dice(seed))
    tree.grow(300)
    return state.game.notation[tree.ranking()[0]]


@pytest.mark.parametrize("seed", range(3))
def test_search_finds_a_forced_win(seed):
    """The ace makes the opponent lay a 2, which the 6 beats. The 6 at once would be equalled."""
    assert searched(set_up("6 a", "2 6 6 k k", pile="5"), seed) == "play a"


@pytest.mark.parametrize("seed", range(3))
def test_search_detonates_on_the_player_who_would_go_out(seed):
    assert searched(set_up("3 7 k", "2 2 4 4", "a", pile="2 3 4 5 9"), seed) == "detonate 2"


@pytest.mark.parametrize("name", ["easy", "search"])
def test_the_bots_beat_random_play(name):
    game, wins = spieltisch.load("detonator", players=2), 0
    for seed in range(10):
        state, rng = game.new_state(), random.Random(seed)
        bots = [
            spieltisch.bot(name if seat == seed % 2 else "random", seed=seed, effort=30) for seat in (0, 1)
        ]
        while state.play_chance(rng) is not None and state.actor is not None:
            state.play(bots[state.actor].choose(state.view(state.actor)))
        wins += state.outcome.winners == (seed % 2,)
    assert wins >= 8
