"""How the workshop and a study speak of a game's figures."""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from spieltisch.core.title import Title
from spieltisch.text.words import Words

# Counted beside the kinds of event: the seats' steps, and all steps with chance's.
DECISIONS = "decisions"
STEPS = "steps"


def moves(words: Words, n: int) -> str:
    return words.say_n("{n} move", "{n} moves", n)


def turns(words: Words, n: int) -> str:
    return words.say_n("{n} turn", "{n} turns", n)


@dataclass(frozen=True)
class StudyTerms:
    # What a game's length is counted in, mostly a kind of event, and how to say so many of them.
    unit: str = DECISIONS
    length: Callable[[Words, int], str] = moves
    # The outcomes' reasons that mean: a limit stopped the game, it did not end by itself.
    limits: tuple[str, ...] = ()
    # For a study's report, which is in English: the kinds of event worth counting, and the reasons.
    events: Mapping[str, str] = field(default_factory=dict)
    endings: Mapping[str, str] = field(default_factory=dict)


def study_terms(title: Title) -> StudyTerms:
    terms: StudyTerms = pkgutil.resolve_name(title.study_terms) if title.study_terms else StudyTerms()
    return terms
