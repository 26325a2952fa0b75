"""Our speed beside OpenSpiel's C++ euchre and RLCard's Uno, on one core, in about a minute.

    pip install ".[all]" rlcard
    python benchmarks/peers.py

All loads take turns, round after round, and are timed in processor time. Figures are medians.
"""

import itertools
import random
import statistics
from collections.abc import Callable
from functools import partial

import pyspiel
import rlcard

import spieltisch
from spieltisch import _build
from spieltisch.adapters import pettingzoo
from spieltisch.bots.speed import SIMULATIONS_A_SEARCH, rate, simulations_per_second, steps_per_second

ROUNDS = 7
SECONDS = 0.5
PLAYOUT_TARGETS = {"twilight": 3, "detonator": 3, "kafkas-halle": 2, "hera-and-zeus": 1}
EUCHRE = pyspiel.load_game("euchre")


def euchre_playouts(seconds: float) -> float:
    bots, seeds = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)], itertools.count()

    def game() -> int:
        state = EUCHRE.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        return state.move_number()

    return rate(lambda: sum(game() for _ in range(20)), seconds)


def euchre_search(seconds: float) -> float:
    """From the first decision of eight deals, with as many simulations a search as ours."""
    rng, states = random.Random(1), [EUCHRE.new_initial_state() for _ in range(8)]
    for state in states:
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
    policy, evaluator = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT, pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.ISMCTSBot(1, evaluator, 2.0, SIMULATIONS_A_SEARCH, -1, policy, False, False)
    turns = itertools.cycle(states)

    def search() -> int:
        bot.step(next(turns))
        return SIMULATIONS_A_SEARCH

    return rate(search, seconds)


def uno_steps(seconds: float) -> float:
    """`step` returns the next observation. No agent class and no trajectories, which would slow it down."""
    env, rng = rlcard.make("uno", config={"seed": 1}), random.Random(1)

    def game() -> int:
        (state, _), steps = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            steps += 1
        return steps

    return rate(game, seconds)


def pettingzoo_steps(game_id: str, seconds: float) -> float:
    """Only the agents' steps count, each with its observation and mask. Chance and resets cost time too."""
    env, rng = pettingzoo.env(game_id), random.Random(1)
    env.reset(seed=1)

    def game() -> int:
        env.reset()
        for steps, _ in enumerate(env.agent_iter()):
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                return steps
            env.step(rng.choice(observation["action_mask"].nonzero()[0]))
        raise AssertionError("the game did not end")

    return rate(game, seconds)


def main() -> None:
    Load = Callable[[float], float]
    rows: list[tuple[str, Load, Load, float]] = [
        (f"random steps, {game}", partial(steps_per_second, spieltisch.load(game)), euchre_playouts, target)
        for game, target in PLAYOUT_TARGETS.items()
    ]
    search = partial(simulations_per_second, spieltisch.load("twilight"))
    rows.append(("simulations, twilight", search, euchre_search, 1.5))
    rows += [
        (f"PettingZoo steps, {game}", partial(pettingzoo_steps, game), uno_steps, 1)
        for game in PLAYOUT_TARGETS
    ]
    rates: dict[Load, list[float]] = {load: [] for row in rows for load in row[1:3]}
    for _ in range(ROUNDS):
        for load, found in rates.items():
            found.append(load(SECONDS))
    print(f"Interpreted: {_build.WHY_INTERPRETED}" if _build.WHY_INTERPRETED else "Compiled")
    print("\n| a second | ours | peer | ratio | range over rounds | target |\n" + "| --- " * 6 + "|")
    for name, ours, peer, target in rows:
        own, other = statistics.median(rates[ours]), statistics.median(rates[peer])
        ratios = [a / b for a, b in zip(rates[ours], rates[peer], strict=True)]
        verdict = f"{target}" if own / other >= target else f"{target}, missed"
        print(
            f"| {name} | {round(own, -2):,.0f} | {round(other, -2):,.0f} | {own / other:.2f}"
            f" | {min(ratios):.2f} to {max(ratios):.2f} | {verdict} |"
        )


if __name__ == "__main__":
    main()
