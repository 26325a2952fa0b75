"""How the arena scales with cores and games, and a step's cost with the length of a game. About two minutes.

    pip install ".[all]"
    python benchmarks/scaling.py

The figure for cores is wall-clock time, start-up included, so it needs two idle cores.
"""

import contextlib
import random
import subprocess
import sys
import time

import psutil

import spieltisch

ARENA = [sys.executable, "-m", "spieltisch", "arena", "twilight", "--json", "--fresh"]
STEPS_TIMED = 100_000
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


def play_on(state: spieltisch.State, steps: int, rng: random.Random) -> spieltisch.State:
    """Random steps from the actor's view, as in the arena. If the game ends, it goes back to where it was."""
    earlier = state.copy()
    while steps > 0:
        if state.actor == spieltisch.CHANCE:
            steps -= len(state.play_chance(rng))
        else:
            state.play(rng.choice(state.view(state.actor).legal_steps()))
            steps -= 1
        if state.actor is None:
            state = earlier.copy()
    return state


def state_after(game: spieltisch.Game, steps: int, rng: random.Random) -> spieltisch.State:
    state = game.new_state()
    while (done := len(state.steps)) < steps:
        state = play_on(state, min(200, steps - done), rng)
    return state


def microseconds_a_step(states: list[spieltisch.State], rng: random.Random) -> float:
    for state in states:
        for seat in range(state.game.players):
            state.view(seat)
    began, stretch = time.process_time(), 200
    for index in range(STEPS_TIMED // stretch):
        play_on(states[index % len(states)].copy(), stretch, rng)
    return 1e6 * (time.process_time() - began) / STEPS_TIMED


def step_cost() -> None:
    for game_id, (usual, options) in LONG_GAMES.items():
        game, rng = spieltisch.load(game_id, **options), random.Random(1)
        costs = [
            microseconds_a_step([state_after(game, steps, rng) for _ in range(5)], rng)
            for steps in (usual, 10 * usual)
        ]
        print(
            f"{game_id}: {costs[0]:.1f} µs a step after {usual:,} steps, {costs[1]:.1f} after {10 * usual:,}"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cores, memory, step_cost)}
    for name in sys.argv[1:] or parts:
        parts[name]()
