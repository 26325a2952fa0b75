from concurrent.futures import ThreadPoolExecutor

from tests.web.calling import failure


def test_a_form_sent_several_times_at_once_creates_one_table(http):
    http.get("/")

    def created(once, game="detonator"):
        return http.post(f"/games/{game}", data={"once": once, "seat-1": "open"}).headers["location"]

    with ThreadPoolExecutor() as threads:
        (table,) = set(threads.map(created, ["1"] * 4))
    assert len({table, created("2"), created("1", "twilight")}) == 3
    http.cookies.clear()
    assert created("1") != table


def test_a_browser_without_the_cookie_gets_no_table(server, http):
    reply = http.post("/games/detonator", headers={"origin": server.url})
    assert failure(reply) == (403, "not_allowed")
    assert "Allow cookies" in reply.json()["message"]
