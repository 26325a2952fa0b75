"""Many tables at once: how soon a step reaches the other player, and what it costs the server.

From the repository's root: python -m benchmarks.load (--help lists its flags)

It starts its own servers on loopback, talks to nothing else, and stops by itself.
Linux only, for it reads /proc.
"""

import argparse
import asyncio
import contextlib
import gc
import itertools
import math
import os
import random
import re
import resource
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import httpx2
import sqlalchemy as sql
import uvloop

from benchmarks.load_players import Player, Program
from spieltisch.core.registry import find_title, seated
from spieltisch.storage.schema import steps, tables
from tests.playing import random_state
from tests.storage.postgres import Postgres
from tests.web.serving import Server

PEOPLE = ["human", "open"]
FOR_TWO = {"hera-and-zeus": PEOPLE, "detonator": PEOPLE, "kafkas-halle": PEOPLE}
# Each person has a bot for a partner, whose steps count like theirs.
WITH_BOTS = FOR_TWO | {"twilight": [*PEOPLE, "search", "search"]}
# The default limits would end the search before the delays do.
ROOM_FOR_ALL = ("--limit=tables-in-memory=10000", "--limit=all-connections=20000")
TARGET_MS = 150
PATIENCE_SECONDS = 20
# Every game in every language is played first, so that what is loaded once counts for no table and no step.
FIRST_TABLES, FIRST_STEPS = 12, 100
# The search begins with the load that would use this share of a core, and goes up or down by this factor.
# Once it has a hit and a miss, it tries the middle between them, until they are this close.
FIRST_SHARE, STRIDE, CLOSE = 0.75, 1.2, 1.06


class Run:
    def __init__(self, most_steps=math.inf):
        self.most_steps = most_steps
        self.delays, self.counts, self.under_way = [], Counter(), set()

    async def play(self, players, beat, rng):
        """One step to each beat, whoever takes it."""
        await asyncio.sleep(rng.uniform(0, beat))
        due, version = time.monotonic(), 0
        while len(self.delays) < self.most_steps:
            if any(player.phase == "over" for player in players):
                self.counts["games over"] += 1
                return
            deciding = [p for p in players if p.phase == "deciding" and p.shown["version"] >= version]
            if not deciding:
                await asyncio.sleep(0.2)
                continue
            due += beat
            version = deciding[0].shown["version"] + 1
            delivery = asyncio.create_task(self.deliver(deciding[0], players, version, rng))
            self.under_way.add(delivery)
            try:
                await asyncio.wait_for(delivery, PATIENCE_SECONDS)
            except (TimeoutError, ConnectionError) as error:
                self.counts[f"failed with {error!r}"] += 1
                self.delays.append(PATIENCE_SECONDS)
                version = 0
            self.under_way.remove(delivery)
            await asyncio.sleep(due - time.monotonic())

    async def deliver(self, mover, players, version, rng):
        async def arrival():
            await players[mover is players[0]].until(lambda shown: shown["version"] >= version)
            return time.monotonic()

        arrived, sent = await asyncio.gather(arrival(), mover.take_step(rng))
        self.delays.append(arrived - sent)


def megabytes(pid):
    """Resident, without the bots' workers, whose memory does not grow with the tables."""
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def busy_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def stored_steps(server):
    metrics = httpx2.get(f"{server.url}/metrics", trust_env=False, timeout=PATIENCE_SECONDS).text
    return float(re.search(r"^spieltisch_steps_total (.+)$", metrics, re.MULTILINE)[1])


def games_under_way(company):
    """As many of each title."""
    for seed, game_id in zip(itertools.count(), itertools.cycle(company)):
        game = seated(find_title(game_id), {}, len(company[game_id]))
        state = random_state(game, seed, 30 + seed % 50)
        state.play_chance(random.Random(seed))
        if state.actor is not None:
            yield state, company[game_id]


class Figures(NamedTuple):
    tables: int
    step_ms: float
    slowest_ms: float


