import math
import random

import pytest

import spieltisch
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.games.twilight.bots.expert import WEIGHT_FILES, events_of_deal, weights_for
from spieltisch.games.twilight.bots.expert.beliefs import Beliefs, clues_in
from spieltisch.games.twilight.bots.expert.deal import deal_of, suit_at
from spieltisch.games.twilight.bots.expert.endgame import Endgame
from spieltisch.games.twilight.bots.expert.features import SOUL_CARDS, WEIGHTS
from spieltisch.games.twilight.bots.expert.learned_policy import LearnedPolicy
from spieltisch.games.twilight.bots.expert.self_play import SelfPlay
from spieltisch.games.twilight.bots.expert.stakes import Stakes
from spieltisch.games.twilight.rules.cards import MOON, SUN
from tests.games.twilight.situations import dealt, trick

EVEN_WON_AND_LOST = pytest.mark.parametrize("totals", [[0, 0], [990, 0], [0, 990]])


def choice(view, totals=None, effort=100):
    if totals:
        view.knowledge.position.totals = totals
    return spieltisch.bot("expert", seed=1, effort=effort).choose(view)


def with_cards_left(cards, seed, **options):
    state, rng = spieltisch.load("twilight", **options).new_state(), random.Random(seed)
    state.play_chance(rng)
    while state._position.played < 28 - cards:
        state.play(rng.choice(state.legal_steps()))
    return state


def after(position, action):
    position = position.copy()
    position.apply(action)
    return position


def minimax(position, cult, worth):
    if position.actor < 0:
        return worth(position)
    best = max if position.actor % 2 == cult else min
    return best(minimax(after(position, action), cult, worth) for action in position.legal())


@EVEN_WON_AND_LOST
def test_it_takes_a_rich_trick(totals):
    state = dealt(["moon-7 moon-6", "sun-7", "moon-obelisk", "sun-hierarch sun-3 sun-altar"])
    trick(state, "moon-7 sun-7 moon-obelisk")
    assert choice(state.view(3), totals) == "play sun-hierarch"


@EVEN_WON_AND_LOST
def test_it_gives_its_partners_trick_the_obelisk(totals):
    state = dealt(["moon-7", "sun-hierarch", "moon-6", "sun-obelisk sun-purgatory sun-novice"])
    trick(state, "moon-7 sun-hierarch moon-6")
    assert choice(state.view(3), totals) == "play sun-obelisk"


@EVEN_WON_AND_LOST
def test_it_wins_a_trick_for_a_partner_who_asks_but_not_for_an_opponent(totals):
    cards = "sun-hierarch sun-3 moon-3 moon-4 moon-5 moon-6 moon-altar"
    for holder, hands, wanted in (
        (1, ["moon-7", cards.replace("moon-altar", "sun-7"), "moon-obelisk", ""], "sun-hierarch"),
        (0, [cards.replace("moon-altar", "moon-7"), "sun-7", "moon-obelisk", ""], "sun-3"),
    ):
        state = dealt(hands)
        trick(state, f"moon-7 sun-7 moon-obelisk ask-{holder}")
        assert choice(state.view(holder), totals) == f"play {wanted}"


@pytest.mark.parametrize("goal", [333, 1000])
def test_it_finds_a_forced_win_even_where_that_costs_points(goal):
    """In open endgames, with each total from which only some of the moves force the goal."""
    found = costly = 0
    for seed in range(30):
        state = with_cards_left(5, seed, exact=True)
        seat, cult = state.actor, state.actor % 2
        scores = set(outcomes(state, lambda score: score).values())
        for gain in scores - {0}:
            wins = outcomes(state, gain.__eq__ if goal == 333 else gain.__le__)
            if len(set(wins.values())) == 2:
                view = View(state.game, seat, seat, None, state.open_view().memory)
                assert wins[choice(view, [goal - gain, 0] if cult == MOON else [0, goal - gain], effort=20)]
                found += 1
                costly += gain < max(scores)
    assert found > 5
    assert costly or goal == 1000


def outcomes(state, worth):
    """For each step, the worth of its cult's score that the actor can force."""
    position, cult = state._position, state.actor % 2
    return {
        state.game.notation[action]: minimax(
            after(position, action), cult, lambda end: worth(end.totals[cult])
        )
        for action in position.legal()
    }


def test_an_opponent_who_had_to_give_a_winning_card_is_less_likely_to_hold_a_poor_one():
    clerics = "moon-purgatory moon-hierarch moon-high-priest moon-priest moon-adept moon-novice sun-altar"
    state = dealt(
        ["sun-hierarch sun-priest moon-7 moon-3 moon-4 moon-5 moon-6", "sun-7", "moon-obelisk", clerics]
    )
    trick(state, "moon-7 sun-7 moon-obelisk ask-0 sun-priest")
    view, dice = state.view(3), Dice(0)
    knowledge = view.knowledge

    def share_with_a_poor_card(informed):
        deal = deal_of(knowledge.sample(dice))
        clues = clues_in(events_of_deal(view), deal) if informed else []
        beliefs, hits = Beliefs(deal, knowledge.unseen, clues, LearnedPolicy(weights_for(4)), dice), 0
        for _ in range(400):
            beliefs.wander(5)
            hits += bool(suit_at(deal.sun, 0) & SOUL_CARDS)
        return hits / 400

    assert share_with_a_poor_card(True) < share_with_a_poor_card(False) - 0.1


@pytest.mark.parametrize("players", [3, 4])
def test_its_own_deal_follows_the_rules(players):
    for seed in range(20):
        position, rng = with_cards_left(28, seed, players=players)._position, random.Random(seed)
        deal = deal_of(position)
        while position.actor >= 0:
            moves = [move for move in range(17) if deal.moves() >> move & 1]
            assert sorted(map(deal.action_of, moves)) == position.legal()
            move = rng.choice(moves)
            position.apply(deal.action_of(move))
            deal.make(move)
        assert [deal.score(MOON), deal.score(SUN)] == position.totals[:2]


def test_the_endgame_agrees_with_a_plain_search():
    for seed in range(10):
        position = with_cards_left(6, seed)._position
        stakes = Stakes(position, 0)
        worth = Endgame(stakes, False, 6).solve(deal_of(position), 0, -math.inf, math.inf)
        assert worth == minimax(position, MOON, lambda end, stakes=stakes: stakes.worth_of(*end.totals))


def test_training_repeats_itself_and_fits_the_shipped_weights():
    first, second = SelfPlay(Dice(0)), SelfPlay(Dice(0))
    for self_play in (first, second):
        self_play.play(3, False, 9.0, 0.03)
    assert first.draft.weights == second.draft.weights
    assert len(set(first.draft.weights)) > 1
    assert {len(weights_for(players)) for players in WEIGHT_FILES} == {WEIGHTS}
