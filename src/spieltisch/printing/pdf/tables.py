"""Tables to read, and sheets to fill in."""

from bisect import bisect
from collections.abc import Sequence
from typing import Any

from reportlab.lib.colors import white
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, Paragraph, Table

from spieltisch.authoring.paper import ScoreSheet
from spieltisch.printing.pdf.theme import BLACK, BOLD, GREY, REGULAR, Theme, marked_up

PADDING = 4
# Beyond this share of the width for its longest words, a table would have a word or two to a line.
CRAMPED = 0.85
WHOLE = ((0, 0), (-1, -1))
PLAIN: list[Any] = [
    ("FONTNAME", *WHOLE, REGULAR),
    ("VALIGN", *WHOLE, "MIDDLE"),
    ("LEFTPADDING", *WHOLE, PADDING),
    ("RIGHTPADDING", *WHOLE, PADDING),
]


def listing(rows: Sequence[Sequence[str | Flowable]], theme: Theme, width: float) -> list[Flowable]:
    """The first row names the columns. A table too wide for the page becomes a list."""
    head, body = theme.style(0.92, fontName=BOLD, textColor=white), theme.style(0.92)
    cells = [
        [Paragraph(cell, body if number else head) if isinstance(cell, str) else cell for cell in row]
        for number, row in enumerate(rows)
    ]
    least = [max(cell.minWidth() for cell in column) + 2 * PADDING + 1 for column in zip(*cells, strict=True)]
    wanted = [max(map(_unbroken, column)) + 2 * PADDING + 1 for column in zip(*cells, strict=True)]
    if sum(wanted) > width and sum(least) > CRAMPED * width:
        return [_stacked(rows[0], row, theme) for row in rows[1:]]
    style = [
        *PLAIN,
        ("TOPPADDING", *WHOLE, theme.size * 0.18),
        ("BOTTOMPADDING", *WHOLE, theme.size * 0.26),
        ("BACKGROUND", (0, 0), (-1, 0), theme.colour),
        ("ROWBACKGROUNDS", (0, 1), (-1, -1), [white, theme.tint]),
        ("LINEBELOW", (0, -1), (-1, -1), 0.5, theme.colour),
    ]
    table = Table(cells, _shared(least, wanted, width), style=style, repeatRows=1)
    table.spaceBefore, table.spaceAfter = theme.size * 0.3, theme.size * 0.8
    return [table]


def _unbroken(cell: Flowable) -> float:
    width, _ = cell.wrap(10_000, 10_000)
    return max(cell.getActualLineWidths0(), default=0) if isinstance(cell, Paragraph) else width


def _shared(least: Sequence[float], wanted: Sequence[float], width: float) -> list[float]:
    """Each column has room for its longest word, and lines break in the widest columns first."""
    if sum(wanted) <= width:
        return [one * width / sum(wanted) for one in wanted]

    def capped(widest: int) -> list[float]:
        return [max(low, min(high, widest)) for low, high in zip(least, wanted, strict=True)]

    return capped(bisect(range(int(width)), width, key=lambda widest: sum(capped(widest))) - 1)


def _stacked(names: Sequence[str | Flowable], row: Sequence[str | Flowable], theme: Theme) -> Flowable:
    lines = [
        Paragraph(f"<b>{name}</b>\u00a0 {cell}", theme.style()) if isinstance(cell, str) else cell
        for name, cell in zip(names, row, strict=True)
    ]
    style = [*PLAIN, ("LINEABOVE", *WHOLE, 1, theme.colour), ("BOTTOMPADDING", *WHOLE, theme.size * 0.6)]
    return KeepTogether([Table([[lines]], style=style)])


class ScoreGrid(Flowable):
    """As many rows as the page has room for."""

    def __init__(self, sheet: ScoreSheet, theme: Theme) -> None:
        super().__init__()
        self.sheet, self.theme = sheet, theme

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        sheet, theme = self.sheet, self.theme
        row = (14 if theme.large else 9) * mm
        head = theme.style(1.1, fontName=BOLD, textColor=white, alignment=TA_CENTER)
        plain = theme.style(0.9, alignment=TA_CENTER)
        names = [sheet.row_name, *(name for _, columns in sheet.groups for name in columns)]
        second = [Paragraph(marked_up(name), plain) for name in names]
        first: list[Flowable | str] = [""]
        style = [
            *PLAIN,
            ("BACKGROUND", (0, 0), (-1, 0), theme.colour),
            ("BACKGROUND", (0, 1), (-1, 1), theme.tint),
            ("GRID", (0, 1), (-1, -1), 1 if theme.large else 0.4, BLACK if theme.large else GREY),
            ("BOX", *WHOLE, 1.4, theme.colour),
        ]
        for name, columns in sheet.groups:
            start = len(first)
            first += [Paragraph(marked_up(name), head), *[""] * (len(columns) - 1)]
            style += [
                ("SPAN", (start, 0), (len(first) - 1, 0)),
                ("LINEBEFORE", (start, 1), (start, -1), 2 if theme.large else 1.4, theme.colour),
                ("LINEBEFORE", (start, 0), (start, 0), 1.4, white),
            ]
        numbers = range(1, int(height // row) - 1)
        rows = [[Paragraph(str(number), plain), *[""] * (len(names) - 1)] for number in numbers]
        self.table = Table([first, second, *rows], _writing_room(second, width), row, style=style)
        return self.table.wrap(width, height)

    def draw(self) -> None:
        self.table.drawOn(self.canv, 0, 0)


def _writing_room(headings: Sequence[Paragraph], width: float) -> list[float]:
    """The first column is as narrow as its heading, and the others as even as theirs allow."""
    first, *least = (heading.minWidth() + 2 * PADDING + 1 for heading in headings)
    even = (width - first) / len(least)
    return [first, *_shared(least, [max(one, even) for one in least], width - first)]
