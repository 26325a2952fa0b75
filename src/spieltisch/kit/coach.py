"""What a game may add for learners: reasons for hints, warnings, and the memory aid."""

from __future__ import annotations

import pkgutil
from collections.abc import Iterable, Sequence
from enum import IntEnum
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from spieltisch.core.title import Title
from spieltisch.core.view import View

if TYPE_CHECKING:
    from spieltisch.kit.presenter import Presenter

# Enough for `percent`, whose standard error then stays below its rounding.
SAMPLES = 200
# In percent: a smaller difference between two steps is not worth telling.
TELLING_GAP = 10


class Reason(NamedTuple):
    """Something that speaks for a step. Like an event it is in no language, and it survives JSON."""

    kind: str
    facts: Sequence[int] = ()


class Gravity(IntEnum):
    IDLE = 1
    COSTLY = 2
    FATAL = 3


class Mistake(NamedTuple):
    gravity: Gravity
    # What will come of it, said to the player.
    text: str


class Section(NamedTuple):
    """A part of the memory aid. It has at least one item."""

    heading: str
    items: tuple[str, ...]


class Coach:
    """All of it comes from one seat's view. This class itself serves a game that has no coach of its own."""

    def __init__(self, presenter: Presenter) -> None:
        self.presenter = presenter
        self.words, self.names = presenter.words, presenter.names
        self.say = presenter.say

    @classmethod
    def reasons(cls, view: View, step: str, rivals: Sequence[str], seed: int) -> Iterable[Reason]:
        """What a legal step achieves, and its rivals do not: the weightiest first. It runs in a worker."""
        return ()

    def sentence(self, view: View, reason: Reason) -> str | None:
        """It never says "you", since a review shows it to others too."""
        return None

    def mistake(self, view: View, step: str) -> Mistake | None:
        """What is wrong with a legal step in every deal that fits. It must be quick."""
        return None

    def memory(self, view: View) -> list[Section]:
        """The cards not yet seen, and what is known of each hand."""
        lines = self.presenter.players(view)
        return [Section(self.say("Players"), tuple(line.rstrip(".") for line in lines))]

    def warning(self, view: View, step: str) -> str | None:
        """None also where every step is as bad."""
        mistake = self.mistake(view, step)
        others = (self.mistake(view, other) for other in view.legal_steps() if other != step)
        if mistake and any(other is None or other.gravity < mistake.gravity for other in others):
            return self.say("{consequence} Go ahead?", consequence=mistake.text)
        return None

    def section(self, heading: str, items: Iterable[str]) -> Section:
        return Section(heading, tuple(items) or (self.say("none"),))

    def odds(self, share: int) -> str:
        """A `percent` in words. Samples never prove that something is certain."""
        if share in (0, 100):
            return self.say("over 95%") if share else self.say("under 5%")
        return self.say("about {n}%", n=share)

    def rival(self, view: View, action: int) -> str:
        return self.say('"{move}"', move=self.presenter.step_text(view, view.game.notation[action]))


def percent(hits: Iterable[float]) -> int:
    """In how many of the samples something happens, to the nearest 5 in 100."""
    return 5 * round(20 * fmean(hits))


def telling(own: Sequence[Reason], rivals: Sequence[Reason]) -> list[Reason]:
    """A step's weightiest reason, then those that its nearest rival lacks, then the rest."""
    return [*own[:1], *sorted(own[1:], key=lambda reason: reason in rivals)]


def coach_class(title: Title) -> type[Coach]:
    found: type[Coach] = pkgutil.resolve_name(title.coach) if title.coach else Coach
    return found
