"""Servers are killed at random moments under load: is anything acknowledged lost or doubled?

From the repository's root: python -m benchmarks.kills [--postgresql] [--kills 100] [--tables 8] [--clubs 6]

It starts its own push service and servers on loopback: one on SQLite, or two on a throwaway PostgreSQL, which
also crashes once and is restarted once. Players pick a server at random for each request, and resend it until
it is answered. In the end they finish their games, and the database is compared with what they were told.
"""

import argparse
import contextlib
import itertools
import os
import random
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter

import httpx2

from benchmarks.forked_server import ForkedServer
from benchmarks.kills_clubs import hold_evenings
from benchmarks.kills_tables import COMPANY, differences, play_games
from spieltisch.live.notifier import PushSettings
from spieltisch.storage.store import Store
from spieltisch.web.middleware.rate_limits import LIMITS
from spieltisch.web.settings import Settings
from tests.storage.postgres import Postgres
from tests.web.push_service import PushService

PATIENCE_SECONDS = 120
# A server is killed a moment after it has answered up to so many requests that write.
MOST_WRITES = 16
MOMENT_SECONDS = 0.02


class InsistentClient(httpx2.Client):
    def __init__(self, trial):
        super().__init__(trust_env=False, verify=False, timeout=PATIENCE_SECONDS)
        self.trial, self.tries = trial, 0

    def once(self, method, path, **more):
        """None if it is unknown what became of the request."""
        server = random.choice(self.trial.servers)
        while not (url := server.url):
            time.sleep(0.05)
        with contextlib.suppress(httpx2.TransportError):
            if (reply := super().request(method, url + path, **more)).status_code != 503:
                self.trial.writes[server] += method == "POST"
                return reply
            time.sleep(0.2)
        self.trial.counts["writes cut off"] += method == "POST"
        return None

    def request(self, method, path, **more):
        self.tries, deadline = 1, time.monotonic() + PATIENCE_SECONDS
        while not (reply := self.once(method, path, **more)):
            assert time.monotonic() < deadline, f"{path} is never answered"
            self.tries += 1
        return reply


class Trial:
    def __init__(self, servers, push_service):
        self.servers, self.push_service = servers, push_service
        self.tables, self.evenings, self.faults = [], [], []
        self.counts, self.writes, self.ending = Counter(), Counter(), False

    def start(self, play, *arguments):
        def player():
            try:
                with InsistentClient(self) as client:
                    play(client, self, *arguments)
            except Exception:
                self.faults.append(traceback.format_exc(-2))

        (thread := threading.Thread(target=player, daemon=True)).start()
        return thread

    def run(self, kills, tables, clubs, postgres):
        games = itertools.islice(itertools.cycle(COMPANY), tables)
        players = [self.start(play_games, game) for game in games]
        players += [self.start(hold_evenings) for _ in range(clubs)]
        restarts = {kills // 3: False, 2 * kills // 3: True} if postgres else {}
        while self.counts["kills"] < kills and not self.faults:
            victim = random.choice(self.servers)
            due = self.writes[victim] + random.randint(1, MOST_WRITES)
            while self.writes[victim] < due and not self.faults:
                time.sleep(0.01)
            time.sleep(random.uniform(0, MOMENT_SECONDS))
            if self.counts["kills"] in restarts:
                postgres.stop(cleanly=restarts[self.counts["kills"]])
                postgres.start()
                self.counts["restarts of PostgreSQL"] += 1
            victim.kill()
            victim.start()
            self.counts["kills"] += 1
            print(f"{self.counts['kills']} of {kills}", end="\r", file=sys.stderr, flush=True)
        self.ending, deadline = True, time.monotonic() + PATIENCE_SECONDS
        for player in players:
            player.join(max(0, deadline - time.monotonic()))
        self.faults += ["a game never ends" for player in players if player.is_alive()]

    def compare(self, store):
        for told in self.tables:
            self.faults += [f"{told.id}: {fault}" for fault in differences(told, store.load(told.id))]
            self.counts["steps acknowledged"] += len(told.acknowledged)
            self.counts["steps stored whose answer was lost"] += len(told.sent) - len(told.acknowledged)
            self.counts["chat lines acknowledged"] += len(told.chat_acknowledged)
            self.counts["games finished"] += told.over
        for evening in self.evenings:
            self.faults += evening.differences(store)
            self.counts += evening.counts()


def trial(folder, kills, tables, clubs, postgres=None):
    url = postgres.url if postgres else f"sqlite:///{folder}/tables.sqlite"
    with contextlib.ExitStack() as stack:
        push_service, servers = stack.enter_context(contextlib.closing(PushService())), []
        push = PushSettings([push_service.origin], delay=0, interval=0.05, lease=2)
        # All players come from one address.
        settings = Settings(port=0, workers=1, push=push, limits=dict.fromkeys(LIMITS, 0))
        for _ in range(2 if postgres else 1):
            servers.append(ForkedServer(settings, url))
            stack.callback(servers[-1].kill)
        done = Trial(servers, push_service)
        done.run(kills, tables, clubs, postgres)
    with contextlib.closing(Store(url)) as store:
        done.compare(store)
    done.faults += [server.logged() for server in servers if "Traceback" in server.logged()]
    return done


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--postgresql", action="store_true")
    for name, default in (("kills", 100), ("tables", 8), ("clubs", 6)):
        parser.add_argument(f"--{name}", type=int, default=default)
    asked = parser.parse_args()
    os.environ["no_proxy"] = "*"
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        postgres = (
            stack.enter_context(contextlib.closing(Postgres(durable=True))) if asked.postgresql else None
        )
        done = trial(folder, asked.kills, asked.tables, asked.clubs, postgres)
    for what, count in done.counts.items():
        print(f"{what}: {count}")
    print(f"lost, doubled or otherwise wrong: {len(done.faults)}", *done.faults[:20], sep="\n")
    sys.exit(bool(done.faults))


if __name__ == "__main__":
    main()
