"""The games as PettingZoo's turn-based (AEC) environments."""

import secrets
from typing import Any

from spieltisch.core.extras import requires_extra

with requires_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from gymnasium.error import ResetNeeded
    from pettingzoo import AECEnv

from spieltisch.adapters.tensors import codec, ending, rewards
from spieltisch.adapters.text import RENDER_MODES, checked_mode, rendered
from spieltisch.adapters.watch import Watch
from spieltisch.core.dice import Dice
from spieltisch.core.game import Game, View
from spieltisch.core.outcome import outcome_of
from spieltisch.core.position import OVER
from spieltisch.core.record import Record
from spieltisch.core.registry import load

__all__ = ["env"]

INT8 = np.dtype(np.int8)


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
        self._numbers = {game.actions[step]: number for step, number in self._codec.numbers.items()}
        self.action_spaces = {agent: spaces.Discrete(len(self._numbers)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (self._codec.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self._numbers),), np.int8),
            )
            for agent in self._seats
        }
        # The seed, and how many games were dealt since it was set.
        self._deal = (0, 0)
        self._seeded = False
        self._watch: Watch | None = None
        # For views, a state follows the watch when asked to.
        self._state = game.new_state()
        self._retold = 0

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
        self._deal_anew()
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
        watch = self._running()
        if watch.position.actor == OVER:
            self._was_dead_step(action)
            return
        step = self._codec.step(action)
        if (chosen := self.game.actions[step]) not in watch.position.legal():
            chosen = self.game.legal_action(watch.position, step)
        watch.play(chosen)
        self._call_next()

    def observe(self, agent: str) -> dict[str, Any]:
        watch, seat, mask = self._running(), self._seats[agent], bytearray(len(self._numbers))
        watch.mark_legal(seat, self._numbers, mask)
        return {
            "observation": self._codec.tensor(watch.knowledges[seat], seat),
            "action_mask": np.frombuffer(mask, INT8),
        }

    def view(self, agent: str | None) -> View:
        """For a bot to choose from. None stands for a spectator."""
        actions = self._running().actions
        for action in actions[self._retold :]:
            self._state.play(self.game.notation[action])
        self._retold = len(actions)
        return self._state.view(None if agent is None else self._seats[agent])

    def record(self) -> Record:
        return Record(self.game, tuple(self.game.notation[action] for action in self._running().actions))

    def render(self) -> str | None:
        """What a spectator sees."""
        return rendered(self.view(None), self.render_mode)

    def close(self) -> None:
        pass

    def _deal_anew(self) -> None:
        title, options = self.game.title, self.game.options
        self._watch = Watch(
            title.start(options), [title.knowledge(options) for _ in self._seats], Dice(self._deal)
        )
        self._state = self.game.new_state()
        self._retold = 0

    def _running(self) -> Watch:
        if self._watch is None:
            raise ResetNeeded("No game is running: call reset.")
        return self._watch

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

    # Compiled objects cannot be pickled, so a copy deals the same cards again and repeats the seats' steps.

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_codec": None, "_watch": self._watch and list(self._watch.actions)}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        self.__dict__.update(fields, _codec=codec(fields["game"]))
        if (actions := fields["_watch"]) is not None:
            self._deal_anew()
            watch = self._running()
            while len(watch.actions) < len(actions):
                watch.play(actions[len(watch.actions)])


def env(game: str, /, *, render_mode: str | None = None, **options: object) -> TableEnv:
    """A game by its id, with its options. The agents are `player_0`, `player_1` and so on, by seat."""
    return TableEnv(load(game, **options), render_mode)