class Crowd:
    """Tables at running servers. They are laid through the JSON interface, which every version has."""

    def __init__(self, servers, database, asked):
        self.servers, self.database, self.asked = servers, database, asked
        self.pids = [server.process.pid for server in servers]
        self.games = games_under_way(WITH_BOTS if asked.bots else FOR_TWO)
        self.tables, self.listening = [], []
        self.laid, self.first_megabytes = 0, None

    async def new_table(self, number):
        state, seats = next(self.games)
        kind = Program if self.asked.api else Player
        host, guest = players = [
            kind(self.servers[(number + seat * self.asked.apart) % len(self.servers)].port, 2 * number + seat)
            for seat in (0, 1)
        ]
        await asyncio.gather(host.enrol(), guest.enrol())
        laid = await host.post(
            "/api/tables", game=state.game.id, seats=seats, names=[f"Host {number}"], pace="normal"
        )
        host.table_id = guest.table_id = laid["id"]
        claimed = await guest.post(
            "/api/tables/{}/seats", invitation=laid["invitation"], name=f"Guest {number}"
        )
        host.hold(host.secret or laid["tokens"][0])
        guest.hold(guest.secret or claimed["token"])
        self.put_steps(laid["id"], state.steps)
        self.listening += [asyncio.create_task(player.listen()) for player in players]
        await asyncio.gather(*(player.until(bool) for player in players))
        return players, self.asked.interval * len(seats) / len(players), random.Random(number)

    def put_steps(self, table_id, played):
        """Playing up to the middle of each game would take minutes. After a cut, a server reads it anew."""
        rows = [{"table_id": table_id, "number": number, "step": step} for number, step in enumerate(played)]
        with self.database.begin() as connection:
            connection.execute(tables.update().filter_by(id=table_id), {"revision": 1000, "cut": 1})
            connection.execute(steps.delete().filter_by(table_id=table_id))
            connection.execute(steps.insert(), rows)

    async def warm_up(self):
        run = Run(FIRST_STEPS)
        await asyncio.gather(*(run.play(players, 0, rng) for players, _, rng in self.tables))
        await asyncio.to_thread(sum, map(stored_steps, self.servers))
        self.first_megabytes = sum(map(megabytes, self.pids))

    def clocks(self):
        served = sum(map(busy_seconds, self.pids))
        return time.monotonic(), served, time.process_time(), sum(map(stored_steps, self.servers))

    async def measure(self, count):
        # A game that has ended in an earlier trial would count as a table, and cost nothing.
        self.tables = [table for table in self.tables if all(player.phase != "over" for player in table[0])]
        while len(self.tables) < count:
            numbers = range(self.laid, self.laid + min(count - len(self.tables), FIRST_TABLES))
            async with asyncio.timeout(3 * PATIENCE_SECONDS):
                self.tables += await asyncio.gather(*map(self.new_table, numbers))
            self.laid += len(numbers)
            if self.laid == FIRST_TABLES:
                await self.warm_up()
        gc.collect()
        run, began = Run(), self.clocks()
        playing = [asyncio.create_task(run.play(*table)) for table in self.tables[:count]]
        await asyncio.sleep(self.asked.seconds)
        run.most_steps = 0
        ended = await asyncio.to_thread(self.clocks)
        await asyncio.gather(*run.under_way, return_exceptions=True)
        for task in (*playing, *self.listening):
            if task.done() and task.exception():
                run.counts[f"stopped by {task.exception()!r}"] += 1
        for task in playing:
            task.cancel()
        wall, served, generated, taken = (end - begin for begin, end in zip(began, ended, strict=True))
        cuts = statistics.quantiles([1000 * delay for delay in run.delays], n=100, method="inclusive")
        print(
            f"{count:5} tables: {taken / wall:4.0f} steps a second, {1000 * served / taken:4.1f} ms a step "
            f"of processor time; median {cuts[49]:.0f} ms, 99% within {cuts[98]:.0f} ms; "
            f"each server uses {served / wall / len(self.pids):.0%} of a core, "
            f"this generator {generated / wall:.0%}",
            *(f"{what}: {times}" for what, times in run.counts.items()),
            sep="; ",
            flush=True,
        )
        return Figures(count, 1000 * served / taken, cuts[98])

    async def most_tables(self, first):
        """The figures of the largest load that is served in time, if any is. The first trial counts too."""
        count = FIRST_SHARE * len(self.servers) * 1000 * self.asked.interval / first.step_ms
        if first.slowest_ms <= TARGET_MS:
            best, missed, count = first, None, max(count, first.tables * STRIDE)
        else:
            best, missed, count = None, first, min(count, first.tables / STRIDE)
        while count >= FIRST_TABLES and not (best and missed and missed.tables <= best.tables * CLOSE + 1):
            found = await self.measure(round(count))
            if found.slowest_ms <= TARGET_MS:
                best, count = found, count * STRIDE
            else:
                missed, count = found, count / STRIDE
            if best and missed:
                count = (best.tables + missed.tables) / 2
        return best

    async def report(self):
        found = await self.measure(self.asked.tables)
        if self.asked.search:
            found = await self.most_tables(found)
            print(f"most tables with 99% within {TARGET_MS} ms: {found.tables if found else 'none'}")
        memory = sum(map(megabytes, self.pids))
        further = (memory - self.first_megabytes) / (self.laid - FIRST_TABLES)
        print(f"memory of the servers: {memory:.0f} MB, {further:.2f} MB for each further table")
        for task in self.listening:
            task.cancel()
        await asyncio.wait(self.listening)
        return found


