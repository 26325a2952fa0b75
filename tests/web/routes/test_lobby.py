import re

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
        assert all(about.option_name(key, words) in setup for key in about.options.keys() - {"players"})


def test_a_bad_value_is_refused_by_the_options_plain_name(http):
    page = http.post("/games/twilight", data={"max_deals": "0"}, headers={"accept-language": "de"})
    assert page.status_code == 422 and "„Rundenlimit“ kann nicht" in page.text
