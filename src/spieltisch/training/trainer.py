"""The loop: play a stretch of decisions, learn from them, and now and then write the file.

The file is its own checkpoint. It says how long it has been trained, and training goes on from there.
"""

import contextlib
import gc
import itertools
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from spieltisch._build import WHY_INTERPRETED
from spieltisch.bots.base import bot, check_game
from spieltisch.bots.learned.bot import one_thread
from spieltisch.bots.learned.network import Network, features_for
from spieltisch.bots.learned.weights import (
    About,
    Point,
    Weights,
    check_fits,
    digest_of,
    read_weights,
    shapes_for,
    write_weights,
)
from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.files import check_writable
from spieltisch.core.game import Game
from spieltisch.training.model import Model, first_weights
from spieltisch.training.self_play import Experience, SelfPlay, Step

WIDTH = 128
STRETCH = 16
# Both fall evenly with the time. Weights that have learned before begin halfway.
FIRST_RATE, LAST_RATE = 2e-3, 1e-4
FIRST_ENTROPY, LAST_ENTROPY = 0.2, 0.03
# A new optimiser's rate rises over so many steps.
WARM_UP = 32
# It begins by imitating `easy`, for so many decisions but no more than this share of the time.
IMITATED_DECISIONS, IMITATED_SHARE = 100_000, 0.3
POINTS = 10
SAVE_SECONDS = 20.0


class Plan(NamedTuple):
    game: Game
    seconds: float
    output: Path
    seed: int = 0
    # A bot to play against, and its effort. Without one the network plays every seat.
    opponent: str | None = None
    effort: int | None = None
    # Weights to begin with, where there are none to go on with.
    start: Path | None = None
    replace: bool = False
    # The same game with other options. They take turns, and together get half of the decisions.
    others: tuple[Game, ...] = ()

    @property
    def opponent_named(self) -> str | None:
        return self.opponent and f"{self.opponent}@{self.effort}"

    @property
    def lanes(self) -> int:
        """More games at once make each step quicker and surer, but there are fewer steps."""
        if WHY_INTERPRETED:
            return 32
        return 256 if self.opponent or self.seconds < 120 else 512 if self.others else 1024


def earlier_weights(plan: Plan) -> Weights | None:
    """What the same command has written to the output so far. Nothing else there is ever overwritten."""
    check_writable(plan.output, replace=True)
    if plan.replace or not plan.output.exists() or not plan.output.stat().st_size:
        return None
    try:
        weights = read_weights(plan.output)
        check_fits(weights, plan.output, features_for(plan.game))
        if weights.about.options != plan.game.options or weights.about.opponent != plan.opponent_named:
            raise InputError(Phrase("{path} was trained with other options or opponents.", path=plan.output))
    except InputError as error:
        raise InputError(Phrase("{reason} --replace overwrites it.", reason=error.phrase)) from error
    return weights


@contextlib.contextmanager
def _without_collecting() -> Iterator[None]:
    """Playouts form no cycles, and looking for some would take a third of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class Trainer:
    def __init__(self, plan: Plan, clock: Callable[[], float] = time.monotonic) -> None:
        self.plan, self.clock, game = plan, clock, plan.game
        features, weights = features_for(game), earlier_weights(plan)
        opponent = bot(plan.opponent, seed=plan.seed, effort=plan.effort) if plan.opponent else None
        if opponent:
            check_game(opponent, game)
        self.about = weights.about if weights else self.new_about(digest_of(features))
        if weights is None and plan.start:
            weights = read_weights(plan.start)
            check_fits(weights, plan.start, features)
        self.may_imitate = game.title.policy is not None and plan.start is None
        self.games = SelfPlay(features, plan.lanes, (plan.seed, self.about.decisions), opponent)
        self.others = itertools.cycle(
            [
                SelfPlay(features_for(other), plan.lanes, self.games.dice.below(1 << 30))
                for other in plan.others
            ]
        )
        shapes = shapes_for(features, max(self.about.players), WIDTH)
        self.model = Model(weights or first_weights(shapes, self.about, self.games.rng))
        self.updates = 0

    def new_about(self, inputs: int) -> About:
        game, opponent = self.plan.game, self.plan.opponent_named
        options, players = dict(game.options), sorted({one.players for one in (game, *self.plan.others)})
        return About(game=game.id, options=options, players=tuple(players), inputs=inputs, opponent=opponent)

    def run(self) -> Iterator[About]:
        """Yields how it stands, after each decision of the games."""
        with _without_collecting(), one_thread():
            yield from self._stretches()

    def _stretches(self) -> Iterator[About]:
        began, planned = self.clock() - self.about.seconds, self.plan.seconds
        saved = pointed = self.about.seconds
        while self.about.seconds < planned:
            share = self.about.seconds / planned
            imitating = (
                self.may_imitate and self.about.decisions < IMITATED_DECISIONS and share < IMITATED_SHARE
            )
            weights, steps = self.model.weights(self.about), list[Step]()
            for games in (*itertools.islice(self.others, 1), self.games):
                network, stretch = Network(weights, games.features.game.players), list[Experience]()
                while not stretch or (len(stretch) < STRETCH and self.about.seconds < planned):
                    stretch.append(games.play(network, imitating))
                    self.note(seconds=self.clock() - began, decisions=self.about.decisions + self.plan.lanes)
                    yield self.about
                lessons, swing = games.lessons(network, stretch)
                steps += lessons

            fallen = (1 + share) / 2 if self.plan.start else share
            entropy = FIRST_ENTROPY + (LAST_ENTROPY - FIRST_ENTROPY) * fallen
            rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * fallen
            for index in self.games.rng.permutation(len(steps)):
                self.updates += 1
                self.model.learn(steps[index], rate * min(1, self.updates / WARM_UP), entropy)
            self.note(temperature=entropy * swing)

            now = self.about.seconds
            is_due = int(POINTS * now / planned) > int(POINTS * pointed / planned)
            if is_due and self.games.scores:
                self.add_point()
                pointed = now
            if now >= planned or now - saved >= min(SAVE_SECONDS, planned / POINTS):
                self.save()
                gc.collect(0)
                saved = now
            yield self.about

    def add_point(self) -> None:
        scores, self.games.scores = self.games.scores, []
        point = Point(seconds=self.about.seconds, games=len(scores), score=min(1, max(0, fmean(scores))))
        self.note(curve=(*self.about.curve, point))

    def note(self, **news: object) -> None:
        self.about = self.about.model_copy(update=news)

    def save(self) -> None:
        write_weights(self.plan.output, self.model.weights(self.about))
