import pytest

import spieltisch
from spieltisch.bots.expert import expert_of
from spieltisch.bots.search import SearchBot
from spieltisch.core.dice import Dice
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import Words
from tests.games.hera_and_zeus.oracle import Oracle, layout_of
from tests.games.hera_and_zeus.situations import eventful_game, opened
from tests.games.hera_and_zeus.variants import VARIANTS
from tests.playing import refusal

SMALL = {"cards": "all=0 s2=2 s5=9", "hand": 4}


def presenter(language="en", **options):
    return presenter_for(spieltisch.load("hera-and-zeus", **options), Words(language))


def test_the_deck_and_the_opening_hand_are_the_variants():
    game = spieltisch.load("hera-and-zeus", **SMALL)
    assert game.new_state().odds() == {"card s5": 9, "card s2": 2}
    state = opened("s5 s5 s2 s5", "s2 s2 s5 s5", game=game)
    assert state.view(0).observation()["hand"] == ["s5"]
    assert "not in your hand" in refusal(state, "place medusa a1")
    state.play("draw")
    assert state.odds() == {"card s5": 6, "card s2": 1, "card hostage": 1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cards": "s6=3"}, "at most 43 cards, the hostage included. It has 44"),
        ({"cards": "all=0 s2=8"}, "It has 9, and the hand takes 9"),
        ({"hand": 8}, "has 6 without one, so the hand needs 9 cards, not 8"),
        ({"cards": "hostage=0"}, "Each deck has one hostage"),
        ({"cards": "hades=2"}, "takes 0 to 1 copies"),
    ],
)
def test_a_broken_condition_is_named_with_its_numbers(options, message):
    with pytest.raises(ValueError, match=message):
        spieltisch.load("hera-and-zeus", **options)


def test_what_differs_is_said_plainly():
    assert presenter(cards="s6=1 hades=0", hand=8).differences() == [
        "The card Hades is left out.",
        "Copies of the card Artemis / Apollo: 1 instead of 2.",
        "Cards in the opening hand: 8 instead of 9.",
    ]


@pytest.mark.parametrize(("language", "nine"), [("en", "nine"), ("de", "neun"), ("fr", "neuf")])
def test_no_rule_states_a_number_that_the_variant_changes(language, nine):
    usual, variant = presenter(language).rules(), presenter(language, **SMALL).rules()
    assert all(text in usual and text not in variant for text in (nine, "| 1 | 9 |", "(2)"))
    assert "| 5 | 9 |" in variant


def test_only_the_cards_that_there_are_have_notes():
    assert [note.name for note in presenter(**SMALL).cards()] == [
        "Hydra / Giant",
        "Amazon / Hero",
        "Io / Argus",
    ]


def test_search_plays_what_the_expert_cannot_read():
    def is_search(**options):
        return type(expert_of(spieltisch.load("hera-and-zeus", **options), 1, 1, None)) is SearchBot

    assert is_search(cards="hades=0") and not is_search(hand=12)


@pytest.mark.parametrize("name", VARIANTS)
def test_every_sample_could_have_come_about(name):
    states = list(eventful_game(1, **VARIANTS[name]))
    for state in states[-2:]:
        for viewer, seat in ((0, 1), (None, 0)):
            oracle, knowledge = Oracle(state, viewer, seat), state.view(viewer).knowledge
            assert oracle.allows(layout_of(knowledge.sample(Dice(1)), seat))
