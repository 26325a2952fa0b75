import re
from xml.etree.ElementTree import fromstring

import pytest

from spieltisch.text.presenter import about_of, shown_titles
from spieltisch.text.words import LANGUAGES, Words
from tests.core.test_registry import broken  # noqa: F401


@pytest.mark.usefixtures("broken")
def test_the_lobby_leaves_out_a_game_that_cannot_be_loaded(http):
    lobby = http.get("/").text
    assert "/games/twilight" in lobby and "absent" not in lobby and "wordless" not in lobby
    assert [http.get(f"/games/{game}").status_code for game in ("absent", "wordless")] == [404, 404]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_set_up_page_calls_options_by_their_plain_names(http, language):
    for title in shown_titles():
        about, words = about_of(title, Words(language))
        setup = http.get(f"/games/{title.id}", headers={"accept-language": language}).text
        assert "<code>" not in setup and "_" not in re.sub("<[^>]*>", "", setup)
        for option in (option for option in title.options if option.name != "players"):
            assert (f'name="{option.name}"' in setup) != option.material
            assert option.material or about.option_name(option.name, words) in setup


def test_a_bad_value_is_refused_by_the_options_plain_name(http):
    page = http.post("/games/twilight", data={"max_deals": "0"}, headers={"accept-language": "de"})
    assert page.status_code == 422 and "kein gültiger Wert für „Rundenlimit“" in page.text


@pytest.mark.parametrize(
    ("cookie", "bot"),
    [
        ("", "level-1"),
        ("level-4", "level-4"),
        ("easy", "easy"),
        ("os:system", "level-1"),
        ("human", "level-1"),
    ],
)
def test_the_opponent_is_the_one_chosen_last_or_else_level_1(http, cookie, bot):
    http.cookies.set("spieltisch_level", cookie)
    for path in ("/", "/games/twilight"):
        assert f'<option value="{bot}" selected>' in http.get(path).text
    table = http.post("/games/hera-and-zeus", data={"order": "chosen"}).headers["location"]
    assert [seat["kind"] for seat in http.get(f"/api{table}").json()["seats"]] == ["human", bot]


def test_the_levels_and_the_expert_are_offered_and_a_refused_form_keeps_any_other_bot(http):
    offered = re.findall(r'<option value="(.*?)"', http.get("/").text)
    assert offered == [*(f"level-{n}" for n in range(1, 7)), "expert"]
    refused = http.post("/games/twilight", data={"max_deals": "0", "seat-1": "search"})
    assert '<option value="search" selected>' in refused.text


@pytest.mark.parametrize("path", ["/games/kafkas-halle/rules", "/learn/kafkas-halle"])
def test_the_rules_show_the_hall_as_a_picture_with_a_text_for_it(http, path):
    page = http.get(path, headers={"accept-language": "de"}).text
    address, text = re.search(r'<img class="diagram" src="(.*?)" alt="(.*?)"', page).groups()
    assert "<pre>" not in page and "Sperren: a2, a6, d1" in text
    assert "Helle Barrieren" in fromstring(http.get(address).text).itertext()
    assert http.get("/games/twilight/rules/diagram.svg").status_code == 404


@pytest.mark.parametrize(("players", "deck", "hand"), [(2, "numbers", 7), (3, "bridge", 7), (4, "bridge", 5)])
def test_detonators_short_game_is_the_pocket_game_at_any_table(http, players, deck, hand):
    form = {"length": "short", "players": players, "deck": deck}
    options = http.get("/api" + http.post("/games/detonator", data=form).headers["location"]).json()[
        "options"
    ]
    assert (options["hand"], options["cards"].count("=2")) == (hand, 11)


def test_the_set_up_page_offers_the_pocket_game_once_and_never_on_top_of_a_variant(http):
    assert http.get("/games/detonator").text.count("Pocket game") == 1
    assert 'value="short"' not in http.get("/games/detonator?hand=12").text
