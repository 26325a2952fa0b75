import pytest

import spieltisch
from spieltisch.authoring.paper import paper_for
from spieltisch.games.twilight.coach.foresight import is_safe_for, trick_with
from spieltisch.games.twilight.rules.cards import NAMES, SUN
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import Words
from tests.games.twilight.situations import trick
from tests.playing import played, refusal

TWO_TRICKS = "all=0 priest=1 novice=1 7=1 temple=1"


def presenter(language="en", cards=TWO_TRICKS):
    return presenter_for(spieltisch.load("twilight", cards=cards), Words(language))


def test_a_deal_has_as_many_tricks_as_a_hand_has_cards():
    game = spieltisch.load("twilight", cards=TWO_TRICKS)
    assert len(game.new_state().odds()) == 8
    assert "All 8 cards" in refusal(game.new_state(), "ask 1")
    assert "without that card" in refusal(game.new_state(), "deal sun-3")
    faces = ("priest", "temple", "novice", "7")
    state = played(game, [f"deal {cult}-{face}" for face in faces for cult in ("moon", "sun")])
    assert presenter().progress(state.view(0)) == "Deal 1, trick 1 of 2."
    assert "without that card" in refusal(state, "play moon-3")
    trick(state, "moon-priest sun-priest moon-temple sun-temple moon-novice sun-novice moon-7 sun-7")
    assert state.view(0).observation()["totals"] == [36, 0, 36, 0]
    assert len(state.odds()) == 8


@pytest.mark.parametrize(("cards", "left"), [("3=0", 13), ("all=0", 0)])
def test_the_cards_must_make_four_equal_hands(cards, left):
    with pytest.raises(ValueError, match=f"even number of cards.* It has {left}") as refused:
        spieltisch.load("twilight", cards=cards)
    assert refused.value.options == ("cards",)


def test_what_differs_is_said_plainly():
    assert presenter(cards="3=0 high-priest=0").differences() == ["The cards High Priest and 3 are left out."]


@pytest.mark.parametrize(
    ("language", "printed", "changed"),
    [
        ("en", ("14 cards", "seven", "Obelisk"), ("same 4 cards", "gets 2 cards", "has 2 tricks")),
        ("de", ("14 Karten", "sieb", "Obelisk"), ("gleichen 4 Karten", "bekommen 2 Karten", "2 Stiche")),
        ("fr", ("14 cartes", "sept", "Obélisque"), ("mêmes 4 cartes", "reçoit 2 cartes", "2 plis")),
    ],
)
def test_no_rule_states_a_number_or_a_card_that_the_variant_changes(language, printed, changed):
    def pages(cards):
        words = presenter(language, cards)
        return words.rules().split("\n## ", 2)[2] + paper_for(words.game, Words(language)).summary()

    usual, variant = pages(""), pages(TWO_TRICKS)
    assert all(text in usual and text not in variant for text in printed)
    assert all(text in variant for text in changed)


def test_a_cards_note_goes_by_the_cards_that_there_are():
    _, novice, _, _ = presenter().cards()
    assert "number 2 of 2" in novice.text


def test_a_trick_is_safe_for_a_cult_that_cannot_help_taking_it():
    game = spieltisch.load("twilight", cards=TWO_TRICKS)
    faces = ("priest", "novice", "7", "temple")
    state = played(game, [f"deal {cult}-{face}" for face in faces for cult in ("moon", "sun")])
    trick(state, "moon-priest sun-7 moon-novice sun-novice moon-7")
    assert not trick_with(state._position, NAMES.index("sun-temple")).falls_to(SUN)
    assert is_safe_for(state._position, NAMES.index("sun-temple"), SUN)
