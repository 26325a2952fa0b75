"""A link for other people, with its QR code."""

import segno
from markupsafe import Markup

from spieltisch.text.shell import own_command
from spieltisch.web.render.templates import render
from spieltisch.web.visitor import Visitor


def link_card(visitor: Visitor, path: str, kind: str, replaced: bool = False) -> dict[str, str]:
    url = visitor.settings.base_for_others(str(visitor.connection.base_url).rstrip("/")) + path
    code = segno.make(url, error="l").svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    command = own_command() if visitor.settings.only_this_computer else None
    context = {
        "url": url,
        "code": Markup(code),
        "kind": kind,
        "replaced": replaced,
        "command": command,
        "port": visitor.settings.port,
    }
    return {"html": render("table/link.html", visitor.words, **context)}
