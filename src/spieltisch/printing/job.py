"""What is to be printed, checked once for the command line and the browser."""

from dataclasses import dataclass

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.extras import requires_extra
from spieltisch.core.game import Game
from spieltisch.printing.labels import as_brf, as_unicode, braille_pages
from spieltisch.text.words import Words

MEDIA_TYPES = {".pdf": "application/pdf", ".brf": "application/octet-stream", ".txt": "text/plain"}
# In millimetres.
PAPERS = {"A4": (210.0, 297.0), "Letter": (215.9, 279.4)}
# The usual page fits both papers.
CELLS, DEFAULT_CELLS = range(12, 101), 30
LINES, DEFAULT_LINES = range(4, 101), 25


@dataclass(frozen=True)
class PrintJob:
    ending: str
    paper: str = "A4"
    large: bool = False
    cells: int = DEFAULT_CELLS
    lines: int = DEFAULT_LINES

    @classmethod
    def parsed(cls, ending: str, paper: str, large: bool, cells: str, lines: str) -> "PrintJob":
        """Settings that do not concern this kind of file are checked, then dropped."""
        if ending.lower() not in MEDIA_TYPES:
            raise InputError(
                Phrase(
                    "The file's name must end in .pdf, in .brf for an embosser, or in .txt for Unicode"
                    " braille, not in {ending}.",
                    ending=quoted(ending),
                )
                if ending
                else Phrase(
                    "The file's name needs an ending: .pdf, .brf for an embosser,"
                    " or .txt for Unicode braille."
                )
            )
        sheet = _paper(paper)
        width = _within(CELLS, cells, Phrase("A braille line takes {low} to {high} cells, not {value}."))
        height = _within(LINES, lines, Phrase("A braille page takes {low} to {high} lines, not {value}."))
        if ending.lower() == ".pdf":
            return cls(".pdf", sheet, large)
        return cls(ending.lower(), cells=width, lines=height)

    def render(self, game: Game, language: str) -> bytes:
        words = Words(language)
        if self.ending == ".pdf":
            with requires_extra("print"):
                from spieltisch.printing.pdf.booklet import booklet
            return booklet(game, words, PAPERS[self.paper], self.large)
        pages = braille_pages(game, words, self.cells, self.lines)
        return as_brf(pages) if self.ending == ".brf" else as_unicode(pages)


def _paper(name: str) -> str:
    for known in PAPERS:
        if known.lower() == name.strip().lower():
            return known
    raise InputError(
        Phrase(
            "There is no paper size {name}. The sizes: {known}.", name=quoted(name), known=", ".join(PAPERS)
        )
    )


def _within(allowed: range, text: str, refusal: Phrase) -> int:
    for number in allowed:
        if str(number) == text.strip().lstrip("0"):
            return number
    raise InputError(Phrase(refusal.text, low=allowed[0], high=allowed[-1], value=quoted(text)))
