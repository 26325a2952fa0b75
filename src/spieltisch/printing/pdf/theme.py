"""Type and colours."""

import re
from dataclasses import dataclass, replace
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from spieltisch.authoring.paper import INK

# Bitstream Vera comes with ReportLab, may be embedded, and has the letters of all three languages.
REGULAR, BOLD, ITALIC, BOLD_ITALIC = FACES = ("Vera", "VeraBd", "VeraIt", "VeraBI")
for face in FACES:
    registerFont(TTFont(face, f"{face}.ttf"))
registerFontFamily(REGULAR, *FACES)

BLACK = HexColor(INK)
GREY = HexColor("#8b8f90")


@dataclass(frozen=True)
class Theme:
    colour: Color
    large: bool
    # Of running text, in points.
    size: float

    @classmethod
    def of(cls, colour: str, large: bool) -> "Theme":
        return cls(HexColor(colour), large, 18 if large else 9.5)

    def sized(self, size: float) -> "Theme":
        return replace(self, size=size)

    @property
    def tint(self) -> Color:
        red, green, blue = (0.9 + 0.1 * part for part in self.colour.rgb())
        return Color(red, green, blue)

    def style(self, scale: float = 1, **details: Any) -> ParagraphStyle:
        size = self.size * scale
        usual: dict[str, Any] = {
            "fontName": REGULAR,
            "bulletFontName": REGULAR,
            "textColor": BLACK,
            "allowWidows": 0,
        }
        sizes: dict[str, Any] = {"fontSize": size, "bulletFontSize": size, "leading": size * 1.36}
        return ParagraphStyle("", **usual | sizes | details)

    def text(self, markup: str) -> Paragraph:
        return Paragraph(markup, self.style(spaceAfter=self.size * 0.55))

    def heading(self, markup: str, scale: float = 1.25) -> Paragraph:
        room = {"spaceBefore": self.size * 1.1, "spaceAfter": self.size * 0.35, "keepWithNext": True}
        return Paragraph(markup, self.style(scale, fontName=BOLD, textColor=self.colour, **room))

    def title(self, text: str) -> Paragraph:
        return self.heading(marked_up(text), 1.5 if self.large else 2.1)


def marked_up(text: str) -> str:
    """For a paragraph. French punctuation stays on the line of its word."""
    return escape(re.sub(r" (?=[:;!?»])|(?<=«) ", "\u00a0", text))
