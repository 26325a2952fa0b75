"""The texts of a game's first lesson.

The package that `Title.lesson` names holds them as `SCRIPT`, beside a `record.json` that seat 0 wins.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from spieltisch.core.errors import Phrase


@dataclass(frozen=True)
class Task:
    """A step that the learner takes: the next such step of seat 0 in the record."""

    step: str
    # The rule that matters now.
    text: Phrase
    ask: Phrase
    # What came of the last move. It is told first.
    recap: Phrase | None = None
    # Steps that are as good, and after which the rest of the record and its texts still hold.
    also: tuple[str, ...] = ()
    # The learner is to find the step, which is shown only on request or after a miss.
    puzzle: bool = False
    # Answers to other legal steps, by shell pattern. The first that fits is given.
    replies: Mapping[str, Phrase] = field(default_factory=dict)

    def accepts(self, step: str) -> bool:
        return step == self.step or step in self.also


@dataclass(frozen=True)
class Script:
    """Every step of the record that is no task is played for the learner."""

    goal: Phrase
    tasks: tuple[Task, ...]
    end: Phrase
    # On playing well. They follow the closing words.
    tips: tuple[Phrase, Phrase, Phrase]
    minutes: int
