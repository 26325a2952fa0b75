import random

import pytest

import spieltisch
from spieltisch.bots.learned.network import WIN
from spieltisch.bots.learned.rollouts import RATED_STEPS
from spieltisch.bots.ratings import adviser_for, ratings
from spieltisch.core.game import View
from spieltisch.core.memory import Memory
from spieltisch.core.persistent_list import PersistentList
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from tests.games.detonator.situations import dealt, set_up
from tests.playing import random_state


def counted(state):
    """The view of a seat that has seen every card go by."""
    position = state._position
    knowledge = DetonatorKnowledge(position.copy())
    for seat, holding in enumerate(knowledge.holdings):
        holding.seen, holding.seen_in_reserve = position.hand(seat), position.reserve(seat)
    view = View(state.game, 0, 0, None, Memory(PersistentList(), knowledge))
    # The cards that the situation does not name are out of the game.
    in_play = sum(position.hand(seat) + position.reserve(seat) for seat in range(position.seats))
    position.variant.deck = in_play + position.pile + position.stock
    return view


def expert_step(state):
    return spieltisch.bot("expert", seed=0, effort=200).choose(counted(state))


def forced_win():
    """The ace makes the opponent lay a 2, which the 6 beats. The 6 at once would be equalled."""
    return set_up("6 a", "2 6 6", pile="2 3 5")


def test_it_finds_a_forced_win():
    assert expert_step(forced_win()) == "play a"


def test_a_win_passed_over_is_rated_clearly_worse():
    best, other = ratings(counted(forced_win()), effort=200)
    assert (best.step, other.step) == ("play a", "play 6")
    assert best.chance > 0.9
    assert other.chance < best.chance - 0.1


def test_it_detonates_on_the_player_who_would_go_out():
    assert expert_step(set_up("3 7 k", "2 2 4 4", "a", pile="2 3 4 5 9")) == "detonate 2"


def test_it_plays_above_the_last_card_of_the_next_player():
    assert expert_step(set_up("3 4 5 k", "10", "2 2 6 6 8 8", pile="2")) == "play k"


def test_it_goes_out_rather_than_yield():
    assert expert_step(set_up("7", "2 2 3", pile="2 3 4 5 9")) == "detonate 1"


def test_it_takes_the_lead_in_the_last_turn():
    state = set_up("5 9 9 k", "2 3 4 6 6", "8 8", pile="2 3 5", max_turns=1, fewest_wins=True)
    assert expert_step(state) == "play 5"


def test_it_ties_the_leaders_if_it_cannot_win():
    hands = "5 6 6 9 9 10 10 j j q q k", "2 3 4 6 a a", "8 8"
    assert expert_step(set_up(*hands, pile="2 3 5", max_turns=1, fewest_wins=True)) == "play 5"


def test_it_fights_on_in_a_lost_game():
    state = set_up("2 3 4 7 8 8 9 9 10 10 j j q q k", "a", pile="2 3 4 5 6")
    assert expert_step(state) == "detonate 1"


def test_however_long_the_game_it_gives_none_away():
    state = set_up("3 7 k", "2 2 4 4", "a", pile="2 3 4 5 9")
    state._position.turns_played = 1500
    assert expert_step(state) == "detonate 2"


def test_a_long_game_does_not_make_it_careless():
    states = [random_state(spieltisch.load("detonator"), seed, 80 + seed) for seed in range(45)]
    states = [state for state in states if state.actor == 0]
    early = [expert_step(state) for state in states]
    for state in states:
        state._position.turns_played = 1500
    assert len(early) > 5
    assert [expert_step(state) for state in states] == early


def test_it_stops_thinking_when_every_line_is_played_out():
    view = counted(set_up("5 9 k", "2 3 4 6", "8 8", pile="5", stock="", max_turns=3, fewest_wins=True))
    assert spieltisch.bot("expert", seed=0, seconds=3600).choose(view) in view.legal_steps()


def test_it_rates_steps_while_cards_are_hidden():
    state = dealt("2 3 4 5 6 7 8 9 10 j", "2 3 4 5 6 7 8 9 10 j", "2 3 4 5 6 q q k k a", flip="8")
    rated = ratings(state.view(0), effort=60, also=state.legal_steps())
    assert {rating.step for rating in rated} == set(state.legal_steps())
    assert all(0.1 < rating.chance < 0.8 for rating in rated)


@pytest.mark.parametrize(
    "options", [{"players": 2, "jokers": 2}, {"deck": "numbers"}, {"players": 4, "dump": "under"}]
)
def test_it_plays_every_option(options):
    state, rng = spieltisch.load("detonator", max_turns=20, **options).new_state(), random.Random(0)
    player = spieltisch.bot("expert", seed=0, effort=5)
    while state.play_chance(rng) is not None and state.actor is not None:
        state.play(player.choose(state.view(state.actor)))
    assert state.outcome


def test_its_chances_leave_room_for_a_tie_at_the_limit():
    hands = "2 5 9 j k", "3 6 9 q a", "4 6 10 j k"
    view = counted(set_up(*hands, pile="2", max_turns=9, fewest_wins=True))
    expert = adviser_for(view, 0, 30, None)
    advice = expert.advice(view, expert.begin(view))
    advice.trials.shuffle()
    search = advice.trials.search
    playouts = [deal.branch(advice.actions[0], luck) for deal, luck in advice.trials.deals]
    own, *_, nobody = search.played_out(playouts, RATED_STEPS)[0].mean(axis=0) / WIN
    assert nobody > 0.3
    assert ratings(view, effort=30)[0].chance == pytest.approx(own, abs=0.04)
