"""Numbers as programs pass them."""

from typing import Any


def plain(value: Any) -> Any:
    """Python's own number for one of NumPy's, which has another type and another `repr`."""
    if getattr(value, "shape", None) == ():
        return value.item()
    return int(value) if isinstance(value, int) and not isinstance(value, bool) else value


def plain_int(value: Any) -> Any:
    """The same where True means 1, as in a seed."""
    value = plain(value)
    return int(value) if isinstance(value, bool) else value
