import pytest

from tests.web.calling import Remote

GERMAN_PAGE = {"accept": "text/html", "accept-language": "de"}


@pytest.mark.parametrize("query", ["move=x", "move=0", "move="])
def test_a_damaged_link_is_explained_in_the_players_language(http, query):
    reply = http.get(f"/learn/twilight?{query}", headers=GERMAN_PAGE)
    assert (reply.status_code, "Dieser Link ist beschädigt" in reply.text) == (422, True)


def test_only_programs_are_told_the_field(http):
    table = Remote(http)
    for body in ('{"text": 5}', '{"text', b"\xff"):
        request = {"content": body, "headers": {"content-type": "application/json"}}
        assert "Reload it" in http.post(f"/tables/{table.id}/chat", **request).json()["message"]
    assert table.post("chat", 0, text=5).json()["message"].startswith("body.text: ")
