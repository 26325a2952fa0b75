"""What a game offers for printing. It needs no PDF library: pictures are SVG, and lengths are millimetres."""

import pkgutil
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from spieltisch.core.game import Game
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import Words

INK = "#1b1e20"


class Label(NamedTuple):
    """`text` takes at most four braille cells, and stands for one card only in the whole game."""

    text: str
    card: str
    copies: int


class Deck(NamedTuple):
    name: str
    labels: Sequence[Label]


class Caption(NamedTuple):
    """Text centred in a box (left, top, width, height). It shrinks from `size`, in points, until it fits."""

    text: str
    box: tuple[float, float, float, float]
    size: float
    colour: str = INK
    bold: bool = True
    upside_down: bool = False


class Piece(NamedTuple):
    """`art` is the inside of an SVG of this size, without text."""

    width: float
    height: float
    art: str
    captions: Sequence[Caption] = ()


class Cutouts(NamedTuple):
    """Groups of pieces, each of one size. Without notes, a page holds 190 by 252 mm of them."""

    title: str
    groups: Sequence[Sequence[Piece]]
    notes: Sequence[str] = ()
    # Whether a group is one piece, to be repeated over a page.
    fills_page: bool = False


class ScoreSheet(NamedTuple):
    """A page of numbered rows. Each group of columns has a heading, and so has each of its columns."""

    title: str
    note: str
    row_name: str
    groups: Sequence[tuple[str, Sequence[str]]]


class Paper:
    """`Title.paper` names a game's subclass."""

    # For headings. It must be dark enough to carry white text.
    colour: ClassVar[str] = "#1f5f4b"

    def __init__(self, game: Game, words: Words) -> None:
        self.game = game
        self.title = game.title
        self.presenter = presenter_for(game, words)
        self.words = self.presenter.words

    def summary(self) -> str | None:
        """The summary card, as Markdown: the page `summary` in the game's `locale` folder."""
        if not self.title.paper:
            return None
        return self.words.page(self.title.package, "summary", self.presenter.passages())

    def diagram(self) -> Piece | None:
        """A picture in place of the rules page's block of preformatted text."""
        return None

    def diagram_text(self) -> str:
        """What the diagram shows, for someone who cannot see it."""
        return ""

    def score_sheets(self) -> list[ScoreSheet]:
        return []

    def cutouts(self) -> list[Cutouts]:
        return []

    def decks(self) -> list[Deck]:
        """For the braille labels."""
        return []

    def label_notes(self) -> list[str]:
        """How the labels are made up, and what else a table with a blind player should know."""
        return []


def paper_for(game: Game, words: Words) -> Paper:
    kind: type[Paper] = pkgutil.resolve_name(game.title.paper) if game.title.paper else Paper
    return kind(game, words)
