"""SVG on a page, as vectors."""

import io
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Drawing
from reportlab.pdfgen.canvas import Canvas
from svglib.svglib import svg2rlg

from spieltisch.printing.pdf.theme import REGULAR


def _without_glazes(svg: str) -> bytes:
    """svglib would paint patterns and see-through gradients solid, over all that lies beneath."""
    for paint in filter(_is_glaze, fromstring(svg).iter()):
        svg = svg.replace(f"url(#{paint.get('id')})", "none")
    return svg.encode()


def _is_glaze(paint: Element) -> bool:
    see_through = (
        "stop-opacity" in stop.attrib or len(stop.get("stop-color", "")) in (5, 9) for stop in paint
    )
    return paint.tag.endswith("pattern") or any(see_through)


@lru_cache(maxsize=128)
def _drawing(svg: str) -> Drawing:
    drawing: Drawing | None = svg2rlg(io.BytesIO(_without_glazes(svg)))
    assert drawing is not None
    # Else every page would name a standard font that is not embedded.
    drawing.__dict__["initialFontName"] = REGULAR
    return drawing


def draw_svg(canvas: Canvas, svg: str, width: float, height: float) -> None:
    """It fills the box, and what does not fit is cut off on both sides."""
    drawing = _drawing(svg)
    scale = max(width / drawing.width, height / drawing.height)
    canvas.saveState()
    clip(canvas, width, height)
    canvas.translate((width - scale * drawing.width) / 2, (height - scale * drawing.height) / 2)
    canvas.scale(scale, scale)
    renderPDF.draw(drawing, canvas, 0, 0)
    canvas.restoreState()


def clip(canvas: Canvas, width: float, height: float) -> None:
    box = canvas.beginPath()
    box.rect(0, 0, width, height)
    canvas.clipPath(box, stroke=0)
