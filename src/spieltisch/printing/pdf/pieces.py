"""Pieces on the page: as pictures, and in grids with cut marks."""

from collections.abc import Callable, Sequence
from functools import partial

from reportlab.lib.colors import HexColor, black
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph

from spieltisch.authoring.paper import Caption, Piece
from spieltisch.printing.pdf.svg import clip, draw_svg
from spieltisch.printing.pdf.theme import BOLD, REGULAR, marked_up

# Draws from the bottom left corner.
Painter = Callable[[Canvas], None]

MARK_GAP, MARK_LENGTH = 1 * mm, 3 * mm


def _draw_piece(piece: Piece, scale: float, canvas: Canvas) -> None:
    canvas.scale(scale, scale)
    size = f'width="{piece.width}" height="{piece.height}" viewBox="0 0 {piece.width} {piece.height}"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{piece.art}</svg>'
    draw_svg(canvas, svg, piece.width * mm, piece.height * mm)
    for caption in piece.captions:
        left, top, width, height = (length * mm for length in caption.box)
        text = _fitted(caption, width, height)
        canvas.saveState()
        canvas.translate(left + width / 2, piece.height * mm - top - height / 2)
        canvas.rotate(180 * caption.upside_down)
        text.drawOn(canvas, -width / 2, -text.height / 2)
        canvas.restoreState()


def _fitted(caption: Caption, width: float, height: float) -> Paragraph:
    size, font = caption.size, BOLD if caption.bold else REGULAR
    while True:
        style = ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.24, alignment=TA_CENTER)
        style.textColor = HexColor(caption.colour)
        text = Paragraph(marked_up(caption.text), style)
        if (text.wrap(width, height)[1] <= height and text.minWidth() <= width) or size < 2:
            return text
        size *= 0.97


class Picture(Flowable):
    def __init__(self, piece: Piece, room: float, scale: float) -> None:
        super().__init__()
        self.piece, self.scale = piece, min(scale, room / (piece.width * mm))
        self.width, self.height = piece.width * mm * self.scale, piece.height * mm * self.scale
        self.hAlign = "CENTER"
        self.spaceBefore, self.spaceAfter = 1 * mm, 3 * mm

    def draw(self) -> None:
        _draw_piece(self.piece, self.scale, self.canv)


class Grid(Flowable):
    """Things of one size, edge to edge. The marks stand outside, so that no cut leaves a line behind."""

    def __init__(self, painters: Sequence[Painter], size: tuple[float, float], room: float) -> None:
        super().__init__()
        self.painters, self.size = painters, size
        self.columns = max(1, int(room / size[0] + 0.001))
        self.rows = -(-len(painters) // self.columns)
        self.width, self.height = min(self.columns, len(painters)) * size[0], self.rows * size[1]
        self.hAlign = "CENTER"
        self.spaceBefore = self.spaceAfter = 2 * (MARK_GAP + MARK_LENGTH) + 2 * mm

    def split(self, width: float, height: float) -> list[Flowable]:
        fitting = self.columns * int(height / self.size[1])
        if fitting <= 0:
            return []
        parts = [
            Grid(part, self.size, self.width) for part in (self.painters[:fitting], self.painters[fitting:])
        ]
        # A short last row stays where the backs will be printed.
        parts[1].width = self.width
        return [*parts]

    def draw(self) -> None:
        canvas, (width, height) = self.canv, self.size
        for number, paint in enumerate(self.painters):
            row, column = divmod(number, self.columns)
            canvas.saveState()
            canvas.translate(column * width, self.height - (row + 1) * height)
            paint(canvas)
            canvas.restoreState()
        canvas.setStrokeColor(black)
        canvas.setLineWidth(0.4)
        near, far = MARK_GAP, MARK_GAP + MARK_LENGTH
        columns = min(self.columns, len(self.painters))
        right, top = columns * width, self.height
        for x in (column * width for column in range(columns + 1)):
            canvas.lines([(x, -near, x, -far), (x, top + near, x, top + far)])
        for y in (row * height for row in range(self.rows + 1)):
            canvas.lines([(-near, y, -far, y), (right + near, y, right + far, y)])


def grid_of(pieces: Sequence[Piece], scale: float, room: float) -> Grid:
    """A piece that is wider than the page is printed in quarters."""
    width, height = pieces[0].width * mm * scale, pieces[0].height * mm * scale
    painters: list[Painter] = [partial(_draw_piece, piece, scale) for piece in pieces]
    if width > room + 0.01:
        width, height = width / 2, height / 2
        corners = [(0, height), (width, height), (0, 0), (width, 0)]
        painters = [partial(_draw_part, whole, (*at, width, height)) for whole in painters for at in corners]
    return Grid(painters, (width, height), room)


def _draw_part(whole: Painter, box: tuple[float, float, float, float], canvas: Canvas) -> None:
    left, bottom, width, height = box
    clip(canvas, width, height)
    canvas.translate(-left, -bottom)
    whole(canvas)
