"""One seat against bots, as a Gymnasium environment."""

import random
from typing import Any

from spieltisch.core.extras import requires_extra

with requires_extra("pettingzoo"):
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray

from spieltisch.adapters.base_batch import DEALS_TRIED
from spieltisch.adapters.tensors import action_mask, codec, ending, refusal, rewards, tensor
from spieltisch.adapters.text import RENDER_MODES, checked_mode, rendered
from spieltisch.bots.base import bot
from spieltisch.core.errors import IllegalStepError, Phrase
from spieltisch.core.game import Game, View
from spieltisch.core.position import CHANCE
from spieltisch.core.record import Record
from spieltisch.core.registry import load
from spieltisch.core.scalars import plain_int

__all__ = ["env"]

Observation = NDArray[np.float32]
# What Gymnasium notes as the seed when `np_random` is assigned.
GIVEN_GENERATOR = -1


class SeatEnv(gymnasium.Env[Observation, np.int64]):
    def __init__(
        self, game: Game, opponent: str, effort: int, seat: int | None, render_mode: str | None
    ) -> None:
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": 1}
        self.game = game
        self.render_mode = checked_mode(render_mode)
        self.observation_space = gymnasium.spaces.Box(0, 1, (codec(game).size,), np.float32)
        self.action_space = gymnasium.spaces.Discrete(len(codec(game).steps))
        self._state = game.new_state()
        self._view = self._state.view(seat)
        self._opponent, self._effort, self._fixed_seat = opponent, effort, self._view.seat
        self._over = True
        self._seeded = False
        # Made once now, so that a bad name or effort is refused here.
        bot(opponent, effort=effort)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=plain_int(seed))
        self._seeded |= seed is not None
        for _ in range(DEALS_TRIED):
            deck_seed, drawn_seat, *bot_seeds = self.np_random.integers(
                2**31, size=self.game.players + 2
            ).tolist()
            seat = drawn_seat % self.game.players if self._fixed_seat is None else self._fixed_seat
            self._deck = random.Random(deck_seed)
            self._bots = [bot(self._opponent, seed=own, effort=self._effort) for own in bot_seeds]
            self._state = self.game.new_state()
            self._wait_for(seat)
            if not self._over:
                return tensor(self._view), self._info()
        raise refusal(Phrase("With these options the game ends before this seat can act."))

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An illegal action forfeits the game, since Gymnasium's tools sample without a mask."""
        seat = self._view.seat
        if self._over or seat is None:
            raise gymnasium.error.ResetNeeded("No game is running: call reset.")
        try:
            self._state.play(codec(self.game).step(action))
        except IllegalStepError as error:
            self._over = True
            return tensor(self._view), -1.0, True, False, self._info() | {"illegal": str(error)}
        self._wait_for(seat)
        outcome = self._view.outcome
        return tensor(self._view), rewards(self.game, outcome)[seat], *ending(outcome), self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """By the name that sb3-contrib looks for."""
        return action_mask(self._view).astype(bool)

    def view(self) -> View:
        return self._view

    def record(self) -> Record:
        return Record.of(self._state)

    def render(self) -> Any:
        if self._view.actor == CHANCE:
            raise gymnasium.error.ResetNeeded("No game is running: call reset.")
        return rendered(self._view, self.render_mode)

    def __getstate__(self) -> dict[str, Any]:
        """Without a seed or a given generator, a copy goes on with this game but deals its own later ones."""
        if self._seeded or self._np_random_seed == GIVEN_GENERATOR:
            return vars(self)
        return vars(self) | {"_np_random": None, "_np_random_seed": None}

    def _wait_for(self, seat: int) -> None:
        state = self._state
        while (actor := state.actor) is not None and actor != seat:
            if actor == CHANCE:
                state.play_chance(self._deck)
            else:
                state.play(self._bots[actor].choose(state.view(actor)))
        self._view, self._over = state.view(seat), state.actor is None
        if self.render_mode == "human":
            self.render()

    def _info(self) -> dict[str, Any]:
        return {"seat": self._view.seat, "action_mask": action_mask(self._view)}


def env(
    game: str,
    /,
    *,
    opponent: str = "random",
    effort: int = 100,
    seat: int | None = None,
    render_mode: str | None = None,
    **options: object,
) -> SeatEnv:
    """The bot `opponent` takes all other seats, a partner's too. With no `seat`, each game draws one."""
    return SeatEnv(load(game, **options), opponent, effort, seat, render_mode)
