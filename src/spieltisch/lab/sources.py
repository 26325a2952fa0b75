"""The code and the data files that games were played with, so that a result never mixes two versions."""

import contextlib
import hashlib
import os
import site
import sys
import sysconfig
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

MOST_FILES = 10_000
LIBRARIES = tuple(
    f"{folder}{os.sep}"
    for folder in (
        sysconfig.get_path("stdlib"),
        Path(sys.base_prefix, "DLLs"),
        *site.getsitepackages(),
        site.getusersitepackages(),
        "/dev",
        "/proc",
        "/sys",
    )
)


class Source(NamedTuple):
    path: str
    digest: str | None
    is_module: bool


# By a module's name, or by the path under which a data file was opened.
Sources = dict[str, Source]


def digest_of(path: str) -> str | None:
    with contextlib.suppress(OSError, ValueError):
        if path.endswith(".py"):
            return hashlib.sha256(Path(path).read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    return None


class SourceTracker:
    """Each file counts as it was when this process first used it, since that is the version it holds."""

    def __init__(self) -> None:
        self._opened: set[str] = set()
        self._watchers = 0
        self._looked_at: object = None
        self._sources: Sources = {}
        sys.addaudithook(self._note)

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """Files that are read meanwhile, such as a bot's weights, count too."""
        self._watchers += 1
        try:
            yield
        finally:
            self._watchers -= 1

    def _note(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and self._watchers and len(self._opened) < MOST_FILES:
            path, _, flags = arguments
            if not isinstance(path, int) and not flags & (os.O_WRONLY | os.O_RDWR):
                self._opened.add(os.fsdecode(path))

    def sources(self, packages: Collection[str]) -> Sources:
        """All of these packages that is in use, and whatever else is no installed library."""
        if self._looked_at != (now := (len(sys.modules), len(self._opened), packages)):
            self._sources = self._sources | {
                name: Source(path, digest_of(path), is_module)
                for name, path, is_module in self._in_use(packages)
                if name not in self._sources
            }
            self._looked_at = now
        return self._sources

    def _in_use(self, packages: Collection[str]) -> Iterator[tuple[str, str, bool]]:
        folders = tuple(path for name in packages for path in getattr(sys.modules.get(name), "__path__", ()))

        def counts(path: str) -> bool:
            return path.startswith(folders) or not path.startswith(LIBRARIES)

        for name, module in sys.modules.copy().items():
            path = getattr(module, "__dict__", {}).get("__file__")
            if isinstance(path, str) and not name.startswith("__") and (name in packages or counts(path)):
                # A compiled module counts as its source, which is the same on every machine.
                source = Path(path).with_name(Path(path).name.partition(".")[0] + ".py")
                if source.exists() or "__mypyc" not in name:
                    yield name, str(source) if source.exists() else path, True
        for path in self._opened.copy():
            if counts(str(Path(path).absolute())) and not path.endswith((".py", ".pyc")):
                yield path, path, False


tracker = cache(SourceTracker)


def changed_since(then: Sources, now: Sources) -> str | None:
    """The path of a file that differs. One that only a worker on another machine has is left to `clash`."""
    for name, source in then.items():
        current = now.get(name) or source._replace(digest=digest_of(source.path))
        if current.digest not in (source.digest, None):
            return current.path
    return None


def clash(ours: Sources, theirs: Sources) -> str | None:
    """The name of a module of which the two hold different versions."""
    for name, source in theirs.items():
        if source.is_module and ours.get(name, source).digest != source.digest:
            return name
    return None
