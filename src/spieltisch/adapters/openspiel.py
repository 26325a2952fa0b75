"""Importing this registers each game with OpenSpiel, as `spieltisch_twilight` and so on."""

import math
from functools import lru_cache
from typing import Any, ClassVar

from spieltisch.core.extras import requires_extra
from spieltisch.core.options import Options, TextOption

with requires_extra("openspiel"):
    import numpy as np
    import pyspiel

from spieltisch.adapters.tensors import codec, refusal, rewards, tensor
from spieltisch.core.errors import Phrase
from spieltisch.core.game import Game, State, View
from spieltisch.core.position import CHANCE
from spieltisch.core.registry import find_title, game_ids
from spieltisch.core.title import Title

__all__ = ["sample"]

# For a game that does not say how long it can be.
LONGEST = 10**6
NO_TEXT = "none"


def _parameters(title: Title, options: Options) -> dict[str, Any]:
    """OpenSpiel writes a game as NAME(KEY=VALUE,...), and cannot read = in a value, or an empty one."""
    return {
        name: str(value).replace("=", ":") or NO_TEXT if isinstance(title.option(name), TextOption) else value
        for name, value in options.items()
    }


def _options(title: Title, parameters: dict[str, Any]) -> dict[str, Any]:
    options = dict(parameters)
    for name, value in parameters.items():
        if isinstance(title.option(name), TextOption) and isinstance(value, str):
            options[name] = "" if value == NO_TEXT else value.replace(":", "=")
    return options


def game_type(title: Title, zero_sum: bool = True) -> Any:
    kinds, usual = pyspiel.GameType, Game(title, {})
    players = next((option.values for option in title.options if option.name == "players"), [usual.players])
    return pyspiel.GameType(
        short_name=f"spieltisch_{title.id.replace('-', '_')}",
        long_name=f"Spieltisch {title.id}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=max(players),
        min_num_players=min(players),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=title.tensor is not None,
        provides_observation_tensor=title.tensor is not None,
        parameter_specification=_parameters(title, usual.options),
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """OpenSpiel makes a game from its class and parameters, so each title gets a subclass."""

    title: ClassVar[Title]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        game = Game(self.title, _options(self.title, params or {}))
        numbers, zero_sum = codec(game), game.players > 1
        info = pyspiel.GameInfo(
            num_distinct_actions=len(numbers.steps),
            max_chance_outcomes=len(numbers.chance_steps),
            num_players=game.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if zero_sum else None,
            max_game_length=numbers.encoding.longest(game.options) if numbers.encoding else LONGEST,
        )
        super().__init__(
            game_type(self.title, zero_sum), info, _parameters(self.title, game.written_options())
        )
        self.game = game
        # Every clone begins with a new initial state, so that has to be cheap.
        self._start = game.new_state()

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, self._start.copy())

    def make_py_observer(self, iig_obs_type: Any = None, params: dict[str, Any] | None = None) -> "Observer":
        kind, infos = (
            iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False),
            pyspiel.PrivateInfoType,
        )
        public_history = kind.perfect_recall and kind.private_info == infos.NONE
        if params or not kind.public_info or not (kind.private_info == infos.SINGLE_PLAYER or public_history):
            raise refusal(
                Phrase("Only one seat's observation, its history and the public history can be observed.")
            )
        return Observer(self.game, kind.perfect_recall, public_history)

    def __reduce__(self) -> tuple[Any, ...]:
        return spiel_game, (self.game,)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame, state: State) -> None:
        super().__init__(game)
        self.state = state

    def current_player(self) -> int:
        actor = self.state.actor
        return int(
            pyspiel.PlayerId.TERMINAL
            if actor is None
            else pyspiel.PlayerId.CHANCE
            if actor == CHANCE
            else actor
        )

    def _legal_actions(self, player: int) -> list[int]:
        numbers = codec(self.state.game).numbers
        return sorted(numbers[step] for step in self.state.legal_steps())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        numbers, odds = codec(self.state.game).chance_numbers, self.state.odds()
        cards = sum(odds.values())
        return sorted((numbers[step], count / cards) for step, count in odds.items())

    def _apply_action(self, action: int) -> None:
        """OpenSpiel does not check the action, but `play` does."""
        self.state.play(codec(self.state.game).step(action, self.state.actor == CHANCE))

    def _action_to_string(self, player: int, action: int) -> str:
        return codec(self.state.game).step(action, player == pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self.state.actor is None

    def returns(self) -> list[float]:
        return rewards(self.state.game, self.state.outcome)

    def resample_from_infostate(self, player_id: int, probability_sampler: Any) -> "SpielState":
        """Its `history()` starts empty, so it holds nothing of the true deal."""
        seed = int(probability_sampler() * 2**53)
        return SpielState(self.get_game(), self.state.view(player_id).sample(seed))

    def __str__(self) -> str:
        return ", ".join(["(sampled)"] * self.state.sampled + self.state.steps)


class Observer:
    """With perfect recall, the view's JSON. Without, the tensor, and as a string its parts that are not 0."""

    def __init__(self, game: Game, perfect_recall: bool, public: bool) -> None:
        self.perfect_recall, self.public = perfect_recall, public
        self.tensor = None if perfect_recall else np.zeros(codec(game).size, np.float32)
        self.dict = {}
        if self.tensor is not None:
            start = 0
            for name, shape in codec(game).layout.items():
                self.dict[name] = self.tensor[start : start + math.prod(shape)].reshape(shape)
                start += math.prod(shape)

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = tensor(state.state.view(player))

    def string_from(self, state: SpielState, player: int) -> str:
        if self.perfect_recall:
            return state.state.view(None if self.public else player).to_json()
        self.set_from(state, player)
        return "\n".join(
            f"{name}:" + "".join(f" {at}={part.flat[at]:g}" for at in np.flatnonzero(part))
            for name, part in self.dict.items()
        )


def _class_for(title: Title) -> type[SpielGame]:
    return type(f"Spiel{type(title).__name__}", (SpielGame,), {"title": title, "__module__": __name__})


@lru_cache(maxsize=64)
def spiel_game(game: Game) -> SpielGame:
    return _class_for(game.title)(_parameters(game.title, game.written_options()))


def sample(view: View, seed: int | None = None) -> SpielState:
    """An OpenSpiel state that fits the view, so that one of OpenSpiel's bots can take a seat."""
    return SpielState(spiel_game(view.game), view.sample(seed))


# OpenSpiel's registry outlives the interpreter. These references keep it from freeing the classes then.
_CLASSES = [_class_for(find_title(game)) for game in game_ids()]
for _class in _CLASSES:
    pyspiel.register_game(game_type(_class.title), _class)
