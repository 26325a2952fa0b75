import json
import pickle

import pytest

import spieltisch
from spieltisch.core.options import Card, CardCounts, OptionError


def recorded(**options):
    state = spieltisch.load("detonator", **options).new_state()
    return json.loads(spieltisch.Record.of(state).to_json())["options"]


def test_material_as_printed_is_not_written_down():
    printed = {
        "players": 3,
        "deck": "bridge",
        "jokers": 0,
        "dump": "all",
        "max_turns": 2000,
        "fewest_wins": False,
    }
    assert recorded() == recorded(hand=10, cards="all=0 all=4") == printed
    assert recorded(hand=7) == printed | {"hand": 7}
    assert spieltisch.load("detonator").options["hand"] == 10


@pytest.mark.parametrize("text", ["2=0 k=3", " K = 3\t2=00 ", "2=1 k=3 a=4 2=0", "5=0 all=4 k=3 2=0"])
def test_a_variant_has_one_spelling(text):
    assert recorded(cards=text)["cards"] == "2=0 k=3"


@pytest.mark.parametrize(
    ("cards", "message", "entry"),
    [
        ("king=2", "There is no card 'king'.*Did you mean 'k'", "king"),
        ("13=2", "There is no card '13'", "13"),
        ("joker=1", "option jokers alone", "joker"),
        ("7=5", "'7' takes 0 to 4 copies, not 5", "7"),
        ("7=-1", "not '-1'", "7"),
        ("all=5", "'all' takes 0 to 4", "all"),
        ("7", "CARD=COPIES", "7"),
        (7, "cannot be 7", None),
        ("7=1 " * 1000, "cannot be", None),
    ],
    ids=range(9),
)
def test_a_wrong_entry_is_named(cards, message, entry):
    with pytest.raises(OptionError, match=message) as refused:
        spieltisch.load("detonator", cards=cards)
    error = pickle.loads(pickle.dumps(refused.value))
    assert (error.options, error.entry) == (("cards",), entry)


def test_the_cards_may_depend_on_another_option():
    assert recorded(cards="13=2", deck="numbers")["cards"] == "13=2"


def test_all_must_fit_every_card_that_no_later_entry_sets():
    option = CardCounts("cards", cards=[Card("god", 1, 1), Card("s2", 5, 9)])
    assert option.counts({"cards": "all=3 god=0"}) == {"god": 0, "s2": 3}
    with pytest.raises(OptionError, match="'god' takes 0 to 1 copies, not 3"):
        option.counts({"cards": "all=3"})
