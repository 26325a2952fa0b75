"""What a stand-in achieves is its own, wherever a result is shown."""

import html
import json
import random
from dataclasses import replace

import pytest

import spieltisch
from spieltisch import Record
from spieltisch.core.record import Takeover
from spieltisch.live.room import system_context
from spieltisch.tables import playing, seating
from spieltisch.tables.rematch import rematch
from spieltisch.text.words import Words
from spieltisch.web.routes.api import news
from tests.live.registries import in_loop, registry_at, settled, stored
from tests.playing import played, random_state
from tests.running import complaint, run
from tests.storage.databases import prepared
from tests.web.in_process import Device, serving

GAME = spieltisch.load("detonator", players=3)
END = random_state(GAME, 1, 100_000)
[WINNER] = END.outcome.winners
BEFORE = played(GAME, END.steps[:-1])
NAMES = ["Anna" if seat == WINNER else name for seat, name in enumerate(["Ben", "Cleo", "Dora"])]
RIVAL = (WINNER + 1) % 3


def one_step_from_winning():
    return prepared(BEFORE, ["human"] * 3, NAMES)


def leaving(table, how):
    if how == "resigned":
        return playing.resign(table, WINNER)
    return playing.let_bot_sit_in(table, [RIVAL], system_context())


def won_by_a_bot(table):
    return playing.take_automatic_step(table, END.steps[-1], system_context())


@pytest.mark.parametrize("how", ["resigned", "away"])
def test_a_stand_ins_win_is_nowhere_the_persons(sqlite_url, fast_registry, tmp_path, how):
    table, secrets = one_step_from_winning()
    table, path = won_by_a_bot(leaving(table, how)), tmp_path / "game.json"
    said = [{"seat": WINNER, "bot": "search", "reason": how, "after": BEFORE.step_count}]
    with serving(sqlite_url) as client:
        client.portal.call(client.app.state.registry.create_table, table)
        anna, rival = (Device(client, secrets[seat]) for seat in (WINNER, RIVAL))
        anna.post(table.id, "come-back")
        path.write_text(client.get(f"/api/tables/{table.id}/record").text, "utf-8")
        with anna.socket(f"/tables/{table.id}/console/live") as terminal:
            shown = [terminal.receive_json()["status"]]
        shown += [
            anna.get(f"/tables/{table.id}").text,
            anna.get(f"/review/{table.id}?move=99999").text,
            run("replay", path, "--plain").stdout,
            run("play", "--resume", path, "--plain").stdout,
        ]
        assert client.get(f"/api/tables/{table.id}").json()["stand_ins"] == said
        assert "Anna's stand-in" in html.unescape(rival.get("/").text)
    for text in map(html.unescape, shown):
        assert ("Anna's stand-in wins." in text, "Anna wins" in text, "You win" in text) == (
            True,
            False,
            False,
        )
    assert json.loads(path.read_text("utf-8"))["stand_ins"] == said
    assert json.loads(run("replay", path, "--json").stdout)["stand_ins"] == said


@pytest.mark.parametrize("how", ["resigned", "away"])
def test_a_log_names_the_bot_once_before_its_first_move(tmp_path, how):
    waiting = leaving(one_step_from_winning()[0], how)
    table, words, path = won_by_a_bot(waiting), Words("en"), tmp_path / "game.json"
    assert not any("bot" in line for line in news(waiting, None, 0, words).sentences)
    notice, move, *_ = news(table, None, waiting.version, words).sentences
    assert ("bot" in notice, move.startswith("Anna ")) == (True, True)
    assert news(table, None, table.version, words).sentences == []
    path.write_text(table.record(words).to_json(), "utf-8")
    lines = run("replay", path, "--plain").stdout.splitlines()
    first = next(number for number, line in enumerate(lines) if "bot played on" in line)
    assert lines[first + 1] == move


def test_a_win_is_ones_own_again_after_a_move_of_ones_own():
    table = leaving(one_step_from_winning()[0], "away")
    table = table.with_seat(WINNER, replace(table.seats[WINNER], stood_in=True))
    assert playing.come_back(table, [WINNER], system_context()).stand_ins
    table = playing.take_step(table, [WINNER], table.version, END.steps[-1], system_context())
    assert "stand_ins" not in table.record(Words("en")).to_json()


def test_the_bot_in_a_rematch_does_not_bear_the_name_of_who_resigned():
    table = won_by_a_bot(leaving(one_step_from_winning()[0], "resigned"))
    again = rematch(table, system_context())
    assert ("Anna" in again.names(Words("en")), again.stand_ins) == (False, ())


def test_who_is_left_after_a_resignation_is_not_alone_after_resuming(tmp_path):
    state = GAME.new_state()
    state.play_chance(random.Random(1))
    table = playing.resign(prepared(state, ["human", "human", "easy"])[0], 1)
    table.record(Words("en")).save(path := tmp_path / "game.json")
    assert "Hints are off" in run("play", "--resume", path, "--plain", typed="hint\nquit\n").stdout
    assert Record.read(path).stand_ins == (Takeover(1, "search", "resigned", state.step_count),)


def test_a_bot_that_is_given_a_persons_seat_on_resuming_is_their_stand_in(tmp_path):
    one_step_from_winning()[0].record(Words("en")).save(path := tmp_path / "game.json")
    shown = run("play", "--resume", path, "--plain", "--seats", "easy,easy,easy").stdout
    assert "Anna's stand-in wins." in shown
    assert Takeover(WINNER, "easy", "away", BEFORE.step_count) in Record.read(path).stand_ins


@in_loop
async def test_a_bot_that_fails_is_said_once_to_be_replaced(sqlite_url):
    game = spieltisch.load("detonator", players=2, max_turns=4)
    table = seating.create_table(
        game, ["tests.live.odd_bots:Raising", "easy"], [], "instant", system_context()
    )
    async with registry_at(sqlite_url) as registry:
        room = await registry.create_table(table)
        with room.watched([]):
            await settled(room)
    table = stored(sqlite_url, table.id)
    assert [note.kind for note in table.notes] == ["failed"]
    assert [each[:3] for each in table.record(Words("en")).stand_ins] == [(0, "easy", "failed")]
    with serving(sqlite_url) as client:
        page = client.get(f"/tables/{table.id}").text
    assert "The bot Alfa failed to move, and the easy bot moved in its place." in page
    assert "Raising, replaced by the easy bot" in page


@pytest.mark.parametrize(
    "wrong", [1, [1], [{}], [{"seat": 9, "bot": "easy", "reason": "away"}], [{"seat": 0}]]
)
def test_a_record_with_wrong_stand_ins_is_refused(tmp_path, wrong):
    path = tmp_path / "game.json"
    path.write_text(json.dumps({"format": 1, "game": "detonator", "steps": [], "stand_ins": wrong}))
    assert "seat" in (line := complaint("replay", path)) or "bot" in line or "stand_ins" in line
