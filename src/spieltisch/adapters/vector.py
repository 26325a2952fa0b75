"""The batch as a Gymnasium `VectorEnv`: one seat in each game, against bots."""

from typing import Any

from spieltisch.core.extras import requires_extra

with requires_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
    from numpy.typing import NDArray

from spieltisch.adapters.batch import Batch, Opponents, TimeStep, checked_opponents
from spieltisch.adapters.stepping import ABANDON
from spieltisch.adapters.tensors import codec
from spieltisch.core.game import View
from spieltisch.core.registry import load
from spieltisch.core.scalars import plain_int

__all__ = ["env"]

Array = NDArray[Any]


class SeatVectorEnv(VectorEnv[Array, Array, Array]):
    def __init__(self, games: Batch) -> None:
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": []}
        self.game, self.num_envs = games.game, len(games)
        self.single_observation_space = spaces.Box(0, 1, (games.observation_size,), np.float32)
        self.single_action_space = spaces.Discrete(games.action_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._games = games
        self._masks = np.zeros((self.num_envs, games.action_count), np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=plain_int(seed))
        now = self._games.reset(seed)
        return now.observation, self._infos(now)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """An illegal action forfeits its game, since Gymnasium's tools sample without a mask."""
        numbers = self._games.numbers(actions)
        refusals = self._games.refusals(numbers)
        numbers[list(refusals)] = ABANDON
        now = self._games.advance(numbers)
        rewards, infos = np.zeros(self.num_envs, np.float32), self._infos(now)
        for index, tracked in self._games.ended.items():
            info: dict[str, Any] = {"seat": tracked.seat}
            rewards[index] = now.rewards[index, tracked.seat]
            if index in refusals:
                rewards[index], now.terminated[index], info["illegal"] = -1, True, str(refusals[index])
            final = codec(self.game).tensor(tracked.knowledge(tracked.seat), tracked.seat)
            self._add_info(infos, {"final_obs": final, "final_info": info}, index)
        return now.observation, rewards, now.terminated, now.truncated, infos

    def action_masks(self) -> NDArray[np.bool_]:
        return self._masks

    def view(self, index: int) -> View:
        return self._games.view(index)

    def _infos(self, now: TimeStep) -> dict[str, Any]:
        self._masks = now.action_mask.astype(np.bool_)
        infos = {"seat": now.seat, "action_mask": now.action_mask}
        return infos | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in infos}


def env(
    game: str,
    /,
    num_envs: int,
    *,
    opponent: Opponents = "random",
    effort: int = 100,
    seat: int | None = None,
    **options: object,
) -> SeatVectorEnv:
    """Each other seat is drawn from the opponents. With no `seat`, each game draws one."""
    opponents = checked_opponents(opponent, effort)
    return SeatVectorEnv(Batch(load(game, **options), num_envs, None, opponents, effort, seat))
