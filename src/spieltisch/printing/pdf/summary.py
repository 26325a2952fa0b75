"""A summary card for each player."""

from functools import partial

from reportlab.lib.colors import white
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame

from spieltisch.printing.pdf.pieces import Grid
from spieltisch.printing.pdf.prose import Prose
from spieltisch.printing.pdf.theme import BOLD, Theme

WIDTH, HEIGHT = 90 * mm, 126 * mm
EDGE, BAND, PADDING = 3 * mm, 10 * mm, 3 * mm
LARGEST_TYPE = 11.0


def summary_cards(name: str, markdown: str, players: int, theme: Theme) -> Grid:
    """Four to a page, or two of twice the width."""
    width = WIDTH if players > 2 else 2 * WIDTH
    inner = (width - 2 * (EDGE + PADDING), HEIGHT - 2 * (EDGE + PADDING) - BAND)
    theme = theme.sized(LARGEST_TYPE)
    while _height(Prose(theme, inner[0]).of(markdown), inner[0]) > inner[1] and theme.size > 2:
        theme = theme.sized(theme.size * 0.97)
    paint = partial(_draw_card, name, markdown, theme, width)
    return Grid([paint] * players, (width, HEIGHT), 2 * WIDTH)


def _height(parts: list[Flowable], width: float) -> float:
    total, gap = -parts[0].getSpaceBefore(), 0.0
    for part in parts:
        total += max(gap, part.getSpaceBefore()) + part.wrap(width, HEIGHT)[1]
        gap = part.getSpaceAfter()
    return total


def _draw_card(name: str, markdown: str, theme: Theme, width: float, canvas: Canvas) -> None:
    across, body = width - 2 * EDGE, HEIGHT - 2 * EDGE - BAND
    canvas.setStrokeColor(theme.colour)
    canvas.setFillColor(theme.colour)
    canvas.rect(EDGE, EDGE, across, body)
    canvas.rect(EDGE, EDGE + body, across, BAND, fill=1)
    canvas.setFillColor(white)
    canvas.setFont(BOLD, 14)
    canvas.drawCentredString(width / 2, EDGE + body + 3.2 * mm, name)
    frame = Frame(EDGE, EDGE, across, body, PADDING, PADDING - 1, PADDING, PADDING)
    frame.addFromList(Prose(theme, across - 2 * PADDING).of(markdown), canvas)
