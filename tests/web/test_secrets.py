"""Paired games, played through the server: what a seat cannot see changes no byte that it is sent."""

import json
import pickle
import random
import re
from dataclasses import replace

import pytest
from fastapi.testclient import TestClient

import spieltisch
from spieltisch.core.position import CHANCE
from spieltisch.live.workers import Workers
from spieltisch.storage.store import Store
from spieltisch.text.protocol import KEY_COOKIE
from spieltisch.web.app import create_app
from spieltisch.web.settings import Settings
from tests.playing import played, random_state
from tests.storage.databases import prepared
from tests.test_every_game import referee_of
from tests.twins import NAMES, twin_of
from tests.web.calling import Remote, bearer
from tests.web.reading import reader

TIMES = re.compile(r"\d{10}\.\d+")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    store = Store(f"sqlite:///{tmp_path_factory.mktemp('pairs')}/tables.sqlite")
    with TestClient(create_app(store, Settings(workers=1)), "http://127.0.0.1") as client:
        yield client


def unfinished_pair(game_id, seat):
    game, referee = spieltisch.load(game_id), referee_of(game_id)
    for seed in range(100):
        state = random_state(game, seed, 70)
        state.play_chance(random.Random(seed))
        if state.actor is not None:
            twin = twin_of(state, seat, referee, random.Random(seed), changes=12)
            if twin.steps != state.steps:
                return state, twin
    raise AssertionError("no pair was found")


def probes(client, table, now, own):
    """Pages, answers and errors, none of which changes the table."""
    page, line = f"/tables/{table.id}", {"version": now["version"], "seat": now["actor"]}
    steps = random.Random(1).sample(list(spieltisch.load(table.game).actions), 12)
    wrong = [step for step in steps if step not in now["legal"]]
    return [
        *(client.get(path, headers=own) for path in (page, table.path, f"{table.path}/record")),
        *(
            client.post(f"{page}/command", json=line | {"text": text}, headers=own)
            for text in ["hand", "memory", *wrong]
        ),
        *(client.post(f"{table.path}/steps", json=line | {"step": step}, headers=own) for step in wrong),
    ]


def everything_sent(client, state, seat, monkeypatch):
    """While the game is played step by step, with chance following its record."""
    script = state.steps

    def scripted_chance(self, rng=None):
        while self.actor == CHANCE:
            self.play(script[self.step_count])

    monkeypatch.setattr(spieltisch.State, "play_chance", scripted_chance)
    players = state.game.players
    table = Remote(client, state.game.id, ["human"] * players, names=NAMES[:players])
    token = "w" * 32 if seat is None else table.tokens[seat]
    own = {"cookie": f"{KEY_COOKIE}={token}"} | bearer(seat is not None and token)
    page, sent = f"/tables/{table.id}", []
    with (
        client.websocket_connect(
            f"ws://127.0.0.1{page}/live?panel=memory&panel=words", headers=dict(own)
        ) as frames,
        client.websocket_connect(f"ws://127.0.0.1{table.path}/news") as news,
    ):
        frames.send_json({})
        news.send_json({"token": None if seat is None else token})
        while True:
            sent += [frames.receive_text(), news.receive_text()]
            version, actor = (json.loads(sent[-1])[key] for key in ("version", "actor"))
            replies = probes(client, table, json.loads(sent[-1]), own) if len(script) - version < 4 else []
            if version < len(script):
                taken = table.post("steps", actor, version=version, step=script[version])
                assert taken.status_code == 200
                replies += [taken] if actor == seat else []
            sent += [f"{reply.status_code} {reply.text}" for reply in replies]
            if version == len(script):
                return [TIMES.sub("TIME", text.replace(table.id, "ID")) for text in sent]


@pytest.mark.parametrize("seat", [0, 1, None])
@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_every_byte_sent_is_the_same_whatever_the_hidden_cards(client, monkeypatch, game_id, seat):
    state, twin = unfinished_pair(game_id, seat)
    assert everything_sent(client, state, seat, monkeypatch) == everything_sent(
        client, twin, seat, monkeypatch
    )


def test_the_comparison_notices_a_card_that_the_seat_does_see(client, monkeypatch):
    state, twin = unfinished_pair("twilight", None)
    state, twin = (played(game.game, game.steps[:28]) for game in (state, twin))
    seat = next(seat for seat in range(4) if state.view(seat).to_json() != twin.view(seat).to_json())
    assert everything_sent(client, state, seat, monkeypatch) != everything_sent(
        client, twin, seat, monkeypatch
    )


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_a_hint_and_the_memory_aid_are_the_same_whatever_the_hidden_cards(client, monkeypatch, game_id):
    async def with_fixed_effort(_, thinking, view, seconds):
        return thinking.func(pickle.loads(pickle.dumps(view)), effort=30)

    monkeypatch.setattr(Workers, "run", with_fixed_effort)
    pairs = ((seat, unfinished_pair(game_id, seat)) for seat in range(spieltisch.load(game_id).players))
    seat, pair = next((seat, pair) for seat, pair in pairs if pair[0].actor == seat)
    sent = []
    for state in pair:
        table, secrets = prepared(state, ["human"] * state.game.players)
        client.portal.call(client.app.state.registry.create_table, replace(table, hints=True))
        line = {"text": "hint", "version": table.version, "seat": seat}
        own = {"cookie": f"{KEY_COOKIE}={secrets[seat]}"}
        reply = client.post(f"/tables/{table.id}/command", json=line, headers=own)
        sent.append((reply.text, reader(secrets[seat], "panel=memory").frame(table, frozenset())["memory"]))
        assert reply.json()["hinted"] in state.legal_steps()
        assert "<li>" in sent[-1][1]
    assert sent[0] == sent[1]
