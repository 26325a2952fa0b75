import pytest

import spieltisch
from tests.bots.weights import weights_file
from tests.web.calling import Remote
from tests.web.serving import Server


@pytest.fixture
def file(tmp_path):
    return weights_file(spieltisch.load("twilight"), tmp_path / "mine.npz")


@pytest.fixture
def server(file, tmp_path):
    server = Server(tmp_path, "--bot", f"{file}@5", "--workers=1")
    yield server
    server.kill()


def test_a_server_seats_only_the_weights_that_its_operator_named(file, http):
    offered = f"{file}@5"
    assert "mine.npz" in http.get("/games/twilight").text
    assert "mine.npz" not in http.get("/games/hera-and-zeus").text
    for game, seats in (("twilight", ["human", *[str(file)] * 3]), ("hera-and-zeus", ["human", offered])):
        assert "A seat cannot be" in http.post("/api/tables", json={"game": game, "seats": seats}).text
    table = Remote(http, "twilight", ["human", *[offered] * 3], options={"max_deals": 1})
    while (now := table.until(lambda now: now["actor"] in (0, None)))["actor"] == 0:
        table.take_first_step()
    assert (now["status"], now["stand_ins"]) == ("over", [])
