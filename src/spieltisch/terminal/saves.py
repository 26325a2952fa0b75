"""Where games played in the terminal are kept."""

import contextlib
import secrets
import time
from pathlib import Path

from spieltisch.core.errors import InputError
from spieltisch.core.files import make_folder
from spieltisch.core.home import home
from spieltisch.core.record import Record


def unfinished_folder() -> Path:
    return home() / "unfinished"


def unfinished() -> list[tuple[Path, Record]]:
    """Newest first."""
    found = []
    for path in sorted(unfinished_folder().glob("*.json"), reverse=True):
        with contextlib.suppress(InputError):
            found.append((path, Record.read(path)))
    return found


def save_at_home(record: Record, over: bool) -> Path:
    folder = home() / "records" if over else unfinished_folder()
    make_folder(folder)
    path = folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{record.game.id}-{secrets.token_hex(2)}.json"
    record.save(path)
    return path


def rescue(path: Path) -> Path | None:
    """Keep an unfinished game that is about to be overwritten."""
    try:
        record = Record.read(path) if path.is_file() else None
        if record is None or record.outcome(record.replay()):
            return None
    except InputError:
        return None
    return save_at_home(record, over=False)
