"""The page's commands over its socket."""

import pytest

from spieltisch.live import registry
from tests.web.calling import Remote
from tests.web.in_process import serving
from tests.web.players import Browser


def ask(page, text, version):
    page.send_json({"text": text, "version": version, "seat": 0})
    while "reply" not in (message := page.receive_json()):
        pass
    return message["reply"]


def seated(client):
    table = Remote(client)
    seen = client.get(table.path, headers={"authorization": f"Bearer {table.tokens[0]}"}).json()
    return table, Browser(client).opening(table.id, table.tokens[0]), seen["legal"][0], seen["version"]


def test_a_step_is_taken_once_and_failures_leave_the_socket_open(sqlite_url):
    with serving(sqlite_url) as client:
        table, anna, step, version = seated(client)
        with anna.socket(f"/tables/{table.id}/live", language="de") as page:
            assert page.receive_json()["answers"]
            assert ask(page, None, version)["status"] == 422
            assert (ask(page, step, version), ask(page, step, version)) == ({"taken": True}, {"stale": True})
            client.app.state.rate_limiter.most["requests"] = 1
            assert "Deine" in ask(page, "hand", version)["lines"][0]
            assert ask(page, "hand", version)["status"] == 429


@pytest.mark.parametrize("text", ["", "say hello", "autoplay on"])
def test_a_device_that_another_process_signed_out_is_refused_before_any_news_of_it(
    database_url, monkeypatch, text
):
    monkeypatch.setattr(registry, "POLL_SECONDS", 600)
    monkeypatch.setattr(registry.RoomRegistry, "_refresh_room", lambda *_: None)
    with serving(database_url) as client, serving(database_url) as other:
        table, anna, step, version = seated(client)
        stolen = Browser(other).sign_in(anna.code())
        with stolen.socket(f"/tables/{table.id}/live") as page:
            assert page.receive_json()["seat"] == 0
            anna.send("/me/new-link")
            reply = ask(page, text or step, version)
        stored = client.app.state.registry.async_store.store.load(table.id)
        assert (stored.version, stored.seats[0].order.forced_steps, "taken" in reply) == (
            version,
            None,
            False,
        )
        assert not any(note.kind == "chat" and note.seat == 0 for note in stored.notes)
