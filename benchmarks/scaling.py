"""How the arena scales with cores and games, and a step's cost with the length of a game. About four minutes.

    pip install ".[all]"
    python benchmarks/scaling.py

The figure for cores is wall-clock time, start-up included, so it needs two idle cores.
"""

import contextlib
import random
import subprocess
import sys
import time

import numpy as np
import psutil

import spieltisch
from spieltisch.adapters import batch

ARENA = [sys.executable, "-m", "spieltisch", "arena", "twilight", "--json", "--fresh"]
STEPS_TIMED = 50_000
STRETCH = 50
# The usual size, and options under which bots play on for ten times as long.
LONG_GAMES = {
    "twilight": (800, {"target": 10_000, "max_deals": 1000}),
    "detonator": (2000, {"players": 2, "max_turns": 100_000}),
    "kafkas-halle": (1000, {"max_turns": 100_000}),
}


def cores() -> None:
    seconds, results = [], set()
    for jobs in (1, 2):
        began = time.perf_counter()
        contest = ["--bots", "search,easy", "--effort", "200", "--games", "240", "--jobs", str(jobs)]
        results.add(subprocess.check_output(ARENA + contest))
        seconds.append(time.perf_counter() - began)
    assert len(results) == 1
    one, two = seconds
    print(f"Arena: {one:.1f} s on one core, {two:.1f} s on two: {one / two:.2f} times")


def peak_megabytes(games: int) -> float:
    """Of the command and its workers together."""
    contest = ["-o", "max_deals=1", "--bots", "random,random", "--games", str(games), "--jobs", "2"]
    arena, peak = psutil.Popen(ARENA + contest, stdout=subprocess.DEVNULL), 0
    while arena.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(process.memory_info().rss for process in [arena, *arena.children(True)]))
        time.sleep(0.05)
    assert arena.returncode == 0
    return peak / 2**20


def memory() -> None:
    for games in (2000, 20_000):
        print(f"Peak memory for {games:,} games: {peak_megabytes(games):.1f} MB")


def batch_memory() -> None:
    """The process's size, while a batch of 512 games takes ten million steps."""
    for game_id in spieltisch.game_ids():
        games, rng = batch.env(game_id, 512, seed=1), np.random.default_rng(1)
        now, sizes = games.reset(), []
        for _ in range(10):
            for _ in range(1_000_000 // 512 + 1):
                rows, legal = np.divmod(np.flatnonzero(now.action_mask.view(bool)), games.action_count)
                counts = np.bincount(rows)
                now = games.step(legal[counts.cumsum() - 1 - rng.integers(counts)])
            sizes.append(f"{psutil.Process().memory_info().rss / 2**20:.0f}")
        print(f"{game_id}, MB after each million steps: {' '.join(sizes)}")


def play_on(state: spieltisch.State, rng: random.Random) -> int:
    """A stretch of random steps, each chosen from the actor's view as in the arena. Returns their number."""
    steps = 0
    while steps < STRETCH and state.actor is not None:
        if state.actor == spieltisch.CHANCE:
            steps += len(state.play_chance(rng))
        else:
            state.play(rng.choice(state.view(state.actor).legal_steps()))
            steps += 1
    return steps


def states_after(game: spieltisch.Game, steps: int, rng: random.Random) -> list[spieltisch.State]:
    """Ten moments of one game, the last after this many steps. Whenever it ends, it goes back a little."""
    moments = [(0, game.new_state())]
    while moments[-1][0] < steps:
        done, state = moments[-1][0], moments[-1][1].copy()
        done += play_on(state, rng)
        if state.actor is not None:
            moments.append((done, state))
        elif len(moments) > 1:
            moments.pop()
    return [state for _, state in moments[-10:]]


def microseconds_a_step(states: list[spieltisch.State], rng: random.Random) -> float:
    began, steps = time.process_time(), 0
    while steps < STEPS_TIMED:
        steps += play_on(rng.choice(states).copy(), rng)
    return 1e6 * (time.process_time() - began) / steps


def step_cost() -> None:
    for game_id, (usual, options) in LONG_GAMES.items():
        game, rng = spieltisch.load(game_id, **options), random.Random(1)
        for steps in (usual, 10 * usual):
            states = [state for _ in range(3) for state in states_after(game, steps, rng)]
            print(f"{game_id}, after {steps:,} steps: {microseconds_a_step(states, rng):.1f} µs a step")


def sample_cost() -> None:
    for game_id in spieltisch.game_ids():
        late, options = LONG_GAMES.get(game_id, (200, {}))
        game, rng = spieltisch.load(game_id, **options), random.Random(1)
        views = [[states_after(game, steps, rng)[-1].view(0) for _ in range(5)] for steps in (STRETCH, late)]
        seconds = [0.0, 0.0]
        for _ in range(20):
            for moment in (0, 1):
                began = time.process_time()
                for seed in range(1000):
                    views[moment][seed % 5].sample(seed)
                seconds[moment] += time.process_time() - began
        early, later = (1e6 * spent / 20_000 for spent in seconds)
        print(f"{game_id}: a sample takes {early:.1f} µs after {STRETCH} steps, {later:.1f} after {late:,}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cores, memory, batch_memory, step_cost, sample_cost)}
    for name in sys.argv[1:] or parts:
        parts[name]()
