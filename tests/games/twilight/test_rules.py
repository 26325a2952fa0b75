import pytest

import spieltisch
from spieltisch.games.twilight.rules.cards import MOON, NAMES, SUN, score
from spieltisch.games.twilight.rules.options import match_of
from tests.games.twilight.situations import PLAIN_HANDS, cards, dealt, finish_with_totals, trick
from tests.playing import refusal


def test_seventeen_souls_with_the_own_obelisk_make_51_points():
    taken = cards("sun-7 moon-3 sun-obelisk moon-temple sun-adept moon-4 sun-hierarch moon-novice")
    assert score(taken, SUN) == 51


def test_souls_without_a_sanctuary_of_the_own_cult_score_nothing():
    assert score(cards("moon-7 moon-6 sun-obelisk"), MOON) == 0


def test_the_multipliers_of_several_sanctuaries_add_up():
    assert score(cards("sun-5 moon-altar moon-temple moon-obelisk"), MOON) == 30


def test_a_turn_offers_own_cards_of_the_own_cult_and_everyone_who_holds_one():
    state = dealt(["moon-3 sun-3 sun-4 sun-5 sun-6 sun-7 sun-altar", "", "", ""])
    assert state.legal_steps() == ["play moon-3", "ask 1", "ask 2"]
    assert "needs a Moon card" in refusal(state, "play sun-3")
    assert "holds a card of your cult" in refusal(state, "ask 3")
    assert "someone else" in refusal(state, "ask 0")


def test_an_asked_player_chooses_the_card_and_it_counts_for_the_asker():
    state = dealt(PLAIN_HANDS)
    state.play("ask 2")
    assert state.actor == 2
    assert "cannot ask" in refusal(state, "ask 0")
    state.play("play moon-4")
    assert state.actor == 1
    trick(state, "sun-3 moon-5 sun-4")
    assert state.actor == 0


def test_the_highest_card_takes_the_trick_whatever_its_cult():
    state = dealt(PLAIN_HANDS)
    trick(state, "moon-priest sun-high-priest moon-7 sun-7")
    assert state.actor == 1
    assert state._position.sun_taken == cards("moon-priest sun-high-priest moon-7 sun-7")


def test_of_equal_cards_the_earlier_wins_and_all_souls_are_equal():
    state = dealt(PLAIN_HANDS)
    trick(state, "moon-3 sun-3 moon-7 sun-7")
    assert state.actor == 0


def test_a_purgatory_wins_the_lead_and_leaves_the_trick_to_the_next_taker():
    state = dealt(PLAIN_HANDS)
    trick(state, "moon-hierarch sun-purgatory moon-7 sun-7")
    assert (state.actor, state._position.moon_taken, state._position.sun_taken) == (1, 0, 0)
    trick(state, "sun-3 moon-6 sun-6 moon-novice")
    assert state._position.moon_taken.bit_count() == 8


def test_after_two_purgatories_running_both_tricks_wait():
    state = dealt(PLAIN_HANDS)
    trick(state, "moon-purgatory sun-3 moon-7 sun-7")
    trick(state, "moon-3 sun-purgatory moon-6 sun-6")
    trick(state, "sun-hierarch moon-5 sun-5 moon-novice")
    assert state._position.sun_taken.bit_count() == 12


def test_a_last_trick_with_a_purgatory_counts_for_nobody():
    state = dealt(PLAIN_HANDS, max_deals=1)
    trick(state, "moon-hierarch sun-hierarch moon-altar sun-altar")
    trick(state, "moon-high-priest sun-high-priest moon-4 sun-4")
    trick(state, "moon-priest sun-priest moon-5 sun-5")
    trick(state, "moon-adept sun-adept moon-6 sun-6")
    trick(state, "moon-novice sun-novice moon-temple sun-temple")
    trick(state, "moon-3 sun-3 moon-obelisk sun-obelisk")
    trick(state, "moon-purgatory sun-purgatory moon-7 sun-7")
    assert state.outcome == ((0, 2), "deal-limit", (46 * 6, 0, 46 * 6, 0))


