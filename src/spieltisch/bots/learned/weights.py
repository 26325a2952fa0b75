"""A network's weights, and the `.npz` file that holds them. Such a file may come from anyone."""

import io
import zipfile
import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from spieltisch.bots.learned.features import Features
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.files import MEGABYTE, read_limited, written_whole
from spieltisch.core.options import Value

LARGEST = 16 * MEGABYTE
# The units of the first layer, of the second, and of an action. Wider sums would not be exact in float32.
WIDEST = 256
MIDDLE = 64
ACTION = 32

Amount = Annotated[float, Field(ge=0, le=1e15)]
Share = Annotated[float, Field(ge=0, le=1)]


class Point(BaseModel, frozen=True):
    """Of the learning curve: the score in the test games since the point before."""

    seconds: Amount
    games: Annotated[int, Field(ge=1)]
    score: Share


class About(BaseModel, frozen=True):
    format: Literal[1] = 1
    game: str
    options: dict[str, Value]
    # The numbers of players that it was trained for.
    players: tuple[int, ...]
    # A digest of the game's tables of inputs.
    inputs: int
    # The bot that it was trained against, if not itself. It is never run.
    opponent: str | None = None
    # What a unit of a policy's logit is worth, as a share of the win.
    temperature: Share = 0.0
    seconds: Amount = 0.0
    decisions: Annotated[int, Field(ge=0)] = 0
    curve: tuple[Point, ...] = ()


@dataclass(frozen=True, eq=False)
class Weights:
    about: About
    # In 256ths.
    arrays: dict[str, NDArray[np.int8]]

    @property
    def width(self) -> int:
        return int(self.arrays["seen"].shape[1])

    @property
    def seats(self) -> int:
        """The most players that it has room for."""
        return int(self.arrays["result"].shape[1]) - 1


def shapes(seen: int, hidden: int, actions: int, seats: int, width: int) -> dict[str, tuple[int, int]]:
    """The first five have a row for each input. The others are layers, whose last row is the bias."""
    return {
        "seen": (seen, width),
        "hidden": (hidden, width),
        "actions": (actions, ACTION),
        "clues": (seen, ACTION),
        "beliefs": (hidden, ACTION),
        "policy": (width + 1, MIDDLE),
        "query": (MIDDLE + 1, ACTION),
        "value": (width + 1, MIDDLE),
        "result": (MIDDLE + 1, seats + 1),
    }


def shapes_for(features: Features, seats: int, width: int) -> dict[str, tuple[int, int]]:
    seen = features.seen_layout.size + seats
    return shapes(seen, features.hidden_layout.size, features.action_layout.size, seats, width)


def digest_of(features: Features) -> int:
    layouts = features.seen_layout, features.hidden_layout, features.action_layout
    return zlib.crc32(repr([layout.shapes for layout in layouts]).encode())


def check_game(weights: Weights, name: object, game: str) -> None:
    if weights.about.game != game:
        raise InputError(
            Phrase(
                "{path} was trained for {trained}, not for {game}.",
                path=name,
                trained=quoted(weights.about.game),
                game=game,
            )
        )


def check_fits(weights: Weights, name: object, features: Features) -> None:
    """Other options may differ, though it plays best with those that it was trained for."""
    about, game = weights.about, features.game
    check_game(weights, name, game.id)
    if game.players not in about.players:
        raise InputError(
            Phrase(
                "{path} was trained for players={trained}, not for players={players}.",
                path=name,
                trained="/".join(map(str, about.players)),
                players=game.players,
            )
        )
    wanted = shapes_for(features, weights.seats, weights.width)
    if about.inputs != digest_of(features) or _shapes_of(weights) != wanted:
        raise InputError(
            Phrase(
                "{path} was trained with another version of {game}. Train it anew.", path=name, game=game.id
            )
        )


def read_weights(path: Path) -> Weights:
    data = read_limited(path, LARGEST)
    try:
        return unpacked(data)
    # What a damaged archive raises depends on where the damage is.
    except Exception as error:
        raise InputError(
            Phrase("{path} is damaged, or is not a file that spieltisch train wrote.", path=path)
        ) from error


@lru_cache(maxsize=8)
def unpacked(data: bytes) -> Weights:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST:
            raise ValueError("too large when unpacked")
    with np.load(io.BytesIO(data), allow_pickle=False) as members:
        arrays = dict(members)
    weights = Weights(About.model_validate_json(arrays.pop("about").tobytes()), arrays)
    rows = (len(arrays[name]) for name in ("seen", "hidden", "actions"))
    if (
        _shapes_of(weights) != shapes(next(rows), next(rows), next(rows), weights.seats, weights.width)
        or not 0 < min(weights.about.players) <= max(weights.about.players) <= weights.seats
        or not 0 < weights.width <= WIDEST
        or any(array.dtype != np.int8 for array in arrays.values())
    ):
        raise ValueError("not the arrays of a network")
    return weights


def write_weights(path: Path, weights: Weights) -> None:
    about = np.frombuffer(weights.about.model_dump_json().encode(), np.uint8)
    members: dict[str, Any] = {"about": about, **weights.arrays}
    with written_whole(path) as file:
        np.savez_compressed(file, **members)


def _shapes_of(weights: Weights) -> dict[str, tuple[int, ...]]:
    return {name: array.shape for name, array in weights.arrays.items()}
