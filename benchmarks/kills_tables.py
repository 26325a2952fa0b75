"""The crash test's players at a table: what they send, what they are told, and how that is checked."""

import random
import time
from collections import Counter

from spieltisch.core.position import CHANCE
from tests.web.calling import bearer
from tests.web.players import Program

# Two people at each table, so that the server takes no step for a person.
COMPANY = {
    "detonator": ["human", "easy", "human"],
    "twilight": ["human", "human", "easy", "easy"],
    "hera-and-zeus": ["human", "human"],
    "kafkas-halle": ["human", "human"],
}
SHORT = {"twilight": {"max_deals": 1}, "hera-and-zeus": {}}
CHAT_SHARE = 0.1


class Told:
    """What the players of one table sent, and what they were told."""

    def __init__(self, table_id, tokens):
        self.id, self.tokens = table_id, tokens
        self.path = f"/api/tables/{table_id}"
        self.sent, self.acknowledged = {}, {}
        self.chat_sent, self.chat_acknowledged = 0, set()
        self.version, self.events, self.over = 0, [], False

    def read(self, client, token=None):
        now = client.get(self.path, headers=bearer(token)).raise_for_status().json()
        assert now["version"] >= self.version, f"{self.id} fell from {self.version} to {now['version']}"
        self.version, self.over = now["version"], now["outcome"] is not None
        if not token:
            assert now["view"]["events"][: len(self.events)] == self.events, f"{self.id} changed its past"
            self.events = now["view"]["events"]
        return now

    def take_step(self, client, seat):
        """It is sent again until it is answered."""
        now = self.read(client, self.tokens[seat])
        version, step = now["version"], random.choice(now["legal"])
        assert version not in self.sent, f"{self.id} asks for step {version} again"
        self.sent[version] = step
        body = {"version": version, "step": step}
        reply = client.post(f"{self.path}/steps", json=body, headers=bearer(self.tokens[seat]))
        if reply.status_code == 200:
            self.acknowledged[version], self.version = step, reply.json()["version"]
        else:
            assert client.tries > 1 and reply.status_code in (403, 409), f"{self.id}: {reply.text}"

    def chat(self, client, seat):
        self.chat_sent += 1
        line, token = str(self.chat_sent), bearer(self.tokens[seat])
        if reply := client.once("POST", f"{self.path}/chat", json={"text": line}, headers=token):
            reply.raise_for_status()
            self.chat_acknowledged.add(line)


def play_games(client, trial, game):
    anna = Program(client, "Anna")
    wanted = {"game": game, "seats": COMPANY[game], "options": SHORT.get(game, {"max_turns": 40})}
    while not trial.ending:
        laid = anna.post("/api/tables", pace="instant", **wanted).raise_for_status().json()
        trial.tables.append(told := Told(laid["id"], laid["tokens"]))
        while (actor := told.read(client)["actor"]) is not None:
            if not told.tokens[actor]:
                time.sleep(0.1)
            elif random.random() < CHAT_SHARE:
                told.chat(client, actor)
            else:
                told.take_step(client, actor)
        listed = [table["status"] for table in anna.tables() if table["id"] == told.id]
        assert listed == ["over"], f"{told.id} is not among its player's finished games"


def differences(told, table):
    state, by_people = table.game.new_state(), {}
    for number, step in enumerate(table.state.steps):
        if state.actor != CHANCE and told.tokens[state.actor]:
            by_people[number] = step
        state.play(step)
    chat = Counter(note.text for note in table.notes if note.kind == "chat")
    yield from (f"step {n} is lost" for n, _ in told.acknowledged.items() - by_people.items())
    yield from (f"step {n} was never sent" for n, _ in by_people.items() - told.sent.items())
    yield from (f"chat line {line} is lost" for line in told.chat_acknowledged - chat.keys())
    yield from (f"chat line {line} is doubled" for line, count in chat.items() if count > 1)
    if table.version < told.version:
        yield f"version {told.version} was shown, but only {table.version} is stored"
