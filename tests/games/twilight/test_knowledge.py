import random
from collections import Counter
from contextlib import suppress
from itertools import permutations

import pytest

import spieltisch
from spieltisch.core.dice import Dice
from spieltisch.games.twilight.rules.cards import MOON, NAMES, SUN, of_cult
from tests.chi_square import assert_by_their_odds
from tests.games.twilight.situations import PLAIN_HANDS, dealt
from tests.playing import play_on, played, random_state


def backs(position):
    return [of_cult(position.hand(place), cult).bit_count() for place in range(4) for cult in (MOON, SUN)]


@pytest.mark.parametrize("steps", [10, 28, 45, 110])
@pytest.mark.parametrize("seat", [0, 1, None])
def test_samples_keep_every_back_and_the_new_moons_open_hand(seat, steps):
    state = random_state(spieltisch.load("twilight", players=3), 5, steps)
    for seed in range(20):
        sample = state.view(seat).sample(seed)._position
        assert backs(sample) == backs(state._position)
        assert sample.hand(2) == state._position.hand(2)


def test_an_unseen_card_is_in_each_hand_as_often_as_its_backs_suggest():
    state = spieltisch.load("twilight").new_state()
    state.play_chance(random.Random(4))
    position, view = state._position, state.view(0)
    card = next(card for card in range(14) if position.holder(card) != 0)
    holders = Counter(view.sample(seed)._position.holder(card) for seed in range(3000))
    moon_backs = backs(position)[2::2]
    assert [holders[place] / 3000 for place in (1, 2, 3)] == pytest.approx(
        [count / sum(moon_backs) for count in moon_backs], abs=0.03
    )


def hands(position):
    return tuple(map(position.hand, range(4)))


@pytest.mark.parametrize("seat", [0, None])
def test_deals_come_by_their_odds(seat):
    """Every order of dealing is equally likely. So try each order of the last five unseen cards."""
    state, rng = spieltisch.load("twilight").new_state(), random.Random(8)
    state.play_chance(rng)
    while len(unseen := [card for card in range(28) if state._position.holder(card) not in (-1, seat)]) > 5:
        play_on(state, rng, 1)
    view, deals, odds = state.view(seat), [f"deal {NAMES[card]}" for card in unseen], Counter()
    for order in permutations(deals):
        instead = dict(zip(deals, order, strict=True))
        with suppress(ValueError):
            other = played(state.game, [instead.get(step, step) for step in state.steps])
            if list(other.view(seat).history) == list(view.history):
                odds[hands(other._position)] += 1
    assert len(odds) > 3
    dice = Dice(0)
    assert_by_their_odds([hands(view.knowledge.sample(dice)) for _ in range(1000)], odds)


def test_backs_alone_can_give_a_whole_hand_away():
    state = dealt(PLAIN_HANDS)
    assert {state.view(0).sample(seed)._position.hand(2) for seed in range(9)} == {state._position.hand(2)}
