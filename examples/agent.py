"""Teaches a small network Twilight by self-play on a batch of games, and offers it as a bot.

From the clone:

    pip install ".[all]" scikit-learn
    python examples/agent.py
    spieltisch arena twilight --bots examples.agent:Agent,random --games 1000
    spieltisch serve --bot examples.agent:Agent

The method is Q-learning with lambda returns. The network estimates the reward after each action.
Training writes its weights to agent.npz in the working folder. The bot needs only NumPy.
"""

import argparse
import time
from functools import cache

import numpy as np

import spieltisch
from spieltisch.adapters.batch import env
from spieltisch.adapters.tensors import action_mask, actions, tensor

WEIGHTS = "agent.npz"
GAMES = 512
STEPS_A_ROUND = 64
MINIBATCH = 512
# The share of a return that comes from the actual game, and not from the next estimate.
LAMBDA = 0.7


def estimates(layers: list[np.ndarray], observations: np.ndarray) -> np.ndarray:
    first, second, last, first_bias, second_bias, last_bias = layers
    hidden = np.maximum(0, observations @ first + first_bias)
    return np.maximum(0, hidden @ second + second_bias) @ last + last_bias


def play_round(games, now, layers, exploring, rng):
    """Returns the next time step, and the round's observations, actions and returns."""
    rows, trail = np.arange(GAMES), []
    for _ in range(STEPS_A_ROUND):
        values = np.where(now.action_mask, estimates(layers, now.observation), -np.inf)
        at_random = (rng.random(values.shape) * now.action_mask).argmax(1)
        chosen = np.where(rng.random(GAMES) < exploring, at_random, values.argmax(1))
        before, now = now, games.step(chosen)
        trail.append((before, chosen, values.max(1), now))

    # Backwards, with what lies ahead of each seat. That is unknown for a seat's last step of the round.
    ahead, samples = np.full_like(now.rewards, np.nan), []
    for before, chosen, best, after in reversed(trail):
        over = after.terminated | after.truncated
        ahead[over] = after.rewards[over]
        returns = ahead[rows, before.seat]
        known = ~np.isnan(returns)
        samples.append((before.observation[known], chosen[known], returns[known]))
        ahead[rows, before.seat] = np.where(known, LAMBDA * returns + (1 - LAMBDA) * best, best)
    return now, *map(np.concatenate, zip(*samples, strict=True))


def train(rounds: int, seed: int, output: str) -> None:
    from sklearn.neural_network import MLPRegressor
    from threadpoolctl import threadpool_limits

    # Matrices this small gain nothing from more threads.
    threadpool_limits(1)
    games, rng = env("twilight", GAMES, seed=seed, max_deals=1), np.random.default_rng(seed)
    now = games.reset()
    network = MLPRegressor(
        hidden_layer_sizes=(128, 64), batch_size=MINIBATCH, shuffle=False, random_state=seed
    )
    network.partial_fit(now.observation, np.zeros(now.action_mask.shape, np.float32))
    # The network changes these arrays in place.
    layers = network.coefs_ + network.intercepts_
    for done in range(rounds):
        exploring = max(0.05, 0.5 * (1 - 2 * done / rounds))
        now, observations, chosen, returns = play_round(games, now, layers, exploring, rng)
        order = rng.permutation(len(returns))
        for part in order[: len(order) // MINIBATCH * MINIBATCH].reshape(-1, MINIBATCH):
            # Only the action that was taken has anything to learn.
            targets = estimates(layers, observations[part])
            targets[np.arange(MINIBATCH), chosen[part]] = returns[part]
            network.partial_fit(observations[part], targets)
        decisions = (done + 1) * STEPS_A_ROUND * GAMES
        print(f"{decisions:>10,} decisions, {time.process_time():4.0f} s of processor time", flush=True)
        np.savez(output, *layers)


@cache
def stored_layers(path: str) -> list[np.ndarray]:
    with np.load(path) as stored:
        return list(stored.values())


class Agent(spieltisch.Bot):
    """Takes the legal action with the best estimate, at a table of four."""

    def __init__(self, weights: str = WEIGHTS) -> None:
        super().__init__()
        self.layers = stored_layers(weights)

    def choose(self, view: spieltisch.View) -> str:
        values = np.where(action_mask(view), estimates(self.layers, tensor(view)), -np.inf)
        return actions(view.game)[values.argmax()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", default=WEIGHTS)
    train(**vars(parser.parse_args()))
