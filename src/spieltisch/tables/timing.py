"""How long a person may keep a table waiting."""

import math
from typing import NamedTuple

from spieltisch.core.errors import Phrase
from spieltisch.tables.errors import Code, TableError
from spieltisch.text.words import Words

LIVE, UNHURRIED, NO_STAND_INS = KINDS = ("live", "unhurried", "no-stand-ins")
USUAL_DAYS, MOST_DAYS = 3, 14
MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


class Timing(NamedTuple):
    """The host's choice. Running out of time loses no game: it only allows the others to seat a bot."""

    kind: str = LIVE
    # For each move of an UNHURRIED game.
    days: int | None = None

    @property
    def slow(self) -> bool:
        """The players need not be there at the same time."""
        return self.kind != LIVE

    def seconds(self, patience: float) -> float | None:
        """For a move, given the server's patience with a live game. None if there is no limit."""
        return self.days * DAY if self.days else None if self.slow else patience

    def name(self, words: Words) -> str:
        if self.days:
            return words.say_n("Unhurried, {n} day a move", "Unhurried, {n} days a move", self.days)
        return words.say("No stand-ins") if self.slow else words.say("Live game")

    def text(self, words: Words, patience: float) -> str:
        if self.days:
            return words.say_n(
                "Unhurried: {n} day for each move. After that, the others may let a bot sit in.",
                "Unhurried: {n} days for each move. After that, the others may let a bot sit in.",
                self.days,
            )
        if self.slow:
            return words.say(
                "No stand-ins: there is no time limit, and no bot sits in for someone who is away."
            )
        return words.say(
            "Live: {n} seconds for each move. After that, the others may let a bot sit in.", n=int(patience)
        )


LIVE_TIMING = Timing()


def checked_timing(kind: str, days: int | None = None) -> Timing:
    if kind not in KINDS:
        raise TableError(
            Code.bad_request, Phrase("The timing must be one of: {known}.", known=", ".join(KINDS))
        )
    if days is not None and (kind != UNHURRIED or not 1 <= days <= MOST_DAYS):
        raise TableError(
            Code.bad_request,
            Phrase("Only an unhurried game has days for a move: from 1 to {n}.", n=MOST_DAYS),
        )
    return Timing(kind, days or USUAL_DAYS) if kind == UNHURRIED else Timing(kind)


def duration_text(seconds: float, words: Words) -> str:
    """static/table/days.js rounds in the same way."""
    hours = math.ceil(seconds / HOUR)
    if hours >= 48:
        return words.say_n("{n} day", "{n} days", hours // 24)
    if hours > 1:
        return words.say_n("{n} hour", "{n} hours", hours)
    return words.say_n("{n} minute", "{n} minutes", max(0, math.ceil(seconds / MINUTE)))
