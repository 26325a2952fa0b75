import math
import random

import pytest

import spieltisch
from spieltisch.bots.learned.network import features_for, network_of
from spieltisch.bots.learned.noise import ONE
from spieltisch.bots.learned.search import Search
from spieltisch.core.bits import listed
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.games.twilight.bots.deal import ASKING, deal_of
from spieltisch.games.twilight.bots.endgame import Endgame
from spieltisch.games.twilight.bots.expert import TwilightExpert
from spieltisch.games.twilight.bots.hidden import LikelyHands
from spieltisch.games.twilight.bots.stakes import Stakes
from spieltisch.games.twilight.rules.actions import ASK, PLAY
from spieltisch.games.twilight.rules.cards import CARDS, MOON, PER_CULT, SUN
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
                totals = [goal - gain, 0]
                assert wins[choice(view, totals if cult == MOON else totals[::-1], effort=20)]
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


def test_from_the_others_play_it_places_the_unseen_cards_better_than_by_their_backs():
    player, hits = spieltisch.bot("expert", seed=0, effort=1), [0, 0]
    for seed in range(30):
        state = with_cards_left(28, seed)
        while state._position.played < 12:
            state.play(player.choose(state.view(state.actor)))
        view, truth = state.view(state.actor), state._position
        search = Search(network_of(TwilightExpert().weights, 4), features_for(view.game), view, Dice(0))
        for index, sampler in enumerate((search.sampler, view.knowledge.sampler(Dice(0)))):
            for deal in (sampler.next() for _ in range(50)):
                hits[index] += sum(
                    deal.holder(card) == truth.holder(card) for card in listed(view.knowledge.unseen)
                )
    believed, fitting = hits
    assert believed > 1.1 * fitting


def test_likely_hands_come_by_their_odds():
    view = with_cards_left(28, 0).view(0)
    card, logits = listed(view.knowledge.unseen)[0], [0] * 4 * CARDS
    logits[CARDS + card] = ONE
    sampler = LikelyHands(view.knowledge, logits, Dice(0))
    first, *others = (view.knowledge.backs(place, MOON) for place in (1, 2, 3))
    share = sum(sampler.next().holder(card) == 1 for _ in range(1500)) / 1500
    assert share == pytest.approx(math.e * first / (math.e * first + sum(others)), abs=0.04)


def action_of(deal, move):
    return ASK + (deal.turn + move - ASKING) % 4 if move > ASKING else PLAY + deal.turn % 2 * PER_CULT + move


@pytest.mark.parametrize("players", [3, 4])
def test_its_own_deal_follows_the_rules(players):
    for seed in range(20):
        position, rng = with_cards_left(28, seed, players=players)._position, random.Random(seed)
        deal = deal_of(position)
        while position.actor >= 0:
            moves = [move for move in range(17) if deal.moves() >> move & 1]
            assert sorted(action_of(deal, move) for move in moves) == position.legal()
            move = rng.choice(moves)
            position.apply(action_of(deal, move))
            deal.make(move)
        assert [deal.score(MOON), deal.score(SUN)] == position.totals[:2]


def test_the_endgame_agrees_with_a_plain_search():
    for seed in range(10):
        position = with_cards_left(6, seed)._position
        deal, endgame = deal_of(position), Endgame(Stakes(position, 0), False, 6)
        while deal.cards_left():
            deal.make(endgame.best_move(deal))
        lead = minimax(position, MOON, lambda end: end.moon_lead)
        assert deal.score(MOON) - deal.score(SUN) == lead
