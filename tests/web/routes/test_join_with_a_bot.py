"""`spieltisch join --bot`: a bot on this computer at a server's table."""

import pytest

import spieltisch
from spieltisch.core.errors import InputError
from spieltisch.terminal import own_bot
from spieltisch.terminal.remote import BusyError, UnreachableError
from spieltisch.terminal.remote import Remote as Connection
from spieltisch.text.protocol import KEY_COOKIE, SeatEvents, sent
from tests.playing import played
from tests.running import complaint, run
from tests.web.calling import Remote, failure
from tests.web.positions import begun

TUNED = "tests.lab.contestants:Tuned"
SHORT = {"options": {"max_turns": 6}}


def invitation(server, table):
    return f"{server.url}/tables/{table.id}/join#{table.invitation}"


@pytest.mark.parametrize(("game", "turns"), [("detonator", 8), ("kafkas-halle", 4)])
def test_the_bot_gets_its_seats_true_views_and_plays_to_the_end(server, http, monkeypatch, game, turns):
    views = []
    monkeypatch.setattr(
        TUNED.replace(":", ".") + ".ponder", lambda _, v: views.append(v) or v.legal_steps()[0]
    )
    table = Remote(http, game, ["easy", "open"], options={"max_turns": turns})
    result = run("join", invitation(server, table), "--bot", f"{TUNED}:secret=1")
    assert (result.exit_code, result.stderr) == (0, "")
    assert table.read()["seats"][1]["name"] == "Tuned" and "Alfa" in result.stdout
    record = spieltisch.Record.from_json(http.get(f"{table.path}/record").text)
    assert len(views) > 1
    for view in views:
        true = played(record.game, record.steps[: len(view.history)]).view(1)
        assert (view.to_json(), list(view.history)) == (true.to_json(), list(true.history))


@pytest.mark.parametrize(
    ("parameter", "message"),
    [("fails=true", "KeyError: 'tuned'"), ("step=deal 7", "'deal 7' is not allowed")],
)
def test_a_bot_that_fails_keeps_its_seat_for_the_next(server, http, parameter, message):
    table = Remote(http, seats=["open", "easy"], options={"max_turns": 2})
    assert message in complaint("join", invitation(server, table), "--bot", f"{TUNED}:{parameter}")
    assert run("join", invitation(server, table), "--bot", "search", "--effort", 2).exit_code == 0
    assert (table.read()["status"], table.read()["stand_ins"]) == ("over", [])


def test_a_lost_answer_and_a_busy_server_are_waited_out(server, http, monkeypatch):
    call, troubles = Connection.call, [UnreachableError, BusyError]

    def unreliable(self, shape, route, body):
        answer = call(self, shape, route, body)
        if route == "/step" and troubles:
            raise troubles.pop()(None)
        return answer

    monkeypatch.setattr(Connection, "call", unreliable)
    monkeypatch.setattr(own_bot, "RETRY_SECONDS", 0)
    table = Remote(http, seats=["open", "easy"], **SHORT)
    assert run("join", invitation(server, table), "--bot", "easy").exit_code == 0
    assert (table.read()["status"], troubles) == ("over", [])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (None, "too old"),
        ({"game": "chess"}, "'chess' is not installed here"),
        ({"software": "spieltisch 99"}, "server's version, spieltisch 99. This is spieltisch"),
    ],
)
def test_another_game_or_version_is_refused_before_a_seat_is_taken(
    server, http, monkeypatch, change, message
):
    door = Connection.door

    def other(self, **knock):
        info = door(self, **knock)
        return info.model_copy(update={"rules": change and info.rules.model_copy(update=change)})

    monkeypatch.setattr(Connection, "door", other)
    table = Remote(http, seats=["open", "easy"])
    assert message in complaint("join", invitation(server, table), "--bot", "easy")
    assert table.read()["status"] == "waiting"


def test_a_bot_cannot_watch(server, http):
    assert "needs a seat" in complaint("join", f"{server.url}/tables/{Remote(http).id}", "--bot", "easy")


def test_events_of_other_rules_are_refused_and_an_undo_starts_the_view_anew():
    state = begun(spieltisch.load("detonator"))
    true, at_table = state.view(0), own_bot.BotAtTable(None, None, 0, None, state.game)
    seen = SeatEvents(version=31, goes_on=False, steps=[*map(sent, true.history)], legal=true.legal_steps())
    assert [at_table._view(seen).to_json() for _ in range(2)] == [true.to_json()] * 2
    for change in ({"legal": ["fly"]}, {"steps": [()]}):
        with pytest.raises(InputError, match="do not fit the rules"):
            at_table._view(seen.model_copy(update=change))


def test_a_seats_events_and_steps_need_its_key(http):
    table = Remote(http)
    for route, more in (("events", {}), ("step", {"step": table.read(0)["legal"][0]})):
        for key in (table.tokens[1], "w" * 32):
            body = {"seat": 0, "version": table.read()["version"], **more}
            reply = http.post(
                f"/tables/{table.id}/console/{route}", json=body, headers={"cookie": f"{KEY_COOKIE}={key}"}
            )
            assert failure(reply) == (403, "not_allowed")
