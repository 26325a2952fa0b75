"""Trains masked PPO on single deals of Twilight, and offers the result as a bot.

From the clone:

    pip install ".[all]" sb3-contrib
    python examples/ppo.py
    spieltisch arena twilight --bots examples.ppo:Bot,random --games 1000

Training writes the policy's weights to ppo-twilight.npz in the working folder. The bot needs only NumPy.
"""

import argparse
import time
from functools import cache
from pathlib import Path

import numpy as np

import spieltisch
from spieltisch.adapters.gymnasium import env
from spieltisch.adapters.tensors import action_mask, actions, tensor

GAME = "twilight"
WEIGHTS = Path("ppo-twilight.npz")


def train(minutes: float, seed: int) -> None:
    import torch
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.env_util import make_vec_env

    torch.set_num_threads(1)
    envs = make_vec_env(lambda: env(GAME, opponent="random", max_deals=1), n_envs=64, seed=seed)
    network = {"net_arch": [128, 128], "activation_fn": torch.nn.ReLU}
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        1e-3,
        n_steps=64,
        batch_size=1024,
        n_epochs=3,
        gamma=1.0,
        policy_kwargs=network,
        seed=seed,
    )
    deadline = time.monotonic() + 60 * minutes
    while time.monotonic() < deadline:
        model.learn(8192, reset_num_timesteps=False)
        print(f"{model.num_timesteps:>10,} steps, {time.process_time():4.0f} s of processor time", flush=True)
        layers = [*model.policy.mlp_extractor.policy_net.parameters(), *model.policy.action_net.parameters()]
        np.savez(WEIGHTS, *(layer.detach().numpy() for layer in layers))


@cache
def weights() -> list[np.ndarray]:
    with np.load(WEIGHTS) as stored:
        return list(stored.values())


class Bot(spieltisch.Bot):
    """Takes the legal action that the policy likes best."""

    def choose(self, view: spieltisch.View) -> str:
        first, first_bias, second, second_bias, last, last_bias = weights()
        hidden = np.maximum(0, first @ tensor(view) + first_bias)
        hidden = np.maximum(0, second @ hidden + second_bias)
        liking = np.where(action_mask(view), last @ hidden + last_bias, -np.inf)
        return actions(view.game)[liking.argmax()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    train(**vars(parser.parse_args()))
