"""Our speed beside OpenSpiel's C++ games and RLCard's Uno, on one core, in about two minutes.

    pip install ".[all]" rlcard
    python benchmarks/peers.py          # with --pgx also beside Pgx, after pip install pgx

All loads take turns, round after round, and are timed in processor time. Figures are medians.
"""

import argparse
import itertools
import random
import statistics
from collections.abc import Callable
from functools import partial

import numpy as np
import pyspiel
import rlcard
from open_spiel.python.observation import make_observation

import spieltisch
from spieltisch import _build
from spieltisch.adapters import batch, pettingzoo
from spieltisch.bots.speed import SIMULATIONS_A_SEARCH, rate, simulations_per_second, steps_per_second

ROUNDS = 7
SECONDS = 0.5
PLAYOUT_TARGETS = {"twilight": 3, "detonator": 3, "kafkas-halle": 2, "hera-and-zeus": 4}
BATCH_TARGETS = {"twilight": 8, "detonator": 8, "kafkas-halle": 5, "hera-and-zeus": 5}
BATCH_GAMES = 512
EUCHRE = pyspiel.load_game("euchre")
HEARTS = pyspiel.load_game("hearts")

# Takes the seconds that it may run, and returns its rate.
Load = Callable[[float], float]


def euchre_playouts(seconds: float) -> float:
    bots, seeds = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)], itertools.count()

    def game() -> int:
        state = EUCHRE.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        return state.move_number()

    return rate(lambda: sum(game() for _ in range(20)), seconds)


def euchre_loop(seconds: float) -> float:
    rng = random.Random(1)

    def game() -> int:
        state = EUCHRE.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        return state.move_number()

    return rate(game, seconds)


def users_loop(game_id: str, seconds: float) -> float:
    rules, rng = spieltisch.load(game_id), random.Random(1)

    def game() -> int:
        state = rules.new_state()
        while state.actor is not None:
            state.play(rng.choice(state.legal_steps()))
        return state.step_count

    return rate(game, seconds)


def hearts_decisions(observe: Callable[[pyspiel.State], object], seconds: float) -> float:
    rng = random.Random(1)

    def game() -> int:
        state, decisions = HEARTS.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                observe(state)
                state.legal_actions_mask()
                decisions += 1
            state.apply_action(rng.choice(state.legal_actions()))
        return decisions

    return rate(game, seconds)


def hearts_into_array() -> Load:
    """OpenSpiel's quickest way: an observer writes the tensor into one NumPy array, again and again."""
    observer = make_observation(HEARTS, pyspiel.IIGObservationType(perfect_recall=True))
    return partial(hearts_decisions, lambda state: observer.set_from(state, state.current_player()))


def any_legal(masks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    rows, width = masks.shape
    marked = np.flatnonzero(masks.view(bool))
    bounds = np.searchsorted(marked, np.arange(rows + 1) * width)
    return marked[bounds[:-1] + (rng.random(rows) * np.diff(bounds)).astype(int)] % width


def batch_decisions(game_id: str) -> Load:
    """The games go on from round to round, so that they are timed at all their stages."""
    games, rng = batch.env(game_id, BATCH_GAMES, seed=1), np.random.default_rng(1)
    now = games.reset()

    def step() -> int:
        nonlocal now
        now = games.step(any_legal(now.action_mask, rng))
        return BATCH_GAMES

    return partial(rate, step)


def pgx_decisions() -> Load:
    """Sparrow Mahjong has hidden hands too. JAX compiles it first, and the time of all its threads counts."""
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    env, key = pgx.make("sparrow_mahjong"), jax.random.PRNGKey(1)
    states = jax.jit(jax.vmap(env.init))(jax.random.split(key, BATCH_GAMES))

    @jax.jit
    def advance(states, key):
        key, for_actions, for_steps = jax.random.split(key, 3)
        actions = act_randomly(for_actions, states.legal_action_mask)
        keys = jax.random.split(for_steps, BATCH_GAMES)
        return jax.vmap(auto_reset(env.step, env.init))(states, actions, keys), key

    def step() -> int:
        nonlocal states, key
        states, key = jax.block_until_ready(advance(states, key))
        return BATCH_GAMES

    step()
    return partial(rate, step)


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


def comparisons(with_pgx: bool) -> list[tuple[str, Load, Load, float]]:
    """Each row's name, our load, the peer's, and the ratio to reach."""
    batches = {game: batch_decisions(game) for game in BATCH_TARGETS}
    hearts = {
        "hearts": partial(hearts_decisions, pyspiel.State.information_state_tensor),
        "hearts' observer": hearts_into_array(),
    }
    rows = [
        (f"batch against {name}, {game}", batches[game], peer, target)
        for name, peer in hearts.items()
        for game, target in BATCH_TARGETS.items()
    ]
    if with_pgx:
        pgx = pgx_decisions()
        rows += [(f"batch against Pgx, {game}", ours, pgx, 1) for game, ours in batches.items()]
    rows += [(f"Python loop, {game}", partial(users_loop, game), euchre_loop, 1) for game in BATCH_TARGETS]
    rows += [
        (f"random steps, {game}", partial(steps_per_second, spieltisch.load(game)), euchre_playouts, target)
        for game, target in PLAYOUT_TARGETS.items()
    ]
    search = partial(simulations_per_second, spieltisch.load("twilight"))
    rows.append(("simulations, twilight", search, euchre_search, 1.5))
    rows += [
        (f"PettingZoo steps, {game}", partial(pettingzoo_steps, game), uno_steps, 1)
        for game in PLAYOUT_TARGETS
    ]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pgx", action="store_true")
    rows = comparisons(parser.parse_args().pgx)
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
