"""Figures in the players' words: as rows, and as sentences that claim no more than the intervals show."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.authoring.study import study_terms
from spieltisch.core.title import Title
from spieltisch.playtest.estimates import Estimate
from spieltisch.playtest.figures import Figures, Side
from spieltisch.text.words import Words

# Makes a 95% interval one of about 99%. Several seats are looked at, and on the page again after each batch.
CAUTION = 1.3


class Row(NamedTuple):
    label: str
    # For each game that is compared: its estimate, and that in words.
    estimates: list[Estimate | None]
    texts: list[str]
    is_share: bool = True
    # What would be even, if the games compared agree on it.
    even: float | None = None


class Sentence(NamedTuple):
    text: str
    is_change: bool = False


def direction(now: Estimate | None, before: Estimate | None) -> int:
    """1 for a rise and -1 for a fall, but only if the intervals lie apart."""
    return (now.low > before.high) - (now.high < before.low) if now and before else 0


def lead(estimate: Estimate, even: float) -> int:
    """1 if it is clearly above what is even, and -1 if clearly below."""
    centre, reach = (estimate.high + estimate.low) / 2, CAUTION * (estimate.high - estimate.low) / 2
    return (centre - reach > even) - (centre + reach < even)


def rounded_percent(share: float) -> int:
    """0 only for none, and 100 only for all."""
    return round(100 * share) if share in (0, 1) else min(99, max(1, round(100 * share)))


class Summary:
    def __init__(self, title: Title, words: Words) -> None:
        self.terms = study_terms(title)
        self.words = words.including(title.package) if title.study_terms else words
        self.say = self.words.say

    def rows(self, compared: Sequence[Figures]) -> list[Row]:
        evens = {figures.even for figures in compared}
        even = evens.pop() if len(evens) == 1 else None
        sides = sorted({side for figures in compared for side in figures.wins})
        rows = [
            self._row(self.say("Length of a typical game"), [each.median_length for each in compared], False),
            self._row(self.say("Games that do not end by themselves"), [each.unended for each in compared]),
        ]
        for side in sides:
            label = self.say("{side}: share of the wins", side=self.side(side))
            rows.append(self._row(label, [each.wins.get(side) for each in compared], even=even))
        if sides:
            label = self.say("Skill: a strong bot's share of the wins against easy ones")
            rows.append(self._row(label, [each.skill for each in compared], even=even))
        return rows

    def sentences(self, now: Figures, before: Figures | None = None) -> list[Sentence]:
        """The changes come first."""
        same_sides = before if before and before.game.sides == now.game.sides else None
        said = [
            self._length(now.median_length, before.median_length if before else None),
            self._ending(now.unended, before.unended if before else None),
            self._seats(now, same_sides.wins if same_sides else {}),
            self._skill(now, same_sides.skill if same_sides else None),
        ]
        sentences = sorted(filter(None, said), key=lambda sentence: not sentence.is_change)
        if before and sentences and not sentences[0].is_change:
            return [Sentence(self.say("These games show no clear change.")), *sentences]
        return sentences

    def _length(self, now: Estimate | None, before: Estimate | None) -> Sentence | None:
        if not now:
            return None
        length = self._count(now.value)
        if before and (change := direction(now, before)):
            values = {"length": length, "before": round(before.value)}
            shorter = self.say("Games are shorter: typically {length} instead of {before}.", **values)
            longer = self.say("Games are longer: typically {length} instead of {before}.", **values)
            return Sentence(longer if change > 0 else shorter, True)
        return Sentence(self.say("A typical game takes {length}.", length=length))

    def _ending(self, now: Estimate | None, before: Estimate | None) -> Sentence | None:
        if not now:
            return None
        ended = self._percent(1 - now.value)
        if before and (change := direction(now, before)):
            values = {"share": ended, "before": self._percent(1 - before.value)}
            more = self.say("More games end by themselves: {share} instead of {before}.", **values)
            fewer = self.say("Fewer games end by themselves: {share} instead of {before}.", **values)
            return Sentence(fewer if change > 0 else more, True)
        if now.value == 0:
            return Sentence(self.say("Every game ended by itself."))
        if now.value == 1:
            return Sentence(self.say("No game ended by itself."))
        return Sentence(self.say("{share} of the games ended by themselves.", share=ended))

    def _seats(self, now: Figures, before: dict[Side, Estimate | None]) -> Sentence | None:
        wins = {side: estimate for side, estimate in now.wins.items() if estimate}
        ranked = sorted(wins, key=lambda side: -wins[side].value)
        for side in ranked:
            if (was := before.get(side)) and (change := direction(wins[side], was)):
                values = {"side": self.side(side), **self._instead(wins[side], was)}
                more = self.say("{side}: more of the wins, {share} instead of {before}.", **values)
                fewer = self.say("{side}: fewer of the wins, {share} instead of {before}.", **values)
                return Sentence(more if change > 0 else fewer, True)
        for side in ranked:
            if edge := lead(wins[side], now.even):
                values = {"side": self.side(side), **self._beside_even(wins[side], now)}
                good = self.say("{side}: an advantage, with {share} of the wins. Even is {even}.", **values)
                bad = self.say("{side}: a handicap, with {share} of the wins. Even is {even}.", **values)
                return Sentence(good if edge > 0 else bad)
        return Sentence(self.say("No seat shows a clear advantage.")) if wins else None

    def _skill(self, now: Figures, before: Estimate | None) -> Sentence | None:
        if not now.skill:
            return None
        if before and (change := direction(now.skill, before)):
            values = self._instead(now.skill, before)
            more = self.say("Skill matters more: the strong bot wins {share} instead of {before}.", **values)
            less = self.say("Skill matters less: the strong bot wins {share} instead of {before}.", **values)
            return Sentence(more if change > 0 else less, True)
        values = self._beside_even(now.skill, now)
        if lead(now.skill, now.even) > 0:
            return Sentence(self.say("Skill matters: the strong bot wins {share}. Even is {even}.", **values))
        return Sentence(self.say("The strong bot shows no clear lead over the easy one."))

    def _instead(self, now: Estimate, before: Estimate) -> dict[str, str]:
        return {"share": self._percent(now.value), "before": self._percent(before.value)}

    def _beside_even(self, estimate: Estimate, figures: Figures) -> dict[str, str]:
        return {"share": self._percent(estimate.value), "even": self._percent(figures.even)}

    def _row(
        self, label: str, estimates: list[Estimate | None], is_share: bool = True, even: float | None = None
    ) -> Row:
        return Row(label, estimates, [self._figure(each, is_share) for each in estimates], is_share, even)

    def _figure(self, estimate: Estimate | None, is_share: bool) -> str:
        if estimate is None:
            return self.say("no figure")
        value, low, high = estimate
        if is_share:
            shown, low, high = self._percent(value), math.floor(100 * low), math.ceil(100 * high)
        elif math.isfinite(high - low):
            shown = self._count(value)
        else:
            return "{} ({})".format(self._count(value), self.say("too few games"))
        return "{} ({})".format(shown, self.say("{low} to {high}", low=round(low), high=round(high)))

    def side(self, side: Side) -> str:
        seats = self.words.listing(str(seat + 1) for seat in side)
        return self.words.say_n("Seat {seats}", "Seats {seats}", len(side), seats=seats)

    def _count(self, length: float) -> str:
        return self.terms.length(self.words, round(length))

    def _percent(self, share: float) -> str:
        return self.say("{n}%", n=rounded_percent(share))
