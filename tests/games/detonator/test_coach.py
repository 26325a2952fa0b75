from spieltisch.core.bits import has
from spieltisch.games.detonator.coach.foresight import after, can_win, holdable
from spieltisch.games.detonator.rules.cards import one_of_each
from tests.coaching import memory, warnings, why
from tests.games.detonator.situations import dealt
from tests.text.moments import game_of, moments

HANDS = "2 3 5 7 8 8 9 j j k", "2 4 4 5 6 9 10 q q a"


def test_a_dump_is_explained_by_its_victims_cards():
    state = dealt(*HANDS, flip="2", then="play 3, play 4, play 5, play 6")
    assert why(state, "detonate 1", "play 8") == (
        "It dumps the pile on Ben, who then has 14 cards instead of 8. "
        "Ben gets low cards, which are hard to get rid of: 2, 3, 4, 5 and 6."
    )
    assert "It keeps the 7" in why(state, "play 8", "detonate 1")


def test_what_a_yield_betrayed_is_used_and_remembered():
    state = dealt("2 3 5 7 8 8 9 j j k", "2 2 3 4 4 5 6 6 7 8", flip="3", then="play 9, yield, draw a")
    assert why(state, "play j", "play 3").startswith("Ben cannot hold a card as high as a jack.")
    aid = memory(state, 0)
    assert aid["Ben, hand"] == "9 unknown cards, at least 2, at most 8"
    assert aid["Ben, reserve"] == "1 unknown card"
    assert aid["In the pile"] == "2, 3, 9"
    assert aid["Not yet seen"].startswith("2 twice, 3 twice, 4 four times, 5 three times")


def test_a_step_that_loses_at_the_turn_limit_is_warned_of_only_if_another_does_not():
    ending = {"fewest_wins": True, "max_turns": 4}
    state = dealt(*HANDS, flip="2", then="play 3, play 4, play 5", **ending)
    assert warnings(state) == {}
    state = dealt(*HANDS, flip="2", then="play 2, play 4, play 5", **ending)
    assert list(warnings(state)) == ["play 6", "play 9", "play 10", "play q", "play a"]
    assert warnings(state)["play a"] == "Anna then wins at the turn limit, with the fewest cards. Go ahead?"
    state = dealt(*HANDS, flip="2", then="play 2, play 4, play 8", **ending)
    assert warnings(state) == {}


def test_every_warning_comes_true_and_leaves_a_way_out():
    warned = 0
    for seed in range(40):
        options = {"players": 2 + seed % 2, "fewest_wins": True, "max_turns": (2000, 12)[seed % 4 > 1]}
        for state in game_of("detonator", options, seed):
            found = {} if state.actor is None else warnings(state)
            assert not found or len(found) < len(state.legal_steps())
            for step in found:
                end = after(state._position, state.game.actions[step])
                assert not has(end.winners, state.actor)
                assert end.winners or can_win(end)
                warned += 1
    assert warned > 3


def test_a_rank_that_is_ruled_out_is_never_in_the_hand():
    for state in moments("detonator"):
        for seat in range(state.game.players):
            held = one_of_each(state._position.hand(seat))
            assert held & holdable(state.view(state.actor), seat) == held
