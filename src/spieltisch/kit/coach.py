"""What a game may add for learners: reasons for hints, warnings, and the memory aid."""

from __future__ import annotations

import pkgutil
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from spieltisch.core.title import Title
from spieltisch.core.view import View

if TYPE_CHECKING:
    from spieltisch.kit.presenter import Presenter


class Reason(NamedTuple):
    """Something that speaks for a step. Like an event it is in no language, and it survives JSON."""

    kind: str
    facts: Sequence[int] = ()


class Section(NamedTuple):
    """A part of the memory aid. It has at least one item."""

    heading: str
    items: tuple[str, ...]


class Coach:
    """All of it comes from one seat's view. This class itself serves a game that has no coach of its own."""

    def __init__(self, presenter: Presenter) -> None:
        self.presenter = presenter
        self.words, self.names = presenter.words, presenter.names
        self.say, self.say_n = presenter.say, presenter.say_n

    @classmethod
    def reasons(cls, view: View, step: str, rivals: Sequence[str], seed: int) -> list[Reason]:
        """What a legal step achieves, and its rivals do not: the weightiest first. It runs in a worker."""
        return []

    def sentence(self, view: View, reason: Reason) -> str | None:
        """One of this class's reasons, with the view's seat addressed as "you"."""
        return None

    def warning(self, view: View, step: str) -> str | None:
        """The question before a legal step that is a mistake in every deal that fits. It must be quick."""
        return None

    def memory(self, view: View) -> list[Section]:
        """The cards not yet seen, and what is known of each hand."""
        return [Section(self.say("Players"), tuple(self.presenter.players(view)))]


def coach_class(title: Title) -> type[Coach]:
    found: type[Coach] = pkgutil.resolve_name(title.coach) if title.coach else Coach
    return found
