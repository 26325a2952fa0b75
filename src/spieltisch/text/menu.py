"""Legal steps offered in stages, and found by the words that someone types."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from spieltisch.core.game import View
from spieltisch.text.presenter import Presenter
from spieltisch.text.words import Words, folded


class Choice(NamedTuple):
    """One line of a menu: a single step, or several that a further menu tells apart."""

    text: str
    note: str
    steps: tuple[str, ...]
    # With its number it fits 40 braille cells. It leaves out the note, and what all choices have in common.
    short: str = ""

    @property
    def line(self) -> str:
        return f"{self.text} ({self.note})" if self.note else self.text


def _staged(labels: Mapping[str, tuple[str, ...]]) -> tuple[int, dict[tuple[str, ...], list[str]]]:
    """The number of labels up to the first in which the steps differ, and the steps by these."""
    # Where any two differ, the first and the last in alphabetical order do.
    first, last = min(labels.values(), default=()), max(labels.values(), default=())
    stage = min(1, len(last))
    while stage < len(last) and first[:stage] == last[:stage]:
        stage += 1
    groups: dict[tuple[str, ...], list[str]] = {}
    for step, own in labels.items():
        groups.setdefault(own[:stage], []).append(step)
    return stage, groups


def grouped(presenter: Presenter, view: View, steps: Sequence[str]) -> list[list[str]]:
    """The steps of each of the `choices`."""
    return list(_staged({step: presenter.labels(view, step) for step in steps})[1].values())


def choices(presenter: Presenter, view: View, steps: Sequence[str], braille: bool = True) -> list[Choice]:
    """The steps, grouped by the first label in which they differ. Only braille needs their short forms."""
    labels = {step: presenter.labels(view, step) for step in steps}
    stage, groups = _staged(labels)
    endings_differ = len({own[stage:] for own in labels.values()}) > 1

    def choice(shared: tuple[str, ...], group: list[str]) -> Choice:
        step = group[0]
        short = presenter.short_labels(view, step) if braille else labels[step]
        if len(group) > 1:
            return Choice(" ".join(shared) + " ...", "", tuple(group), short[stage - 1] + " ...")
        if len(groups) > 1:
            short = short[min(stage, len(short)) - 1 : None if endings_differ else stage]
        return Choice(" ".join(labels[step]), presenter.note(view, step), (step,), " ".join(short).strip())

    return [choice(shared, group) for shared, group in groups.items()]


def out_of_range(words: Words, choices: int) -> str:
    return words.say_n("There is only choice {n}.", "Choose a number from 1 to {n}.", choices)


def tokens(text: str) -> list[str]:
    """Words and numbers without case or accents; "A2" is two tokens."""
    return re.findall(r"[0-9]+|[^\W\d_]+", folded(text))


def begins(word: str, typed: str) -> bool:
    """A number is never shortened: 1 does not begin 10."""
    return word == typed or (word.startswith(typed) and not word.isdigit())


def fit(typed: Sequence[str], words: Sequence[str]) -> int | None:
    """How many tokens are whole words, if each begins one of the words, in order."""
    if not typed:
        return 0
    fits = [
        rest + (word == typed[0])
        for index, word in enumerate(words)
        if begins(word, typed[0]) and (rest := fit(typed[1:], words[index + 1 :])) is not None
    ]
    return max(fits, default=None)


def best_fits(typed: Sequence[str], texts: Mapping[str, str]) -> list[str]:
    """The keys of the texts that the typed tokens fit best. A text typed in full beats all others."""
    words = {key: tokens(text) for key, text in texts.items()}
    if whole := [key for key in words if words[key] == list(typed)]:
        return whole
    fits = {key: found for key in words if (found := fit(typed, words[key])) is not None}
    best = max(fits.values(), default=None)
    return [key for key in fits if fits[key] == best]
