import pytest

import spieltisch
from spieltisch.bots.expert import expert_of
from spieltisch.bots.search import SearchBot
from spieltisch.games.detonator.board.fuse import cords
from spieltisch.games.detonator.bots.expert import DetonatorExpert
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import Words
from tests.games.detonator.situations import dealt, play
from tests.playing import refusal


def presenter(language="en", **options):
    return presenter_for(spieltisch.load("detonator", **options), Words(language))


def test_the_hand_and_the_fuse_are_the_variants():
    state = dealt("3 7", "4 7", flip="2", hand=2, fuse=2, cards="k=0")
    assert state.legal_steps() == ["play 3", "play 7"]
    assert "one of 2 or more cards" in refusal(state, "detonate 1")
    assert "without that card" in refusal(state, "play k")
    assert play(state, "play 3").legal_steps() == ["play 4", "detonate 0"]


def test_a_card_must_be_left_after_the_deal():
    with pytest.raises(ValueError, match="It has 52, and 4 hands of 13 take 52") as refused:
        spieltisch.load("detonator", players=4, hand=13)
    assert refused.value.options == ("cards", "hand", "players")


def test_what_differs_is_said_plainly():
    assert presenter(players=2).differences() == []
    assert presenter(cards="2=0 3=0 q=2 k=2 a=1", hand=7, dump="under", fewest_wins=True).differences() == [
        "What a dump hands over: all but the card just played, which starts the new pile.",
        "Fewest cards win: on.",
        "The cards 2 and 3 are left out.",
        "Copies of the cards queen and king: 2 each instead of 4.",
        "Copies of the card ace: 1 instead of 4.",
        "Cards dealt to each player: 7 instead of 10.",
    ]


@pytest.mark.parametrize(
    ("language", "printed", "changed"),
    [
        ("en", ("ten cards", "five cards", "are 52"), ("of 7 cards", "has 1 card or", "are 48")),
        ("de", ("zehn Karten", "fünf Karten", "52 Karten"), ("mit 7 Karten", "Ab 1 Karte ist", "48 Karten")),
        ("fr", ("dix cartes", "cinq cartes", "en a 52"), ("de 7 cartes", "1 carte ou plus", "48 cartes")),
    ],
)
def test_no_rule_states_a_number_that_the_variant_changes(language, printed, changed):
    usual, variant = presenter(language).rules(), presenter(language, hand=7, fuse=1, cards="2=0").rules()
    assert all(text in usual and text not in variant for text in printed)
    assert all(text in variant for text in changed)


def test_a_cards_note_goes_by_the_cards_that_there_are():
    lowest, middle, highest = presenter(cards="all=0 4=4 9=4 k=4", hand=2).cards()
    assert "lowest" in lowest.text and "up to 4." in middle.text and "highest" in highest.text


@pytest.mark.parametrize(
    ("options", "kind"),
    [({"hand": 7}, DetonatorExpert), ({"fuse": 4}, SearchBot), ({"cards": "2=1"}, SearchBot)],
)
def test_search_plays_what_the_expert_cannot_read(options, kind):
    assert type(expert_of(spieltisch.load("detonator", **options), 1, 1, None)) is kind


def test_the_boards_fuse_is_one_line_of_any_number_of_lengths():
    assert cords(5)[1].path == "M196 144C196 112 150 104 168 66"
    for number in range(1, 10):
        _, starts, ends = zip(*cords(number), strict=True)
        assert len(ends) == number and (*starts, (362, 48)) == ((132, 168), *ends)
