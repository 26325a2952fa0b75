"""Servers are killed at random moments under load: is anything acknowledged lost or doubled?

From the repository's root: python -m benchmarks.kills [--postgresql] [--kills 100] [--tables 24]

It starts its own servers on loopback: one on SQLite, or two on a throwaway PostgreSQL, which also crashes
once and is restarted once. Players pick a server at random for each request, and resend a step until it is
answered. In the end every table is read from the database and compared with what its players were told.
"""

import argparse
import asyncio
import contextlib
import itertools
import random
import sys
import tempfile
from collections import Counter

import httpx2

from spieltisch.core.position import CHANCE
from spieltisch.storage.store import Store
from tests.storage.postgres import Postgres
from tests.web.calling import bearer
from tests.web.serving import Server

# Two people at each table, so that the server takes no step for a person.
COMPANY = {
    "twilight": ["human", "human", "easy", "search"],
    "hera-and-zeus": ["human", "human"],
    "detonator": ["human", "easy", "human"],
    "kafkas-halle": ["human", "human"],
}
# All players come from one address.
UNLIMITED = [f"--limit={name}=0" for name in ("requests", "tables", "chat")]
PATIENCE_SECONDS = 120
CHAT_SHARE = 0.1


class Told:
    """What the players of one table sent, and what they were told."""

    def __init__(self, laid):
        self.id, self.tokens = laid["id"], laid["tokens"]
        self.path = f"/api/tables/{self.id}"
        self.sent, self.acknowledged = {}, {}
        self.chat_sent, self.chat_acknowledged = 0, set()
        self.version, self.events, self.over = 0, [], False


