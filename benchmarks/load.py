"""Many tables at once: how soon a step reaches the other player, and how much memory the server takes.

From the repository's root: python -m benchmarks.load (--help lists its flags)

It starts its own servers on loopback, talks to nothing else, and stops by itself.
Linux only, for it reads /proc.
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import os
import random
import resource
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

from websockets.asyncio.client import connect

from spieltisch.core.registry import find_title, seated
from spieltisch.storage.store import Store
from spieltisch.text.protocol import KEY_COOKIE
from tests.playing import random_state
from tests.storage.databases import prepared
from tests.storage.postgres import Postgres
from tests.web.serving import Server

PEOPLE = ["human", "human"]
FOR_TWO = {"hera-and-zeus": PEOPLE, "detonator": PEOPLE, "kafkas-halle": PEOPLE}
# Each person has a bot for a partner, whose steps count like theirs.
WITH_BOTS = FOR_TWO | {"twilight": [*PEOPLE, "search", "search"]}
LANGUAGES = ("en", "de", "fr")
TARGET_MS = 150
PATIENCE_SECONDS = 20


class Player:
    """As the page: its WebSocket brings the drawn table, and a line of the menu is picked."""

    socket = "/tables/{}/live"

    def __init__(self, port, table_id, secret, number):
        self.port, self.table_id, self.secret = port, table_id, secret
        self.language = LANGUAGES[number % len(LANGUAGES)]
        self.headers = {
            "Cookie": f"{KEY_COOKIE}={secret}",
            "Authorization": f"Bearer {secret}",
            "Accept-Language": self.language,
            # As a proxy would pass them on, so that the default limits count for each player.
            "X-Forwarded-For": f"10.0.{number // 256}.{number % 256}",
        }
        self.shown, self.news = {}, asyncio.Event()

    @property
    def phase(self):
        return self.shown["phase"]

    async def listen(self):
        address = f"ws://127.0.0.1:{self.port}{self.socket.format(self.table_id)}"
        async with connect(address, additional_headers=self.headers, proxy=None, ping_interval=None) as line:
            await line.send(json.dumps({"language": self.language, "token": self.secret}))
            async for frame in line:
                self.shown |= json.loads(frame)
                self.news.set()

    async def until(self, condition):
        while not (self.shown and condition(self.shown)):
            self.news.clear()
            await self.news.wait()

    async def post(self, path, **fields):
        body = json.dumps(fields | {"version": self.shown["version"]})
        headers = self.headers | {"Host": "127.0.0.1", "Connection": "close", "Content-Length": len(body)}
        lines = [f"POST {path.format(self.table_id)} HTTP/1.1", "Content-Type: application/json"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        with contextlib.closing(writer):
            writer.write("\r\n".join([*lines, "", body]).encode())
            head, _, reply = (await reader.read()).partition(b"\r\n\r\n")
        if head.split()[1:2] != [b"200"]:
            raise ConnectionError(head[:12].decode())
        return json.loads(reply)

    async def take_step(self, rng):
        """Through the stages of the menu and any question. Returns when the last line was sent."""
        reply = {"menu": self.shown["menu"]}
        while not reply.get("taken"):
            lines = 1 if "pending" in reply else reply["menu"].count("<li") - ("offered" in reply)
            sent = time.monotonic()
            state = {name: reply[name] for name in ("offered", "pending") if name in reply}
            reply = await self.post(
                "/tables/{}/command", text=str(rng.randint(1, lines)), seat=self.shown["seat"], **state
            )
        return sent


class Program(Player):
    """By the JSON interface: its WebSocket brings sentences and legal steps."""

    socket = "/api/tables/{}/news"

    @property
    def phase(self):
        return "deciding" if self.shown["legal"] else self.shown["status"]

    async def take_step(self, rng):
        sent = time.monotonic()
        await self.post("/api/tables/{}/steps", step=rng.choice(self.shown["legal"]))
        return sent


class Run:
    def __init__(self, interval):
        self.interval = interval
        self.delays, self.counts = [], Counter()

    async def play(self, players, beat, rng):
        """One step to each beat, whoever takes it."""
        await asyncio.sleep(rng.uniform(0, self.interval))
        due, version = time.monotonic(), 0
        while all(player.phase != "over" for player in players):
            deciding = [p for p in players if p.phase == "deciding" and p.shown["version"] >= version]
            if not deciding:
                await asyncio.sleep(0.2)
                continue
            due += beat
            version = deciding[0].shown["version"] + 1
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self.deliver(deciding[0], players, version, rng)
            except (TimeoutError, ConnectionError) as error:
                self.counts[f"failed with {error!r}"] += 1
                self.delays.append(PATIENCE_SECONDS)
                version = 0
            await asyncio.sleep(due - time.monotonic())
        self.counts["games ended"] += 1

    async def deliver(self, mover, players, version, rng):
        async def arrival():
            await players[mover is players[0]].until(lambda shown: shown["version"] >= version)
            return time.monotonic()

        arrived, sent = await asyncio.gather(arrival(), mover.take_step(rng))
        self.delays.append(arrived - sent)


def laid_tables(database, count, company):
    """Games under way, as many of each title."""
    store, laid = Store(database), []
    for seed, game_id in zip(itertools.count(), itertools.cycle(company)):
        game = seated(find_title(game_id), {}, len(company[game_id]))
        state = random_state(game, seed, 30 + seed % 50)
        state.play_chance(random.Random(seed))
        if state.actor is not None:
            laid.append(prepared(state, company[game_id], pace="normal"))
        if len(laid) == count:
            break
    store.save(*((None, table) for table, _ in laid))
    store.close()
    return laid


def family(pid):
    children = [file.read_text().split() for file in Path(f"/proc/{pid}/task").glob("*/children")]
    return [pid, *itertools.chain.from_iterable(children)]


def megabytes(pid):
    """Resident memory of the server and its workers. Pages that they share count for each."""
    pages = sum(int(Path(f"/proc/{member}/statm").read_text().split()[1]) for member in family(pid))
    return pages * resource.getpagesize() / 1e6


def busy_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def measure(servers, laid, seconds, interval, kind, apart):
    run, tasks, tables = Run(interval), [], []
    for number, (table, secrets) in enumerate(laid):
        ports = [servers[(number + seat * apart) % len(servers)].port for seat in secrets]
        players = [kind(ports[seat], table.id, secrets[seat], 2 * number + seat) for seat in secrets]
        tasks += [asyncio.create_task(player.listen()) for player in players]
        async with asyncio.timeout(PATIENCE_SECONDS):
            await asyncio.gather(*(player.until(bool) for player in players))
        tables.append((players, interval * len(table.seats) / len(players), random.Random(number)))
    tasks += [asyncio.create_task(run.play(*table)) for table in tables]
    pids, memory = [server.process.pid for server in servers], 0.0

    def clocks():
        return time.monotonic(), statistics.fmean(map(busy_seconds, pids)), time.process_time()

    began = clocks()
    while time.monotonic() < began[0] + seconds:
        await asyncio.sleep(1)
        memory = max(memory, sum(map(megabytes, pids)))
    ended = clocks()
    run.counts.update(
        f"stopped by {task.exception()!r}" for task in tasks if task.done() and task.exception()
    )
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    wall, served, generated = (end - begin for begin, end in zip(began, ended, strict=True))
    cuts = statistics.quantiles([1000 * delay for delay in run.delays], n=100, method="inclusive")
    in_time = sum(1000 * delay <= TARGET_MS for delay in run.delays) / len(run.delays)
    print(
        f"{len(laid)} tables, {2 * len(laid)} players: {len(run.delays) / wall:.0f} steps a second by people"
    )
    print(f"to the other player: median {cuts[49]:.0f} ms, 99% within {cuts[98]:.0f} ms")
    print(f"within {TARGET_MS} ms: {in_time:.2%} of {len(run.delays)} steps")
    print(f"peak memory, workers included: {memory:.0f} MB")
    print(f"share of a core: each server process {served / wall:.1%}, this generator {generated / wall:.0%}")
    for what, count in run.counts.items():
        print(f"{what}: {count}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--interval", type=float, default=5, help="seconds between a table's steps")
    parser.add_argument("--api", action="store_true", help="players use the JSON interface, not the page")
    parser.add_argument("--bots", action="store_true", help="every fourth table is Twilight, with two bots")
    parser.add_argument("--postgresql", action="store_true", help="use a throwaway PostgreSQL")
    parser.add_argument("--servers", type=int, default=1, help="server processes that share the PostgreSQL")
    parser.add_argument("--apart", action="store_true", help="a table's players use different servers")
    asked = parser.parse_args()
    if asked.servers < 1 or (asked.servers > 1 and not asked.postgresql):
        parser.error("--servers must be 1, or with --postgresql more")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        database = f"sqlite:///{folder}/tables.sqlite"
        if asked.postgresql:
            database = stack.enter_context(contextlib.closing(Postgres(durable=True))).url
        laid = laid_tables(database, asked.tables, WITH_BOTS if asked.bots else FOR_TWO)
        servers = []
        for _ in range(asked.servers):
            servers.append(Server(folder, f"--database={database}"))
            stack.callback(servers[-1].kill)
        kind = Program if asked.api else Player
        asyncio.run(measure(servers, laid, asked.seconds, asked.interval, kind, asked.apart))
        for server in servers:
            print(server.logged()[-2000:], end="")


if __name__ == "__main__":
    main()