def test_a_player_with_an_empty_hand_still_has_turns():
    state = dealt(PLAIN_HANDS)
    trick(state, "moon-hierarch sun-3 ask-0 moon-3 sun-4")
    trick(state, "moon-high-priest sun-novice ask-0 moon-novice sun-5")
    trick(state, "moon-priest sun-adept ask-0 moon-adept sun-6")
    trick(state, "moon-purgatory sun-priest moon-7 sun-7")
    assert state._position.hand(0) == 0
    assert (state.actor, state.legal_steps()) == (0, ["ask 2"])


def test_with_four_players_the_first_lead_passes_to_the_left():
    state = finish_with_totals([0, 0])
    state.play_chance()
    assert state.actor == 1


def test_the_soloist_plays_both_moon_hands_and_asks_only_the_sun():
    state = dealt(["moon-3 sun-3 sun-4 sun-5 sun-6 sun-7 sun-altar", "", "", ""], players=3)
    assert {"play moon-3", "play moon-7", "ask 1"} <= set(state.legal_steps())
    assert "without asking" in refusal(state, "ask 2")


def test_a_sun_card_asked_of_the_new_moon_comes_from_that_very_hand():
    state = dealt(["moon-3 sun-3", "", "sun-7", ""], players=3)
    state.play("play moon-3")
    state.play("ask 2")
    assert state.actor == 0
    assert "play sun-7" in state.legal_steps()
    assert "hand that was asked" in refusal(state, "play sun-3")


@pytest.mark.parametrize(("fixed_teams", "soloists"), [(False, [0, 2, 1, 0]), (True, [0, 0, 0, 0])])
def test_the_soloists_role_passes_to_the_right_unless_teams_are_fixed(fixed_teams, soloists):
    match = match_of(spieltisch.load("twilight", players=3, fixed_teams=fixed_teams).options)
    assert [match.seat_at(0, deal) for deal in range(4)] == soloists


@pytest.mark.parametrize(
    ("totals", "options", "winners", "reason"),
    [
        ([1000, 999], {}, (0, 2), "target"),
        ([1010, 1020], {}, (1, 3), "target"),
        ([333, 1200], {"exact": True}, (0, 2), "exact"),
        ([666, 333], {"exact": True}, (1, 3), "exact"),
        ([500, 40], {"max_deals": 1}, (0, 2), "deal-limit"),
        ([500, 500], {"max_deals": 1}, (), "deal-limit"),
        ([400, 1000, 20], {"players": 3}, (1,), "target"),
        ([400, 1000], {"players": 3, "fixed_teams": True}, (1, 2), "target"),
        ([400, 0, 0, 1000], {"players": 3, "new_moon_scores": True}, (), "target"),
    ],
)
def test_the_best_goal_that_one_party_meets_alone_ends_the_game(totals, options, winners, reason):
    assert finish_with_totals(totals, **options).outcome[:2] == (winners, reason)


@pytest.mark.parametrize(
    ("totals", "options"),
    [([999, 333], {}), ([1100, 1100], {}), ([1100, 333, 333], {"players": 3, "exact": True})],
)
def test_play_goes_on_when_no_goal_is_met_or_the_best_is_shared(totals, options):
    assert finish_with_totals(totals, **options).actor == spieltisch.CHANCE


@pytest.mark.parametrize(
    "options",
    [
        {"fixed_teams": True},
        {"new_moon_scores": True},
        {"players": 3, "fixed_teams": True, "new_moon_scores": True},
        {"exact": True, "target": 500},
    ],
)
def test_options_that_exclude_each_other_are_named(options):
    names = {"fixed_teams": "Fixed teams", "new_moon_scores": "New Moon scores", "target": "target"}
    with pytest.raises(ValueError, match=names[list(options)[-1]]):
        spieltisch.load("twilight", **options)


def test_a_card_is_dealt_once():
    state = spieltisch.load("twilight").new_state()
    state.play(f"deal {NAMES[0]}")
    assert "already been dealt" in refusal(state, f"deal {NAMES[0]}")
