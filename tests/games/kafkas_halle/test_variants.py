import random

import pytest

import spieltisch
from spieltisch.bots.expert import expert_of
from spieltisch.bots.search import SearchBot
from spieltisch.games.kafkas_halle.board.editor import warnings
from spieltisch.games.kafkas_halle.bots import distance
from spieltisch.games.kafkas_halle.text.variants import RANK
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import LANGUAGES, Words
from tests.games.kafkas_halle.situations import actions_left, dealt, do, hand, pawns
from tests.games.kafkas_halle.variants import EMPTY
from tests.text.moments import speaker

MAZE = " ".join(
    f"{file}{rank}" for rank, gap in ((2, "h"), (4, "a"), (6, "h")) for file in "abcdefgh" if file != gap
)


def load(**options):
    return spieltisch.load("kafkas-halle", **options)


def presenter(language="en", **options):
    return presenter_for(load(**options), Words(language))


def distance_at_the_start(**options):
    position = load(**options).new_position()
    return distance.distance(position.hall, position.pieces, 0)


def test_the_hand_and_the_actions_are_the_variants():
    state = dealt("right", "", variant={"hand": 2, "actions": 4})
    assert (len(hand(state, 1)), actions_left(state)) == (2, 1)
    assert actions_left(do(state, "play right")) == 4


def test_a_lone_barrier_slides_the_way_it_lies_and_shoves_a_pawn():
    state = dealt("light", "", pawns="a1 c3", variant=EMPTY | {"light": "c6-c7"})
    assert pawns(do(state, "play light")) == "a1 c1"
    assert state.view(0).observation()["barriers"] == {"light": [["c2", "c3"]], "dark": []}


def test_a_hall_has_one_spelling():
    game = load(blocks=" G7 b2", light="E3 \u2013 d3 e6-d6", dark="c5-c4 b3-c3")
    assert game.changed_options() == {"blocks": "b2 g7", "dark": "b3-c3 c4-c5"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"blocks": "i9"}, "i9.* is no square"),
        ({"blocks": "a8"}, "corners stay free, but a8"),
        ({"blocks": "b2 b2"}, "twice, but b2"),
        ({"light": "c1-d1"}, "twice, but d1"),
        ({"light": "h2-a3"}, "share a side"),
        ({"dark": "b2"}, "share a side"),
        ({"dark": "b2-b3 c2-c3 f2-f3"}, "up to two barriers, not 3"),
        ({"cards": "all=4 left=7"}, "at most 70 permits. It has 71"),
        (
            {"cards": "extra=7 left=1", "hand": 6, "players": 2},
            "6 × 7 = 42. The deck has 50, and the deal takes 12",
        ),
    ],
)
def test_a_broken_condition_is_named(options, words):
    with pytest.raises(ValueError, match=words):
        load(**options)


def test_what_differs_is_said_plainly():
    blocks = "b2 d1 e1 a2 h3 a6 h7 d8 e8"
    assert presenter(cards="swap=0", actions=3, blocks=blocks, light="").differences() == [
        "The card Swap is left out.",
        "Actions in a turn: 3 instead of 2.",
        "The blocks on d4, d5, e4 and e5 are left out.",
        "A block is added on b2.",
        "Light barriers: none instead of d3-e3 and d6-e6.",
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_show_the_variants_hall_and_numbers(language):
    usual = presenter(language)
    assert usual.words.page(usual.game.title.package, "rules").rstrip() in usual.rules()
    page = presenter(language, **EMPTY | {"blocks": "b1", "dark": "c1-d1"}, cards="right=7 pull=5").rules()
    *_, (_, first_rank) = RANK.findall(page)
    assert first_rank[2:] == f"# {'F F' if language == 'fr' else 'D D'} . . . ."
    assert "| 4, 7, 4 |" in page and "| 5 | 2 |" in page


def test_the_way_leads_across_blocks_only_where_there_is_none_round_them():
    walled, maze = (dealt("", "", variant=EMPTY | {"blocks": blocks}) for blocks in ("a2 b1", MAZE))
    assert (
        "14 steps from the exit. No way is clear: there is a block on"
        in speaker(walled).score(walled.view(0))[0]
    )
    assert speaker(maze).score(maze.view(0))[0].endswith("is 28 steps from the exit.")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, None),
        (EMPTY | {"blocks": MAZE, "players": 4}, None),
        (EMPTY | {"blocks": "a7 b8"}, None),
        (EMPTY | {"blocks": "a7 b8", "players": 3}, "between a8 and h1 is shut"),
        (EMPTY | {"blocks": "a2 b1", "cards": "run-up=0"}, "cannot be reached"),
        (EMPTY | {"blocks": "a2 a3 b1 c1", "cards": "extra=0"}, "cannot be reached"),
        (EMPTY | {"blocks": "a2 a3 b1 c1"}, "Only a leap"),
        (EMPTY | {"blocks": "a2", "light": "b1-c1"}, None),
        (EMPTY | {"blocks": "a2", "light": "b1-c1", "cards": "light=0"}, "Only a leap"),
        (EMPTY | {"blocks": "a2 c2 d1", "light": "b1-c1"}, "Only a leap"),
        ({"cards": "left=0 right=0 back=0 forward=0"}, "move their own pawn"),
    ],
)
def test_the_editor_warns_of_an_exit_out_of_reach(options, words):
    assert [words in warning for warning in warnings(presenter(**options))] == ([True] if words else [])


def test_bots_tell_halls_apart_and_find_their_way_through_a_maze():
    assert (
        distance_at_the_start(**EMPTY) < distance_at_the_start(**EMPTY | {"blocks": "a2 b1"}) < distance.FAR
    )
    state, rng = load(**EMPTY | {"blocks": MAZE}, players=1, max_turns=150).new_state(), random.Random(1)
    assert played_out(state, "easy", rng).reason == "exit"


def played_out(state, name, rng):
    bot = spieltisch.bot(name, seed=1, effort=1)
    state.play_chance(rng)
    while not state.outcome:
        state.play(bot.choose(state.view(state.actor)))
        state.play_chance(rng)
    return state.outcome


@pytest.mark.parametrize("name", ["easy", "search", "expert"])
@pytest.mark.parametrize("cards", ["all=0 extra=7 clockwise=3", "all=0 veto-manipulate=7 swap=1"])
def test_bots_end_a_turn_that_could_go_on_for_ever(name, cards):
    state = load(cards=cards, hand=1 if "extra" in cards else 3, max_turns=1).new_state()
    assert played_out(state, name, random.Random(1)).reason == "turn-limit"


def test_search_plays_in_the_halls_that_the_expert_cannot_read():
    assert not isinstance(expert_of(load(cards="left=7", hand=6, actions=1), 1, 1, None), SearchBot)
    assert isinstance(expert_of(load(dark=""), 1, 1, None), SearchBot)
