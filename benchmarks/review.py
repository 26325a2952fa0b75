"""How long a review of 100 decisions takes, by the command and on the server. It fails above 30 seconds.

From the repository's root: python -m benchmarks.review
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import count
from pathlib import Path

import httpx2

import spieltisch
from spieltisch.analysis.timeline import Timeline
from spieltisch.core.pool import cores
from tests.playing import random_step
from tests.running import COMMAND
from tests.web.serving import Server

DECISIONS = 100
LIMIT_SECONDS = 30


def long_record(game):
    """Seat 0 errs often, and a step that looks bad costs a second look."""
    for seed in count():
        state, rng = game.new_state(), random.Random(seed)
        while state.actor is not None and state.step_count < 3000:
            careful = state.actor != spieltisch.CHANCE and rng.random() < 0.5
            easy = spieltisch.bot("easy", seed=seed)
            state.play(easy.choose(state.view(state.actor)) if careful else random_step(state, rng))
        record = spieltisch.Record.of(state)
        if len(decisions := Timeline(record).decisions(0)) >= DECISIONS:
            return replace(record, steps=record.steps[: decisions[DECISIONS - 1] + 1])
    return None


def by_command(path):
    output = subprocess.check_output([*COMMAND, "review", path, "--seat=0", "--json"])
    assert len(json.loads(output)["decisions"]) == DECISIONS


def on_server(path, http):
    analysis = http.post("/review", content=path.read_bytes()).json()["go"] + "/analysis?seat=0"
    http.post(analysis).raise_for_status()
    while (reply := http.get(analysis).json())["stage"] in ("waiting", "running"):
        time.sleep(0.7)
    assert len(reply["weighed"]) == DECISIONS


def timed(work, *arguments):
    began = time.monotonic()
    work(*arguments)
    return time.monotonic() - began


def main():
    print(f"{DECISIONS} decisions on {cores()} cores, in seconds\n{'':16}command  server")
    slowest = 0
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        try:
            with httpx2.Client(base_url=server.url, trust_env=False, timeout=60) as http:
                for game_id in spieltisch.game_ids():
                    path = Path(folder) / f"{game_id}.json"
                    long_record(spieltisch.load(game_id)).save(path)
                    times = timed(by_command, path), timed(on_server, path, http)
                    print("{:16}{:7.1f}{:8.1f}".format(game_id, *times), flush=True)
                    slowest = max(slowest, *times)
        finally:
            server.kill()
    sys.exit(f"Slower than {LIMIT_SECONDS} seconds." if slowest > LIMIT_SECONDS else 0)


if __name__ == "__main__":
    main()
