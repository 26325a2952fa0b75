"""Chooses between the compiled engine and its source, so that a stale build never hides an edit.

setup.py runs this file too, so it imports nothing from the package.
"""

import hashlib
import json
import os
import sys
from collections.abc import Sequence
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

INTERPRETED = "SPIELTISCH_INTERPRETED"
STAMP = f"_engine{EXTENSION_SUFFIXES[0]}.stamp"


def stamp(package: Path, sources: Sequence[str]) -> str:
    """What a build was made from: a digest of each source file."""
    return json.dumps({name: hashlib.sha256((package / name).read_bytes()).hexdigest() for name in sources})


def why_interpreted(package: Path) -> str | None:
    """None if the compiled engine can be used."""
    if os.environ.get(INTERPRETED):
        return f"{INTERPRETED} is set"
    if not (package / STAMP).exists():
        return "it is not built yet, which takes a C compiler, Python's headers and a few minutes"
    try:
        built = (package / STAMP).read_text("utf-8")
        if stamp(package, list(json.loads(built))) == built:
            return None
    except (OSError, ValueError):
        pass
    return "its source has changed since the last build"


def is_compiled_by_now() -> bool:
    """Whether a process started now gets the compiled engine. It may be built while this one runs."""
    return why_interpreted(Path(__file__).parent) is None


class SourceFinder:
    """Finds the package's .py files ahead of any extension module beside them."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith("spieltisch.") or not path:
            return None
        source = Path(path[0], name.rpartition(".")[2] + ".py")
        return spec_from_file_location(name, source) if source.exists() else None


WHY_INTERPRETED = why_interpreted(Path(__file__).parent)
if WHY_INTERPRETED and __name__ == "spieltisch._build":
    sys.meta_path.insert(0, SourceFinder)
