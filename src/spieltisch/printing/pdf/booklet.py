"""A game's PDF: rules, summary cards, score sheets, things to cut out, and the key to the labels."""

import io
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, NextPageTemplate, PageBreak, PageTemplate

from spieltisch.authoring.paper import Cutouts, Paper, Piece, paper_for
from spieltisch.core.game import Game
from spieltisch.core.title import Title
from spieltisch.printing.pdf.key import key
from spieltisch.printing.pdf.pieces import grid_of
from spieltisch.printing.pdf.prose import Chapter, Prose
from spieltisch.printing.pdf.summary import summary_cards
from spieltisch.printing.pdf.svg import draw_svg
from spieltisch.printing.pdf.tables import ScoreGrid
from spieltisch.printing.pdf.theme import BLACK, REGULAR, Theme, marked_up
from spieltisch.text.presenter import about_of, player_counts
from spieltisch.text.words import Words

# Pieces have the same size on every paper, so their pages are as wide as A4 and as high as Letter allow.
CUTTING_WIDTH, CUTTING_HEIGHT, CUTTING_TOP = 190 * mm, 252.4 * mm, 10.5 * mm
LARGE_PIECES = 1.5


class Part(NamedTuple):
    name: str
    content: list[Flowable]
    layout: str = "reading"


class Banner(Flowable):
    def __init__(self, svg: str, width: float) -> None:
        super().__init__()
        self.svg, self.width, self.height = svg, width, width / 3.4

    def draw(self) -> None:
        draw_svg(self.canv, self.svg, self.width, self.height)


class Booklet(BaseDocTemplate):
    def __init__(self, file: io.BytesIO, title: Title, words: Words, size: tuple[float, float], theme: Theme):
        about, words = about_of(title, words)
        self.name, self.theme, self.chapter = words.phrase(about.name), theme, ""
        credit = words.phrase(about.credit)
        self.credit = words.say("{credit}. Spieltisch is not affiliated.", credit=credit)
        width, height = size[0] * mm, size[1] * mm
        self.column = (180 if theme.large else 170) * mm
        frames = {
            "reading": (self.column, 17 * mm, 21 * mm),
            "cutting": (CUTTING_WIDTH, CUTTING_TOP, height - CUTTING_TOP - CUTTING_HEIGHT),
        }
        templates = [
            PageTemplate(
                name,
                [Frame((width - across) / 2, bottom, across, height - top - bottom, 0, 0, 0, 0)],
                onPageEnd=self._foot,
            )
            for name, (across, top, bottom) in frames.items()
        ]
        super().__init__(
            file,
            pagesize=(width, height),
            pageTemplates=templates,
            title=self.name,
            author="Spieltisch",
            creator="Spieltisch",
            subject=self.credit,
            lang=words.language,
            displayDocTitle=True,
            printScaling="None",
            initialFontName=REGULAR,
        )

    def afterFlowable(self, flowable: Flowable) -> None:
        if isinstance(flowable, Chapter) and flowable.level == 0:
            self.chapter = flowable.name

    def _foot(self, canvas: Canvas, _: BaseDocTemplate) -> None:
        left, right = (self.pagesize[0] - self.column) / 2, (self.pagesize[0] + self.column) / 2
        canvas.showOutline()
        canvas.setFillColor(BLACK)
        canvas.setFont(REGULAR, 12 if self.theme.large else 6.5)
        canvas.drawString(left, 8 * mm, f"{self.name} · {self.chapter}")
        canvas.drawRightString(right, 8 * mm, str(self.page))
        canvas.setFont(REGULAR, 6.5)
        canvas.drawString(left, 5 * mm, self.credit)


def booklet(game: Game, words: Words, size: tuple[float, float], large: bool) -> bytes:
    """`size` is the paper's, in millimetres."""
    title, paper, file = game.title, paper_for(game, words), io.BytesIO()
    document = Booklet(file, title, words, size, Theme.of(paper.colour, large))
    story: list[Flowable] = []
    for part in _parts(title, paper, document):
        if story:
            story += [NextPageTemplate(part.layout), PageBreak()]
        story += [Chapter(part.name), *part.content]
    document.build(story)
    return file.getvalue()


def _parts(title: Title, paper: Paper, document: Booklet) -> Iterator[Part]:
    words, theme, width = paper.words, document.theme, document.column
    rules = Prose(theme, width, paper.diagram(), bookmarks=True).of(paper.presenter.rules())
    yield Part(words.say("Rules"), [*_banner(title, width), *rules])
    if summary := paper.summary():
        name = words.say("Summary card")
        if theme.large:
            yield Part(name, [theme.title(name), *Prose(theme, width).of(summary)])
        else:
            cards = summary_cards(document.name, summary, max(player_counts(title)), theme)
            yield Part(name, [cards], "cutting")
    for sheet in paper.score_sheets():
        content = [theme.title(sheet.title), theme.text(marked_up(sheet.note)), ScoreGrid(sheet, theme)]
        yield Part(sheet.title, content)
    for cutouts in paper.cutouts():
        yield _to_cut_out(cutouts, theme, width)
    if paper.decks():
        name = words.say("Key to the braille labels")
        yield Part(name, [theme.title(name), *key(paper, theme, width)])


def _banner(title: Title, width: float) -> list[Flowable]:
    cover = files(title.board) / "cover.svg" if title.board else None
    return [Banner(cover.read_text("utf-8"), width)] if cover and cover.is_file() else []


def _to_cut_out(cutouts: Cutouts, theme: Theme, width: float) -> Part:
    scale = LARGE_PIECES if theme.large else 1
    if not cutouts.notes:
        groups = [_page_of(group[0], scale) if cutouts.fills_page else group for group in cutouts.groups]
        return Part(cutouts.title, [grid_of(group, scale, CUTTING_WIDTH) for group in groups], "cutting")
    notes = Prose(theme, width).of("".join(f"1. {note}\n" for note in cutouts.notes))
    grids = [grid_of(group, scale, width) for group in cutouts.groups]
    return Part(cutouts.title, [theme.title(cutouts.title), *notes, *grids])


def _page_of(piece: Piece, scale: float) -> list[Piece]:
    across, down = CUTTING_WIDTH / (piece.width * mm * scale), CUTTING_HEIGHT / (piece.height * mm * scale)
    return [piece] * (int(across) * int(down))
