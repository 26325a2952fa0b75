import pytest

from spieltisch.tables.errors import TableError
from spieltisch.tables.playing import checked_text
from spieltisch.text.characters import one_line, shortened
from spieltisch.text.seats import NAME_LENGTH, short_names, shown_names
from spieltisch.text.words import isolated, printable

ASTRONAUT = "🧑\u200d🚀"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
WHOLE = [ASTRONAUT, SCOTLAND, "❤\ufe0f", "🇫🇷", "e\u0301", "👩🏽\u200d❤\ufe0f\u200d💋\u200d👨🏻"]


@pytest.mark.parametrize("text", [*WHOLE, "علی\u200cرضا", "क्\u200dष"])
def test_what_people_type_stays_as_it_is(text):
    assert [printable(text), checked_text(text, NAME_LENGTH), *shown_names([text], 1)] == [text] * 3


@pytest.mark.parametrize(
    "steering", "\x1b\x07\x7f\x9b\ud800\u202a\u202d\u202e\u2066\u2067\u2068\u2069", ids=ord
)
def test_what_steers_does_not(steering):
    assert printable(f"a{steering}b") == one_line(f"a{steering}b") == "a?b"


def test_only_our_own_isolates_pass():
    assert printable(f"{isolated('דנה')} 5") == "\u2068דנה\u2069 5"
    assert (isolated("Dana"), printable("\u2068a\u2069\u200f")) == ("Dana", "?a??")
    assert one_line("\u200f\u2068דנה\u2069") == "?דנה?"
    assert short_names([isolated("א" * 20), "Ben"]) == [isolated("א" * 8), "ben"]


@pytest.mark.parametrize("character", WHOLE)
def test_a_limit_counts_whole_characters(character):
    full = "x" + character * (NAME_LENGTH - 1)
    assert [checked_text(full, NAME_LENGTH)] == shown_names([full + character], 1) == [full]
    assert short_names([full]) == ["x" + character * 7]
    with pytest.raises(TableError, match="too long"):
        checked_text(full + character, NAME_LENGTH)


def test_a_heap_of_accents_is_no_single_character():
    assert shortened("ab" + "\u0301" * 1000, NAME_LENGTH) == "a"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Anna", "ANNA"),
        ("Anna Lena", "Anna\u00a0 Lena"),
        ("Zoé", "Zoe\u0301"),
        ("Anna", "An\u200bna\u200d\ufe0f\u3164"),
        ("Anna", "\u0410nn\u0430"),
        ("hans", "\u041d\u0391\u039d\u0405"),
        ("Tom", "\u03a4\u03bfm"),
        ("Ian", "lan"),
        ("Ian", "ian"),
        ("Anna", "Ａ𝐧𝐧𝐚"),
        ("علی", "علي"),
    ],
)
def test_names_that_look_the_same_are_told_apart(first, second):
    assert shown_names([first, second], 2) == [first, f"{one_line(second)} B"]


def test_names_that_look_different_are_left_alone():
    names = ["Anna", "Anne", "Анна", "Zoe", "Zoé", "Ali", "All", ASTRONAUT]
    assert shown_names(names, len(names)) == names


@pytest.mark.parametrize(
    "blank", ["\u200d", "\u200b \u2060", "\u3164", "\u2800", "\ufe0f", "\u0301", "\u200f"]
)
def test_a_name_that_shows_nothing_is_no_name(blank):
    assert (checked_text(blank, NAME_LENGTH), shown_names([blank], 1)) == ("", ["Alfa"])
