"""The key to the braille labels, in print, for whoever sticks them on."""

from reportlab.platypus import Flowable

from spieltisch.authoring.paper import Deck, Paper
from spieltisch.printing.braille import BLANK, LiblouisError, translated
from spieltisch.printing.labels import deck_heading, key_notes
from spieltisch.printing.pdf.tables import listing
from spieltisch.printing.pdf.theme import BLACK, GREY, Theme, marked_up


class Dots(Flowable):
    """Braille cells as a picture, with the dots that are not raised shown small."""

    def __init__(self, cells: str, size: float) -> None:
        super().__init__()
        self.cells, self.step = cells, size * 0.42
        self.width, self.height = 2.6 * self.step * len(cells), 3 * self.step

    def draw(self) -> None:
        for place, cell in enumerate(self.cells):
            for dot in range(6):
                raised = (ord(cell) - ord(BLANK)) >> dot & 1
                x, y = 2.6 * place + dot // 3 + 0.5, 2.4 - dot % 3
                self.canv.setFillColor(BLACK if raised else GREY)
                self.canv.circle(x * self.step, y * self.step, self.step * (0.38 if raised else 0.1), 0, 1)


def key(paper: Paper, theme: Theme, width: float) -> list[Flowable]:
    """Without liblouis it has no dots, and says how to get them."""
    words, notes = paper.words, key_notes(paper)
    texts = [label.text for deck in paper.decks() for label in deck.labels]
    try:
        cells = dict(zip(texts, translated(texts, words.language), strict=True))
    except LiblouisError as error:
        cells = {}
        notes.append(words.phrase(error.phrase))
    parts: list[Flowable] = [theme.text(marked_up(note)) for note in notes]
    for deck in paper.decks():
        parts.append(theme.heading(marked_up(deck_heading(words, deck))))
        parts += listing(_rows(paper, deck, cells, theme), theme, width)
    return parts


def _rows(paper: Paper, deck: Deck, cells: dict[str, str], theme: Theme) -> list[list[str | Flowable]]:
    say_as = paper.words.say_as
    rows: list[list[str | Flowable]] = [
        [say_as("key", "Label"), say_as("key", "Card"), say_as("key", "Copies")]
    ]
    rows += [
        [f"<b>{marked_up(text)}</b>", marked_up(card), str(copies)] for text, card, copies in deck.labels
    ]
    if cells:
        rows[0].insert(0, say_as("key", "Braille"))
        for row, label in zip(rows[1:], deck.labels, strict=True):
            row.insert(0, Dots(cells[label.text], theme.size))
    return rows
