"""Looks into an author's objects, to find and name a field that a copy shares or forgets."""

from collections import deque
from itertools import islice
from types import MemberDescriptorType
from typing import Any

from spieltisch.core.position import Knowledge, Position

Fields = dict[Any, Any]
DEPTH, BREADTH = 5, 200


def fields(thing: object, depth: int = DEPTH) -> Fields:
    """A frozen picture of its plain values and containers. Other objects may be caches, and are left out."""
    found: Fields = {}
    for kind in reversed(type(thing).__mro__):
        for name, value in vars(kind).items():
            if isinstance(value, list | set | dict | MemberDescriptorType) and not name.startswith("__"):
                found[name] = getattr(thing, name, None)
    found |= getattr(thing, "__dict__", {})
    return {name: _frozen(value, depth) for name, value in found.items() if name != "log"}


def _frozen(value: object, depth: int) -> object:
    if isinstance(value, int | str):
        return value
    if not depth:
        return None
    if isinstance(value, list | tuple | deque | bytearray):
        return tuple([_frozen(entry, depth - 1) for entry in islice(value, BREADTH)])
    if isinstance(value, set | frozenset):
        return frozenset(value)
    if isinstance(value, dict):
        return {key: _frozen(entry, depth - 1) for key, entry in islice(value.items(), BREADTH)}
    return fields(value, depth - 1) if isinstance(value, Position | Knowledge) else None


def changed(before: Fields, after: Fields) -> str | None:
    """The first field that differs. A dict that only grew may be a cache, and does not count."""
    for name, old in before.items():
        new = after.get(name, old)
        if isinstance(old, dict) and isinstance(new, dict):
            if inner := changed(old, new):
                return f"{name}.{inner}" if inner.isidentifier() else str(name)
        elif old != new:
            return str(name)
    return None