def measured(python, asked):
    print(f"{python} -m spieltisch serve", flush=True)
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        url = f"sqlite:///{folder}/tables.sqlite"
        if asked.postgresql:
            url = stack.enter_context(contextlib.closing(Postgres(durable=True))).url
        servers, flags = [], [f"--database={url}", *ROOM_FOR_ALL]
        for _ in range(asked.servers):
            servers.append(Server(folder, *flags, command=[python, "-m", "spieltisch"]))
            stack.callback(servers[-1].kill)
        database = sql.create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
        stack.callback(database.dispose)
        found = uvloop.run(Crowd(servers, database, asked).report())
        for server in servers:
            print(server.logged()[-2000:], end="")
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tables", type=int, default=500, help="with --search, those of its first trial")
    parser.add_argument("--seconds", type=float, default=30, help="of each trial")
    parser.add_argument("--search", action="store_true", help=f"for the most tables within {TARGET_MS} ms")
    parser.add_argument("--against", metavar="PYTHON", help="also measure the installation of this Python")
    parser.add_argument("--interval", type=float, default=5, help="seconds between a table's steps")
    parser.add_argument("--api", action="store_true", help="players use the JSON interface, not the page")
    parser.add_argument("--bots", action="store_true", help="every fourth table is Twilight, with two bots")
    parser.add_argument("--postgresql", action="store_true", help="use a throwaway PostgreSQL")
    parser.add_argument("--servers", type=int, default=1, help="server processes that share the PostgreSQL")
    parser.add_argument("--apart", action="store_true", help="a table's players use different servers")
    asked = parser.parse_args()
    if asked.servers < 1 or (asked.servers > 1 and not asked.postgresql):
        parser.error("--servers must be 1, or with --postgresql more")
    if asked.tables <= FIRST_TABLES:
        parser.error(f"--tables must be more than {FIRST_TABLES}")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    # A collection in this process would count as the server's delay, so it comes only between trials.
    gc.disable()
    own = measured(sys.executable, asked)
    if asked.against and (other := measured(asked.against, asked)) and own:
        print(f"This installation takes {own.step_ms / other.step_ms:.2f} times the other's time a step.")
        if asked.search:
            print(f"It carries {own.tables / other.tables:.2f} times the other's tables.")


if __name__ == "__main__":
    main()
