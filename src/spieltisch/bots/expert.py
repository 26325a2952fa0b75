"""Hands each decision to the game's own expert."""

import pkgutil

from spieltisch.bots.base import Bot
from spieltisch.bots.search import SearchBot
from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.game import Game, View
from spieltisch.core.title import Title

EXPERT = "expert"


def plays(name: str, title: Title) -> bool:
    return name != EXPERT or title.expert is not None


def check_plays(name: str, title: Title) -> None:
    if not plays(name, title):
        raise InputError(Phrase("{game} has no expert yet. Its strongest bot is search.", game=title.id))


def expert_of(game: Game, seed: int, effort: int | None, seconds: float | None) -> Bot:
    """`search` plays the variants that the expert cannot read."""
    title = game.title
    check_plays(EXPERT, title)
    if any(name not in title.expert_reads for name in game.changed_material()):
        return SearchBot(seed, effort, seconds)
    expert: Bot = pkgutil.resolve_name(str(title.expert))(seed, effort, seconds)
    return expert


class ExpertBot(Bot):
    def choose(self, view: View) -> str:
        return self._expert(view).choose(view)

    def evaluate(self, view: View) -> dict[str, float]:
        return self._expert(view).evaluate(view)

    def _expert(self, view: View) -> Bot:
        seconds = self.seconds if self.effort is None else None
        return expert_of(view.game, self.seed, self.effort, seconds)
