import asyncio
import contextlib
import random

import spieltisch
from spieltisch.terminal import remote
from spieltisch.terminal.screen import Screen
from spieltisch.text.protocol import KEY_COOKIE
from spieltisch.text.words import Words
from tests.web.calling import Remote, failure


def test_polls_bring_each_viewers_own_frames_and_then_only_what_is_new(server, http):
    state = spieltisch.load("detonator", players=2).new_state()
    state.play_chance(random.Random(1))
    url, secrets = server.prepare(state, ["human"] * 2, ["Anna", "Ben"])
    anna = {"cookie": f"{KEY_COOKIE}={secrets[0]}"}
    first = http.post(f"{url}/live", json={}, headers=anna).json()
    watched = http.post(f"{url}/live", json={"seat": 0}).json()["frame"]
    assert ("data-step" in first["frame"]["board"], "data-step" in watched["board"]) == (True, False)
    assert watched["seat"] is None
    http.post(f"{url}/chat", json={"text": "hello"}, headers=anna)
    poll = {"ticket": first["ticket"], "seat": 0, "version": first["frame"]["version"]}
    # The second is what a client asks whose answer was lost.
    answers = [http.post(f"{url}/live", json=poll, headers=anna).json() for _ in range(2)]
    assert [(one["resumed"], "board" in one["frame"]) for one in answers] == [(True, False), (False, True)]
    assert [one["frame"]["log"].count("hello") for one in answers] == [1, 1]
    assert failure(http.post("/tables/abc/live", json={})) == (404, "not_found")


def test_polling_counts_as_a_connection(own_server, http):
    own_server.restart("--limit=connections=2", "--limit=spectators=1")
    http.base_url = own_server.url
    first, second, third = (f"/tables/{Remote(http).id}/live" for _ in range(3))
    replies = [http.post(path, json={}) for path in (first, first, second, third)]
    assert [reply.status_code for reply in replies] == [200, 429, 200, 429]
    assert "spectators" in replies[1].text
    assert "Too many tables are open" in replies[3].text


def test_a_terminal_polls_where_its_socket_is_refused(server, http, monkeypatch):
    def refused(*_, **__):
        raise ConnectionResetError

    monkeypatch.setattr(remote, "ConnectWithoutRedirects", refused)
    table = Remote(http, names=["Anna", "Ben"])
    screen = Screen(Words("en"), plain=True)
    client = remote.Remote(remote.Link(server.url, table.id), screen)

    async def listen():
        async with contextlib.aclosing(client.frames(dict)) as frames:
            await anext(frames)
            table.post("chat", 1, text="hello")
            return await anext(frames)

    assert [line.text for line in asyncio.run(listen()).news] == ["Ben: hello"]
