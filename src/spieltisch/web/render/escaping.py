# mypyc: compiled
"""What compiled templates do with each value, some hundred times a board."""

from collections.abc import Iterable
from typing import Any, Final

import markupsafe

MARKUP: Final[Any] = markupsafe.Markup
_NEW: Final[Any] = str.__new__


def escape(value: Any) -> str:
    """The result is only ever joined with others, so it need not be `Markup`, which is slow to make."""
    kind = type(value)
    if kind is str:
        text: str = value
        if "&" in text or "<" in text or ">" in text or '"' in text:
            text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&#34;")
        return text.replace("'", "&#39;")
    if kind is MARKUP:
        return value  # type: ignore[no-any-return]
    return str(value) if kind is int or kind is float else markupsafe.escape(value)


def markup(parts: list[str]) -> Any:
    return _NEW(MARKUP, "".join(parts))


def concat(values: Iterable[Any]) -> Any:
    """Jinja's `~`."""
    parts = [value if isinstance(value, str) else str(value) for value in values]
    if any(hasattr(part, "__html__") for part in parts):
        return markup([escape(part) for part in parts])
    return "".join(parts)
