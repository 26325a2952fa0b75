"""Where games played in the terminal are kept."""

import contextlib
import secrets
import time
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.files import make_folder, read_limited, reporting_write_errors, written_whole
from spieltisch.core.home import home
from spieltisch.core.record import SIZE_LIMIT, Record

LOCK_SECONDS = 3


def unfinished_folder() -> Path:
    return home() / "unfinished"


def unfinished() -> list[tuple[Path, Record]]:
    """Newest first."""
    found = []
    for path in sorted(unfinished_folder().glob("*.json"), reverse=True):
        with contextlib.suppress(InputError):
            found.append((path, Record.read(path)))
    return found


class SaveFile:
    """A game's file, which is replaced or removed only while it holds what this terminal last saw in it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Two during a write, since Ctrl-C may come before or after it takes effect.
        self.seen: list[bytes] = []

    def read(self) -> Record:
        self.seen = [read_limited(self.path, SIZE_LIMIT)]
        return Record.from_json(self.seen[0])

    @classmethod
    def at_home(cls, record: Record, over: bool) -> "SaveFile":
        folder = home() / "records" if over else unfinished_folder()
        make_folder(folder)
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{record.game.id}-{secrets.token_hex(2)}.json"
        file = cls(folder / name)
        file.write(record)
        return file

    @property
    def in_unfinished_folder(self) -> bool:
        return self.path.resolve().parent == unfinished_folder().resolve()

    def write(self, record: Record, replace: bool = False) -> None:
        new = record.to_json().encode("utf-8", "backslashreplace")
        with _one_terminal_at_a_time():
            old = b"" if replace else self._content()
            if old and old not in self.seen:
                raise InputError(
                    Phrase("{path} has been changed elsewhere, and stays as it is.", path=self.path)
                )
            self.seen = [old, new]
            with written_whole(self.path) as file:
                file.write(new)
            self.seen = [new]

    def remove(self) -> None:
        with contextlib.suppress(InputError, OSError), _one_terminal_at_a_time():
            if self._content() in self.seen:
                self.path.unlink()

    def _content(self) -> bytes:
        with reporting_write_errors(self.path):
            return read_limited(self.path, SIZE_LIMIT) if self.path.is_file() else b""


@contextlib.contextmanager
def _one_terminal_at_a_time() -> Iterator[None]:
    """A data folder that cannot be written, or a suspended terminal, must not keep a game from its file."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            stack.enter_context(FileLock(home() / "saving.lock", timeout=LOCK_SECONDS))
        yield


def rescue(path: Path) -> Path | None:
    """Keep an unfinished game that is about to be overwritten."""
    try:
        record = Record.read(path) if path.is_file() else None
        if record is None or record.outcome(record.replay()):
            return None
    except InputError:
        return None
    return SaveFile.at_home(record, over=False).path
