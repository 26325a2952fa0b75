import random

import pytest

import spieltisch
from spieltisch.core.dice import Dice
from spieltisch.games.detonator.expert import shipped
from spieltisch.games.detonator.expert.judge import Judge
from spieltisch.games.detonator.expert.lookahead import Lookahead, Style
from spieltisch.games.detonator.expert.network import unpacked
from spieltisch.games.detonator.expert.training import inputs_needed, variants
from spieltisch.games.detonator.knowledge import DetonatorKnowledge
from tests.games.detonator.situations import table


def expert_step(state):
    """Its step when all cards are known."""
    position = state._position
    known = DetonatorKnowledge(position.copy())
    for seat, holding in enumerate(known.holdings):
        holding.seen, holding.seen_in_reserve = position.hand(seat), position.reserve(seat)
    lookahead = Lookahead(known, Judge(shipped(position.seats), position.seats), Dice(0), Style())
    lookahead.grow(120)
    return state.game.notation[lookahead.best_action()]


def test_it_finds_a_forced_win():
    """The ace makes the opponent lay a 2, which the 6 beats. The 6 at once would be equalled."""
    assert expert_step(table("6 a", "2 6 6 k k", pile="5")) == "play a"


def test_it_detonates_on_the_player_who_would_go_out():
    assert expert_step(table("3 7 k", "2 2 4 4", "a", pile="2 3 4 5 9")) == "detonate 2"


def test_it_plays_above_the_last_card_of_the_next_player():
    assert expert_step(table("3 4 5 k", "10", "2 2 6 6 8 8", pile="2")) == "play k"


def test_it_goes_out_rather_than_yield():
    assert expert_step(table("7", "2 2 3", pile="2 3 4 5 9")) == "detonate 1"


def test_it_takes_the_lead_in_the_last_turn():
    state = table("5 9 9 k", "2 3 4 6 6", "8 8", pile="2 3 5", max_turns=1, fewest_wins=True)
    assert expert_step(state) == "play 5"


def test_it_fights_on_in_a_lost_game():
    state = table("2 3 4 7 8 8 9 9 10 10 j j q q k", "a", pile="2 3 4 5 6")
    assert expert_step(state) == "detonate 1"


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_weights_fit_the_features(players):
    network = shipped(players)
    assert len(network.inputs) == inputs_needed(variants(players)[0])
    assert unpacked(network.packed()).packed() == network.packed()


@pytest.mark.parametrize(
    "options", [{"players": 2, "jokers": 2}, {"deck": "numbers"}, {"players": 4, "dump": "under"}]
)
def test_it_plays_every_option(options):
    state, rng = spieltisch.load("detonator", max_turns=20, **options).new_state(), random.Random(0)
    expert = spieltisch.bot("expert", seed=0, effort=5)
    while state.play_chance(rng) is not None and state.actor is not None:
        state.play(expert.choose(state.view(state.actor)))
    assert state.outcome