class Trial:
    def __init__(self, servers, rng):
        self.servers, self.rng = servers, rng
        self.tables, self.counts, self.faults = [], Counter(), []
        self.served = Counter()
        self.http = httpx2.AsyncClient(trust_env=False, timeout=PATIENCE_SECONDS)

    async def ask(self, path, token=None, body=None):
        """None if it is unknown what became of the request."""
        server = self.rng.choice(self.servers)
        with contextlib.suppress(httpx2.TransportError):
            method = "GET" if body is None else "POST"
            reply = await self.http.request(method, server.url + path, headers=bearer(token), json=body)
            if reply.status_code != 503:
                self.served[server] += 1
                return reply
        await asyncio.sleep(0.2)
        return None

    async def insist(self, path, token=None, body=None):
        tries = 1
        while (reply := await self.ask(path, token, body)) is None:
            tries += 1
        return reply, tries

    async def keep_playing(self, game):
        player = (await self.insist("/api/players", body={"name": "Anna"}))[0].raise_for_status().json()
        while True:
            reply, _ = await self.insist(
                "/api/tables", player["token"], {"game": game, "seats": COMPANY[game], "pace": "instant"}
            )
            self.tables.append(told := Told(reply.raise_for_status().json()))
            while not told.over:
                await self.take_turn(told)
            listed = (await self.insist("/api/me/tables", player["token"]))[0].raise_for_status().json()
            if [table["status"] for table in listed["tables"] if table["id"] == told.id] != ["over"]:
                self.faults.append(f"{told.id} is not among its player's finished games")

    async def read(self, told, token=None):
        now = (await self.insist(told.path, token))[0].raise_for_status().json()
        if now["version"] < told.version:
            self.faults.append(f"{told.id} fell from version {told.version} to {now['version']}")
        told.version = now["version"]
        return now

    async def take_turn(self, told):
        now = await self.read(told)
        if now["view"]["events"][: len(told.events)] != told.events:
            self.faults.append(f"{told.id} has changed its past")
        told.events, told.over = now["view"]["events"], now["outcome"] is not None
        if told.over or not (token := told.tokens[now["actor"]]):
            await asyncio.sleep(0.1)
        elif self.rng.random() < CHAT_SHARE:
            told.chat_sent += 1
            if await self.ask(f"{told.path}/chat", token, {"text": str(told.chat_sent)}) is not None:
                told.chat_acknowledged.add(str(told.chat_sent))
        else:
            await self.take_step(told, token, await self.read(told, token))

    async def take_step(self, told, token, now):
        version, step = now["version"], self.rng.choice(now["legal"])
        if version in told.sent:
            self.faults.append(f"{told.id} asks for step {version} again")
        told.sent[version] = step
        reply, tries = await self.insist(f"{told.path}/steps", token, {"version": version, "step": step})
        if reply.status_code == 200:
            told.acknowledged[version], told.version = step, reply.json()["version"]
        elif tries > 1 and reply.status_code in (403, 409):
            self.counts["steps stored whose answer was lost"] += 1
        else:
            self.faults.append(f"{told.id} refused step {version}: {reply.text}")

    async def until(self, condition, players):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                for player in players:
                    if player.done():
                        player.result()
                await asyncio.sleep(0.02)

    async def run(self, kills, tables, postgres):
        games = itertools.islice(itertools.cycle(COMPANY), tables)
        players = [asyncio.create_task(self.keep_playing(game)) for game in games]
        restarts = {kills // 3: False, 2 * kills // 3: True} if postgres else {}
        async with self.http:
            for number in range(kills):
                victim = self.rng.choice(self.servers)
                await self.until(lambda victim=victim: self.served[victim] >= tables, players)
                await asyncio.sleep(self.rng.uniform(0, 1))
                if number in restarts:
                    await asyncio.to_thread(postgres.stop, restarts[number])
                    await asyncio.to_thread(postgres.start)
                    self.counts["restarts of PostgreSQL"] += 1
                    await self.all_go_on(players)
                await asyncio.to_thread(victim.kill)
                await asyncio.to_thread(victim.start)
                self.counts["kills"] += 1
                self.served[victim] = 0
                print(f"{number + 1} of {kills}", end="\r", file=sys.stderr, flush=True)
            await self.all_go_on(players)
            for player in players:
                player.cancel()
            await asyncio.wait(players)

    async def all_go_on(self, players):
        # The next step may have been stored before the fault, unseen. The one after it was not.
        for _ in range(2):
            was = {told: told.version for told in self.tables}
            await self.until(lambda was=was: all(t.over or t.version > v for t, v in was.items()), players)

    def compare(self, url):
        with contextlib.closing(Store(url)) as store:
            for told in self.tables:
                self.faults += [f"{told.id}: {fault}" for fault in differences(told, store.load(told.id))]
                self.counts.update(
                    {
                        "steps acknowledged": len(told.acknowledged),
                        "chat lines acknowledged": len(told.chat_acknowledged),
                        "games finished": told.over,
                        "games going on": not told.over,
                    }
                )


def differences(told, table):
    state, by_people = table.game.new_state(), {}
    for number, step in enumerate(table.state.steps):
        if state.actor != CHANCE and told.tokens[state.actor]:
            by_people[number] = step
        state.play(step)
    chat = Counter(note.text for note in table.notes)
    yield from (f"step {n} is lost" for n, _ in told.acknowledged.items() - by_people.items())
    yield from (f"step {n} was never sent" for n, _ in by_people.items() - told.sent.items())
    yield from (f"chat line {line} is lost" for line in told.chat_acknowledged - chat.keys())
    yield from (f"chat line {line} is doubled" for line, count in chat.items() if count > 1)
    if table.version < told.version:
        yield f"version {told.version} was shown, but only {table.version} is stored"


def trial(folder, kills, tables, seed, postgres=None):
    with contextlib.ExitStack() as stack:
        url = postgres.url if postgres else f"sqlite:///{folder}/tables.sqlite"
        servers = []
        for _ in range(2 if postgres else 1):
            servers.append(Server(folder, f"--database={url}", "--workers=1", *UNLIMITED))
            stack.callback(servers[-1].kill)
        done = Trial(servers, random.Random(seed))
        asyncio.run(done.run(kills, tables, postgres))
    done.compare(url)
    done.faults += [server.logged() for server in servers if "Traceback" in server.logged()]
    return done


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--tables", type=int, default=24)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        postgres = (
            stack.enter_context(contextlib.closing(Postgres(durable=True))) if asked.postgresql else None
        )
        done = trial(folder, asked.kills, asked.tables, asked.seed, postgres)
    for what, count in done.counts.items():
        print(f"{what}: {count}")
    print(f"lost, doubled or otherwise wrong: {len(done.faults)}", *done.faults[:20], sep="\n")
    sys.exit(bool(done.faults))


if __name__ == "__main__":
    main()
