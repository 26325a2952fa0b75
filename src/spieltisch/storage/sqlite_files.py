"""The files of an SQLite database, as far as they are handled without a connection that writes."""

import contextlib
import glob
import logging
import sqlite3
import time
from pathlib import Path

from spieltisch.core.files import free_path
from spieltisch.storage.backup import OWNER_ONLY

log = logging.getLogger(__name__)

Identity = tuple[int, int] | None


def identity(path: Path) -> Identity:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def wal_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def index_of(path: Path) -> Path:
    return Path(f"{path}-shm")


def dated(path: Path, label: str) -> Path:
    """A free name beside the database."""
    return free_path(path.with_stem(f"{path.stem}-{label}-{time.strftime('%Y%m%d-%H%M%S')}"))


def table_names(path: Path) -> set[str] | None:
    """None if they cannot be read. An ordinary connection would change the files when it closes."""
    if not size(path):
        return set()
    uri = f"{path.as_uri()}?{'mode=ro' if size(wal_of(path)) else 'immutable=1'}"
    with contextlib.suppress(sqlite3.Error), contextlib.closing(sqlite3.connect(uri, uri=True)) as connection:
        return {name for (name,) in connection.execute("SELECT tbl_name FROM sqlite_master")}
    return None


def make_private(path: Path) -> None:
    """With its side files and rescued copies. SQLite gives new side files the database's permissions."""
    rescued = path.parent.glob(f"{glob.escape(path.stem)}-rescued-*")
    for file in (path, wal_of(path), index_of(path), *rescued):
        with contextlib.suppress(OSError):
            if file.is_file() and (mode := file.stat().st_mode) & 0o077:
                file.chmod(mode & 0o700)


def copy(source: sqlite3.Connection, target: Path) -> None:
    target.touch(OWNER_ONLY, exist_ok=False)
    try:
        with contextlib.closing(sqlite3.connect(target)) as connection:
            connection.execute("PRAGMA fullfsync=ON")
            source.backup(connection)
    except BaseException:
        target.unlink()
        raise


def set_wal_aside(path: Path) -> None:
    """It may hold the latest games of a file that was moved. SQLite would delete it, or misapply it."""
    make_private(path)
    kept = dated(wal_of(path), "orphaned")
    wal_of(path).rename(kept)
    log.warning(
        "%s was left without its database, and is now %s. It may hold that database's latest moves. "
        "To get them back, put it beside that file, under the file's name with -wal at the end.",
        wal_of(path),
        kept,
    )
