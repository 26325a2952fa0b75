"""The options that lay out the hall: its blocks and its barriers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from spieltisch.core.errors import Phrase, quoted
from spieltisch.core.options import Conflict, OptionError, Options, TextOption
from spieltisch.games.kafkas_halle.rules.hall import CORNERS, MOST_BARRIERS, SQUARES, square_name

BY_NAME = {square_name(square): square for square in SQUARES}
# A block's square, or a barrier's two with the one nearer to a1 first.
Place = tuple[int, ...]


def written(place: Place) -> str:
    return "-".join(map(square_name, place))


@dataclass(frozen=True)
class Blocks(TextOption):
    def allowed(self) -> Phrase:
        return Phrase("squares such as {example}", example="b2 g7")

    def tidied(self, text: str, options: Options) -> str:
        return " ".join(map(written, self.read(text)))

    def places(self, options: Options) -> list[Place]:
        return self.read(str(options[self.name]))

    def read(self, text: str) -> list[Place]:
        return sorted((self.square(name),) for name in text.split())

    def square(self, name: str) -> int:
        if name not in BY_NAME:
            reason = Phrase(
                "In {option}, {name} is no square. They run from a1 to h8.",
                option=self.name,
                name=quoted(name),
            )
            raise OptionError(reason, (self.name,), name)
        return BY_NAME[name]


@dataclass(frozen=True)
class Barriers(Blocks):
    def allowed(self) -> Phrase:
        return Phrase("up to two barriers, such as {example}", example="b2-c2 g6-g7")

    def read(self, text: str) -> list[Place]:
        # A word processor may have made a dash of the hyphen.
        places = sorted(map(self.barrier, re.sub(" ?[-\u2010-\u2015] ?", "-", text).split()))
        if len(places) > MOST_BARRIERS:
            reason = Phrase("{option} takes up to two barriers, not {n}.", option=self.name, n=len(places))
            raise OptionError(reason, (self.name,))
        return places

    def barrier(self, entry: str) -> Place:
        ends = sorted(map(self.square, entry.split("-")))
        if len(ends) != 2 or ends[1] - ends[0] not in (1, 16):
            reason = Phrase(
                "A barrier lies on two squares that share a side, such as b2-c2. {entry} does not.",
                entry=quoted(entry),
            )
            raise OptionError(reason, (self.name,), entry)
        return tuple(ends)


BLOCKS = Blocks("blocks", "d1 e1 a2 h3 d4 e4 d5 e5 a6 h7 d8 e8")
LIGHT_BARRIERS = Barriers("light", "d3-e3 d6-e6")
DARK_BARRIERS = Barriers("dark", "a4-a5 h4-h5")
LAYOUT = (BLOCKS, LIGHT_BARRIERS, DARK_BARRIERS)


def faults(options: Options) -> Iterator[Conflict]:
    """One for each square that breaks a condition."""
    covered = [(square, one.name) for one in LAYOUT for place in one.places(options) for square in place]
    for square, times in sorted(Counter(square for square, _ in covered).items()):
        if square in CORNERS:
            reason = Phrase(
                "The four corners stay free, but {square} is covered.", square=square_name(square)
            )
        elif times > 1:
            reason = Phrase("No square may be covered twice, but {square} is.", square=square_name(square))
        else:
            continue
        yield Conflict(reason, tuple(dict.fromkeys(name for at, name in covered if at == square)))
