import csv

import pytest

import spieltisch
from spieltisch.core.errors import Phrase
from spieltisch.core.title import HouseVariant
from spieltisch.games.detonator import Detonator
from spieltisch.text.variant_file import from_toml
from tests.running import complaint, run
from tests.web.calling import bearer
from tests.web.in_process import Device, serving

TEXT = "# Ü für Zoë\nhand = 7\ncards = “2=0 k=3”\n"
GAME = spieltisch.load("detonator", hand=7, cards="2=0 k=3")


def read(data, **overrides):
    data = data.encode() if isinstance(data, str) else data
    return spieltisch.load("detonator", **from_toml(GAME.title, data, "mine.toml", overrides))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_it_reads_the_same_however_it_was_saved(encoding, newline):
    assert read(TEXT.replace("\n", newline).encode(encoding)) == GAME


@pytest.mark.parametrize(
    "text",
    [
        "hand = 7\n[cards]\n2 = 0\nK = 3",
        "[cards]\n2 = 0\nk = 3\n\nhand = 7",
        'Hand = "7"\ncards = {2 = 0, k = 3}',
        'game = "Detonator"\n[options]\nhand = 7\ncards = ["2=0", "k=3"]',
        "hand\u00a0= 7\ncards = “2=0, k=3”",
    ],
)
def test_other_ways_to_write_it(text):
    assert read(text) == GAME


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# hnad = 1\nhnad = 7", "line 2: detonator has no option 'hnad'.*Did you mean 'hand'"),
        ("\n\nhand = 14", "line 3: The option hand cannot be 14. Allowed: 1 to 13"),
        ("hand = true", "line 1: The option hand cannot be True"),
        ('deck = "number"', "line 1: .*Did you mean 'numbers'"),
        ("[cards]\n2 = 3\n3 = 5", "line 3: In cards, '3' takes 0 to 4 copies, not 5"),
        ('hand = 7\ncards = """\n2=0\nqueen=1"""', "line 4: .*Did you mean 'q'"),
        ("hand = 7\nfuse: 3", "line 2: This is not TOML"),
        ("hand = 7\nhand = 8\n", "line 2: This is set twice"),
        ("hand = 7\nHand = 8\n", "set twice"),
        ('game = "twilight"', "line 1: This file is for 'twilight', not detonator"),
        ("players = 4\nhand = 13", "It has 52, and 4 hands of 13 take 52"),
    ],
)
def test_a_fault_is_refused_with_its_line(text, message):
    with pytest.raises(spieltisch.InputError, match=message):
        read(text)


def test_an_empty_file_is_the_printed_game():
    assert read("") == spieltisch.load("detonator")


def test_o_and_vary_override_the_file(tmp_path):
    (file := tmp_path / "mine.toml").write_text('hand = 7\nfuse = 2\ncards = "13=0"\nmax_turns = 5')
    assert "Zeile 3" in complaint("rules", "detonator", "--variant", file, "--lang", "de")
    given = ("--variant", file, "-o", "deck=numbers", "-o", "fuse=3", "--vary", "hand=10,4", "--bot", "easy")
    run("study", "detonator", *given, "--games", 1, "--jobs", 1, "--output", tmp_path / "study.html")
    rows = csv.DictReader((tmp_path / "study.csv").read_text().splitlines())
    assert [(row["cards"], row["fuse"], row["hand"]) for row in rows] == [
        ("13=0", "3", n) for n in ("10", "4")
    ]


@pytest.fixture
def house(monkeypatch):
    house = HouseVariant("brisk", Phrase("Brisk duel"), {"players": 2, "hand": 4}, 5)
    monkeypatch.setattr(Detonator, "house_variants", (house,))
    return spieltisch.load("detonator", **house.options)


def test_the_terminal_offers_a_house_variant(house, tmp_path):
    assert "--variant brisk: Brisk duel" in run("games").stdout
    assert "Brisk duel (brisk). Cards dealt to each player: 4" in run("rules", "detonator").stdout
    assert "hand of 4 cards" in run("rules", "detonator", "--variant", "Brisk").stdout
    assert "Did you mean 'brisk'" in complaint("rules", "detonator", "--variant", "brsk")
    run("play", "--seed", 1, "--save", tmp_path / "game.json", typed="deto\ntwo\nlevel 1\nbrisk\n")
    assert spieltisch.Record.read(tmp_path / "game.json").game == house
    assert "Brisk" not in run("play", "--seed", 1, typed="deto\nthree\nlevel 1\n").stdout


@pytest.mark.usefixtures("fast_registry")
def test_the_browser_offers_a_house_variant_and_a_rematch_keeps_it(house, sqlite_url):
    with serving(sqlite_url) as client:
        assert all('value="house-brisk"' in client.get(path).text for path in ("/", "/games/detonator"))
        assert 'name="hand" value="4"' in client.get("/games/detonator?variant=brisk").text
        refused = client.get("/games/detonator?cards=king%3D1")
        assert refused.status_code == 422 and "Did you mean" in refused.text
        form = {"length": "house-brisk", "seat-1": "human"}
        table = client.post("/games/detonator", data=form, follow_redirects=False).headers["location"]
        assert client.get(f"/api{table}").json()["options"] == house.written_options()

        new = {"game": "detonator", "options": {"hand": 4}, "seats": ["human", "human"]}
        created = client.post("/api/tables", json=new).json()
        anna = Device(client).opening(created["id"], created["tokens"][0])
        client.post(f"/api/tables/{created['id']}/resignation", headers=bearer(anna.secret))
        rematch = anna.post(created["id"], "rematch").json()["go"]
        assert client.get(f"/api{rematch}").json()["options"] == house.written_options()
