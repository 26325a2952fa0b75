"""What a game may add for learners: reasons for hints, warnings, and the memory aid."""

import pkgutil
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from statistics import fmean
from typing import ClassVar, Generic, NamedTuple

from spieltisch.core.game import View
from spieltisch.core.title import Title
from spieltisch.text.presenter import AnyKnowledge, BaseCoach, Presenter, Section
from spieltisch.text.words import capitalised

# Enough for `percent`, whose standard error then stays below its rounding.
SAMPLES = 200
# In percent: a smaller difference between two steps is not worth telling.
TELLING_GAP = 10


class Reason(NamedTuple):
    """Something that speaks for a step. Like an event it is in no language, and it survives JSON."""

    kind: str
    facts: Sequence[int] = ()


class Severity(IntEnum):
    IDLE = 1
    COSTLY = 2
    FATAL = 3


class Mistake(NamedTuple):
    severity: Severity
    # What will come of it, said to the player.
    text: str


class ReasonFinder(Generic[AnyKnowledge]):
    """Finds what a legal action achieves, and its rivals do not. It runs in a worker."""

    def __init__(self, view: View[AnyKnowledge], action: int, rivals: Sequence[int], seed: int) -> None:
        self.view, self.action, self.rivals, self.seed = view, action, rivals, seed

    def reasons(self) -> Iterable[Reason]:
        """The weightiest first."""
        return ()


class Explainer(Generic[AnyKnowledge]):
    """Puts the reasons for one decision into sentences. None says "you", since reviews show them too."""

    def __init__(self, presenter: Presenter[AnyKnowledge], view: View[AnyKnowledge]) -> None:
        self.presenter, self.view = presenter, view
        self.words, self.names = presenter.words, presenter.names
        self.say, self.say_n = presenter.say, presenter.say_n

    def topics(self) -> Iterable[Callable[[Reason], str | None]]:
        """Each words some kinds of reason, and answers None for the others."""
        return ()

    def sentence(self, reason: Reason) -> str:
        """Empty for a kind of reason that no topic knows."""
        return capitalised(next(filter(None, (topic(reason) for topic in self.topics())), ""))

    def odds(self, share: int) -> str:
        """A `percent` in words. Samples never prove that something is certain."""
        if share in (0, 100):
            return self.say("over 95%") if share else self.say("under 5%")
        return self.say("about {n}%", n=share)

    def move(self, action: int) -> str:
        return self.say('"{move}"', move=self.presenter.step_text(self.view, self.view.game.notation[action]))


class Coach(BaseCoach, Generic[AnyKnowledge]):
    """All that it says comes from one seat's view."""

    reason_finder: ClassVar[type[ReasonFinder]] = ReasonFinder
    explainer: ClassVar[type[Explainer]] = Explainer

    def mistake(self, view: View[AnyKnowledge], action: int) -> Mistake | None:
        """What is wrong with a legal action in every deal that fits. It must be quick."""
        return None

    def warning(self, view: View[AnyKnowledge], step: str) -> str | None:
        """None also where every step is as bad."""
        actions = view.game.actions
        mistake = self.mistake(view, actions[step])
        others = (self.mistake(view, actions[other]) for other in view.legal_steps() if other != step)
        if mistake and any(other is None or other.severity < mistake.severity for other in others):
            return self.say("{consequence} Go ahead?", consequence=mistake.text)
        return None

    def section(self, heading: str, items: Iterable[str]) -> Section:
        return Section(heading, tuple(items) or (self.say("none"),))


def percent(hits: Iterable[float]) -> int:
    """In how many of the samples something happens, to the nearest 5 in 100."""
    return 5 * round(20 * fmean(hits))


def distinctive_first(own: Sequence[Reason], rivals: Sequence[Reason]) -> list[Reason]:
    """A step's weightiest reason, then those that its nearest rival lacks, then the rest."""
    return [*own[:1], *sorted(own[1:], key=lambda reason: reason in rivals)]


def coach_class(title: Title) -> type[Coach]:
    found: type[Coach] = pkgutil.resolve_name(title.coach) if title.coach else Coach
    return found
