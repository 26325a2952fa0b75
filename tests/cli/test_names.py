import json

import pytest

from spieltisch import InputError, Record
from spieltisch.cli.names import bot_named, language_named, parsed_options, title_named
from tests.running import complaint, run


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        *((name, "hera-and-zeus") for name in ("Hera und Zeus", "hera", "Blitz und Donner", "HÉRA & zeus")),
        *((name, "kafkas-halle") for name in (" kafkas  halle ", "Kafka's Halle", "kafkas_halle", "k")),
    ],
)
def test_a_game_is_found_by_any_title_or_its_beginning(typed, game):
    assert title_named(typed).id == game


def test_a_language_is_found_by_its_name_in_any_of_the_three():
    typed = "Deutsch", " german", "ALLEMAND", "de_AT.UTF-8", "francais", "Französisch", "anglais", "eng"
    assert [*map(language_named, typed)] == ["de"] * 4 + ["fr"] * 2 + ["en"] * 2


def test_options_are_taken_by_key_or_plain_name_in_any_case_and_spacing():
    typed = ["Exact = JA", "fixed teams=non", "Der Neumond punktet=oui", "MAX-DEALS= 3", "objectif=1 000"]
    assert parsed_options(title_named("twilight"), typed) == {
        "exact": True,
        "fixed_teams": False,
        "new_moon_scores": True,
        "max_deals": 3,
        "target": 1000,
    }
    assert parsed_options(title_named("detonator"), ["deck= Numbers"]) == {"deck": "numbers"}


def test_bots_are_taken_in_any_case_but_code_keeps_its_spelling():
    typed = "--bots", "Search @ 2, EASY ", "-o", "max_deals=1", "--games", 2, "--jobs", 1, "--json"
    bots = json.loads(run("arena", "twi", *typed).stdout)["bots"]
    assert [(bot["name"], bot["effort"]) for bot in bots] == [("search", 2), ("easy", 1000)]
    assert [bot_named(" Human", "human"), bot_named(" My.bots:New")] == ["human", "My.bots:New"]


def test_what_could_mean_several_names_them():
    assert complaint("arena", "twilight", "--bots", "e,random") == "'e' could mean several: easy, expert."
    assert "deck, dump" in complaint("arena", "detonator", "--bots", "easy,easy", "-o", "d=all")
    assert "no game ''" in complaint("rules", "")


@pytest.mark.parametrize("fields", [{"game": "hera"}, {"game": "twilight", "options": {"exact": "ja"}}])
def test_a_record_takes_only_ids(fields):
    with pytest.raises(InputError):
        Record.from_json(json.dumps({"format": 1, "steps": []} | fields))
