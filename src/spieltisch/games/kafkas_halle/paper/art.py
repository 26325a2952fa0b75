"""The pictures of the browser's board, each as SVG that stands alone."""

from functools import cache
from importlib.resources import files
from xml.etree.ElementTree import Element, fromstring, tostring

from jinja2 import Template

from spieltisch.authoring.paper import INK
from spieltisch.games.kafkas_halle import KafkasHalle

DAYLIGHT = "#fff1c4"


@cache
def _by_id() -> dict[str, Element]:
    assert KafkasHalle.board
    art = fromstring(Template((files(KafkasHalle.board) / "art.html").read_text("utf-8")).render().strip())
    return {name: element for element in art.iter() if (name := element.get("id"))}


def _alone(element: Element) -> Element:
    """Without text, and with what it uses in place."""
    parts = [_by_id()[element.attrib["href"][1:]]] if element.tag == "use" else element
    settings = {name: value for name, value in element.items() if name not in ("id", "href", "viewBox")}
    alone = Element("g" if element.tag in ("use", "symbol") else element.tag, settings)
    alone.extend(_alone(part) for part in parts if part.tag != "text")
    return alone


def picture(name: str, left: float, top: float, width: float, colour: str = INK) -> str:
    symbol = _by_id()[f"kh-{name}"]
    scale = width / float(symbol.attrib["viewBox"].split()[2])
    inside = tostring(_alone(symbol), encoding="unicode")
    inside = inside.replace("currentColor", colour).replace("url(#kh-daylight)", DAYLIGHT)
    return f'<g transform="translate({left} {top}) scale({scale})">{inside}</g>'


def box(left: float, top: float, width: float, height: float, fill: str = "none", **line: object) -> str:
    """`line` holds SVG's attributes for the outline, with _ for -."""
    outline = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in line.items())
    return f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{fill}"{outline}/>'


def stroke(path: str, colour: str, width: float, dashes: str = "") -> str:
    dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{dashed}/>'
