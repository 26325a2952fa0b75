"""The games as PettingZoo's turn-based (AEC) environments."""

import secrets
from typing import Any

from spieltisch.core.extras import requires_extra

with requires_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from gymnasium.error import ResetNeeded
    from pettingzoo import AECEnv

from spieltisch.adapters.stepping import EVERY_SEAT, TrackedGame
from spieltisch.adapters.tensors import CELL, MARK, codec, ending, rewards
from spieltisch.adapters.text import RENDER_MODES, checked_mode, rendered
from spieltisch.core.game import Game, View
from spieltisch.core.outcome import outcome_of
from spieltisch.core.position import OVER
from spieltisch.core.record import Record
from spieltisch.core.registry import load

__all__ = ["env"]


class TableEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, game: Game, render_mode: str | None = None) -> None:
        super().__init__()
        self.game = game
        self.render_mode = checked_mode(render_mode)
        self.metadata = {
            "name": f"spieltisch_{game.id.replace('-', '_')}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._codec = codec(game)
        self.action_spaces = {agent: spaces.Discrete(len(self._codec.steps)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (self._codec.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self._codec.steps),), np.int8),
            )
            for agent in self._seats
        }
        # The seed, and how many games were dealt since it was set.
        self._deal = (0, 0)
        self._seeded = False
        self._tracked: TrackedGame | None = None

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._deal, self._seeded = (int(seed), 0), True
        elif self._seeded:
            self._deal = (self._deal[0], self._deal[1] + 1)
        else:
            # Drawn for each game, so that copies of this environment deal different ones.
            self._deal = (secrets.randbits(64), 0)
        self._tracked = TrackedGame(self.game, self._deal, EVERY_SEAT, [])
        self._tracked.advance()
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._call_next()

    def step(self, action: int | None) -> None:
        """An illegal action raises a `ValueError` that says why, and changes nothing."""
        tracked = self._running()
        if tracked.position.actor == OVER:
            self._was_dead_step(action)
            return
        step = self._codec.step(action)
        if (chosen := self.game.actions[step]) not in tracked.position.legal():
            chosen = self.game.legal_action(tracked.position, step)
        tracked.play(chosen)
        self._call_next()

    def observe(self, agent: str) -> dict[str, Any]:
        stepper = self._codec.stepper
        row = stepper.rows(1)
        stepper.observe(self._running(), self._seats[agent], row)
        return {
            "observation": np.frombuffer(row.tensors, CELL),
            "action_mask": np.frombuffer(row.masks, MARK),
        }

    def view(self, agent: str | None) -> View:
        """For a bot to choose from. None stands for a spectator."""
        return self._running().view(None if agent is None else self._seats[agent])

    def record(self) -> Record:
        return Record.of(self._running().state())

    def render(self) -> str | None:
        """What a spectator sees."""
        return rendered(self.view(None), self.render_mode)

    def close(self) -> None:
        pass

    def _running(self) -> TrackedGame:
        if self._tracked is None:
            raise ResetNeeded("No game is running: call reset.")
        return self._tracked

    def _call_next(self) -> None:
        position = self._running().position
        if position.actor != OVER:
            self.agent_selection = self.possible_agents[position.actor]
        else:
            outcome = outcome_of(position)
            terminated, truncated = ending(outcome)
            self.terminations = dict.fromkeys(self.agents, terminated)
            self.truncations = dict.fromkeys(self.agents, truncated)
            self.rewards = dict(zip(self.agents, rewards(self.game, outcome), strict=True))
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


def env(game: str, /, *, render_mode: str | None = None, **options: object) -> TableEnv:
    """A game by its id, with its options. The agents are `player_0`, `player_1` and so on, by seat."""
    return TableEnv(load(game, **options), render_mode)
