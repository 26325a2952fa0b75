"""A fault in a game's code, and the author's own line for it."""

import inspect
import linecache
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from traceback import FrameSummary
from types import ModuleType
from typing import NamedTuple

from spieltisch.core.errors import Phrase

PRODUCT = Path(__file__).parents[1]
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))


class Place(NamedTuple):
    file: str
    line: int
    code: str


@dataclass(frozen=True)
class Fault:
    # As the author knows it, such as "Table.apply".
    method: str
    # What is wrong, and how to mend it.
    problem: Phrase
    place: Place | None = None
    # A sentence on whose view it was.
    viewer: Phrase | None = None
    options: str = ""
    steps: tuple[str, ...] = ()
    # These steps as a record's JSON.
    record: str = ""
    # The exception, if there was one.
    symptom: str = ""


class FaultError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(f"{fault.method}: {fault.problem}")
        self.fault = fault


def method_name(owner: object, name: str) -> str:
    """The owner is an object, a class, a module, or a text that says it all."""
    if isinstance(owner, str):
        return owner
    return f"{(owner if isinstance(owner, type | ModuleType) else type(owner)).__name__}.{name}"


def place_at(file: str, line: int) -> Place:
    return Place(file, line, linecache.getline(file, line).strip())


def definition_of(owner: object, name: str) -> Place | None:
    code = getattr(inspect.getattr_static(owner, name, None), "__code__", None)
    return place_at(code.co_filename, code.co_firstlineno) if code and _is_foreign(code.co_filename) else None


def own_line(frames: Sequence[FrameSummary], package: str) -> Place | None:
    """The innermost line in the game's package, or else in any code but ours and Python's."""
    foreign = [frame for frame in frames if _is_foreign(frame.filename)]
    own = [frame for frame in foreign if package in Path(frame.filename).with_suffix("").parts] or foreign
    return place_at(own[-1].filename, own[-1].lineno or 0) if own else None


def _is_foreign(file: str) -> bool:
    path = Path(file)
    if path.is_relative_to(PRODUCT):
        return path.is_relative_to(PRODUCT / "games")
    return path.is_absolute() and ("site-packages" in path.parts or not path.is_relative_to(STANDARD_LIBRARY))
