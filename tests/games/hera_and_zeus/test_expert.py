import random
from collections import Counter
from types import SimpleNamespace
from unittest import mock

import pytest

import spieltisch
from spieltisch.bots.learned.network import features_for, network_of
from spieltisch.bots.learned.search import Search
from spieltisch.core.dice import Dice
from spieltisch.games.hera_and_zeus.bots.expert import HeraExpert
from spieltisch.games.hera_and_zeus.bots.sight import is_futile
from spieltisch.games.hera_and_zeus.knowledge.hand_log import empty_hand_log
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules.bags import PRINTED
from spieltisch.games.hera_and_zeus.rules.cards import HOSTAGE, NAMES
from tests.games.hera_and_zeus.situations import GAME, after, draws, opened, situation

NETWORK = network_of(HeraExpert().weights, 2)
FIGHTERS = "s2 s5 s5 s3 s3 s3 s4 s4 s4"


def choice(state, seed=0, effort=50):
    return spieltisch.bot("expert", seed=seed, effort=effort).choose(state.view(state.actor))


def after_turn(state, seed=0, effort=50):
    state, seat = state.copy(), state.actor
    while state.actor == seat:
        state.play(choice(state, seed, effort))
        state.play_chance(random.Random(seed))
    return state


def beliefs(state):
    return Search(NETWORK, features_for(GAME), state.view(state.actor), Dice(0)).sampler


def test_it_finds_a_forced_win_in_two_steps():
    state = opened("s3 s3 s3 pythia s7 s6 s5 s4 s4", FIGHTERS, draws("s2 s2 s2"))
    after(state, draws("hostage") + ", place hostage a2, place s3 b2, pythia a")
    assert after_turn(state).outcome[:2] == ((0,), "hostage")


def test_it_takes_a_sure_win_at_once():
    state = opened("s3 s3 s3 pythia pegasus s6 s5 s4 s4", "s2 s2 s2 s3 s3 s3 s4 s4 s4", draws("s2 s2 s2"))
    after(state, "place s3 a1, place s3 b1, place s3 c1, place s2 a2, place s2 b2, place s2 c2")
    after(state, "place s4 a1, place s4 b1, place s4 c1, " + draws("s2 s2 s4"))
    after(state, draws("hostage s5") + ", place s5 a1, pythia hand")
    assert choice(state, effort=1) == "pegasus hand"


def test_it_covers_a_hostage_that_has_come_to_the_front():
    state = opened("s2 s3 s3 s7 s6 s5 s4 s4 medusa", "s6 s5 s5 s3 s3 s3 s4 s4 s4", draws("hostage"))
    after(state, f"place hostage a2, place s4 b1, {draws('s2 s2')}, place s3 b2, challenge a")
    end = after_turn(state)
    assert end.actor == 1
    assert end._position.side(0).card(0) != HOSTAGE


@pytest.mark.parametrize(
    ("step", "futile"),
    [
        ("challenge a", True),
        ("challenge b", False),
        ("challenge c", False),
        ("pegasus a", True),
        ("pegasus b", False),
        ("pythia a", True),
        ("pythia c", False),
        ("persephone", True),
        ("draw", False),
    ],
)
def test_a_step_is_futile_if_it_plainly_only_loses_a_card(step, futile):
    hera = {"a": "s3", "b": "s2", "c": "s2", "hand": "pegasus pythia persephone"}
    state = situation(hera, {"a": "s6!", "b": "s7", "c": "medusa! s4"})
    assert is_futile(state._position, state.game.actions[step]) == futile


def in_the_open(hera, zeus, actions):
    """The search's step in a situation in which Hera knows every card."""
    position = situation(hera, zeus, actions=actions, turn=41)._position
    hand_logs = [empty_hand_log(PRINTED), empty_hand_log(PRINTED)]
    for hand_log, side in zip(hand_logs, (position.own, position.other), strict=True):
        for card in PRINTED.cards_in(PRINTED.deck & ~side.deck):
            hand_log.draw(card)
        for card in PRINTED.cards_in(PRINTED.deck & ~side.deck):
            hand_log.give_up(card)
        for card in PRINTED.cards_in(side.hand):
            hand_log.receive(card)
        hand_log.pile = side.pile
    view = SimpleNamespace(game=GAME, knowledge=HeraKnowledge(position, *hand_logs))
    with mock.patch("spieltisch.bots.learned.search.notes_of", return_value=()):
        search = Search(NETWORK, features_for(GAME), view, Dice(0))
    search.run(256)
    return GAME.notation[search.ranking()[0]]


STRONG = {"a": "s7! s5", "b": "s6! s5 s5 hostage", "c": "s6! s4", "hand": "s4 s4 s3"}
WEAK = {"a": "s2! s2", "b": "s3! hostage", "c": "s2! s3", "hand": "s2 s2 s3"}


def test_when_all_is_lost_it_throws_no_card_away():
    assert not in_the_open(WEAK | {"deck": ""}, STRONG, 3).startswith("challenge")


def test_when_all_is_won_it_throws_no_card_away():
    hera = STRONG | {"a": "s2! s7", "hand": "pegasus persephone s4"}
    step = in_the_open(hera, WEAK | {"a": "s3! s2", "deck": "", "hand": ""}, 3)
    assert step not in ("challenge a", "pegasus a", "pegasus b", "pegasus c", "persephone")


def test_it_hides_the_hostage_at_the_back_and_not_always_in_one_lane():
    state = opened("s5 s5 s5 s4 s4 s4 s3 s3 s3", FIGHTERS, "place s4 a1, place s4 b1, place s4 c1")
    after(state, f"{draws('s2 s2 s2')}, place s3 a3, place s3 b3, place s3 c3")
    after(state, f"place s3 a2, place s3 b2, place s3 c2, {draws('hostage')}")
    steps = {choice(state, seed, 20) for seed in range(20)}
    hideouts = {step[-2:] for step in steps if step.startswith("place hostage")}
    assert len(hideouts) > 1
    assert hideouts <= {"a4", "b4", "c4"}


def test_it_expects_fighters_at_the_front_and_pegasi_in_the_hand():
    belief = beliefs(opened(FIGHTERS, FIGHTERS))
    fronts = Counter(NAMES[belief.next().other.card(0)] for _ in range(150))
    assert fronts["hostage"] == 0
    assert fronts["pegasus"] / 9 < fronts["s4"] / 4
