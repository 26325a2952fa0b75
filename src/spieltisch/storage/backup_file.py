"""The backup file: a heading, a line of JSON for each player, table, upload and club, and a checksum."""

import gzip
import hashlib
import json
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, BinaryIO

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from spieltisch.core.errors import InputError, Phrase, os_cause
from spieltisch.core.files import MEGABYTE
from spieltisch.tables.timing import LIVE

# The first has no players.
FIRST_FORMAT, FORMAT = 1, 2
HEADING = "spieltisch-backup"
ENDING = b'{"sha256"'
GZIP = b"\x1f\x8b"
LINE_LIMIT = 256 * MEGABYTE

Id = Annotated[str, Field(pattern="^[0-9a-f]{1,32}$")]


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    id: Id


class PlayerEntry(_Model):
    name: str
    settings: dict[str, str]
    code: str
    created_at: float
    # Id, digest, sealed code, label, and when it came first and last.
    devices: list[tuple[Id, str, str, str, float, float]]
    # The rows of those devices that take notifications.
    subscriptions: list[tuple[Id, str, str, str, str, str, float]] = []


class PushKeyEntry(_Model):
    private_key: str


class ClubEntry(_Model):
    name: str
    salt: str
    links: list[str]
    rounds: int
    round_form: dict[str, str]
    created_at: float
    # Id, player, state, whether they organise it, and when they joined and last sat down.
    members: list[tuple[Id, Id | None, str, bool, float, float]]
    # Table, round, status, time and summary.
    games: list[tuple[Id, int | None, str, float, dict[str, Any]]]


class _Reviewable(_Model):
    changed_at: float
    # By name.
    reviews: dict[str, str] = {}


class TableEntry(_Reviewable):
    """The columns as they are stored. Steps are not replayed, so a game need not be installed to be kept."""

    format: int
    game: str
    options: Any
    revision: int
    status: str
    seats: Any
    pace: str
    decided: int
    waiting_since: float
    ended: Any
    rematch: str | None
    hints: bool = False
    timing: str = LIVE
    days: int | None = None
    practice: bool = False
    club: Id | None = None
    skipped: int = 0
    cut: int = 0
    # Digest, seat, and the devices that passed it on.
    keys: list[tuple[str, int, str] | tuple[str, int]]
    # Its rows of the players' index: player, hidden, urgency, time, summary, rated game, mu and sigma.
    players: list[tuple[Id, bool, int, float, Any, str | None, float | None, float | None]] = []
    # After, kind, seat and text.
    notes: list[tuple[int, str, int | None, str]]
    steps: list[str]

    @property
    def version(self) -> int:
        return self.skipped + len(self.steps) + (self.ended is not None)


class UploadEntry(_Reviewable):
    record: str


BackupEntry = TableEntry | UploadEntry | PlayerEntry | PushKeyEntry | ClubEntry
BACKUP_ENTRY: TypeAdapter[BackupEntry] = TypeAdapter(BackupEntry)


def lines(entries: Iterable[BackupEntry], file_format: int) -> Iterator[bytes]:
    """Only the fields that were given are written, so an old database's backup suits the old version."""
    checksum = hashlib.sha256()
    yield json.dumps({HEADING: file_format}).encode() + b"\n"
    for entry in entries:
        line = entry.model_dump_json(exclude_unset=True).encode()
        checksum.update(line)
        yield line + b"\n"
    yield json.dumps({"sha256": checksum.hexdigest()}).encode() + b"\n"


def entries(path: Path) -> Iterator[BackupEntry]:
    """Only the last step of the iteration can tell that the file is whole."""
    try:
        if path.exists() and not path.is_file():
            raise _refusal(Phrase("{path} is not a regular file.", path=path))
        with path.open("rb") as file:
            packed = file.peek(len(GZIP)).startswith(GZIP)
            yield from _entries(gzip.GzipFile(fileobj=file) if packed else file, path)
    except EOFError:
        raise _truncated(path) from None
    except (gzip.BadGzipFile, zlib.error):
        raise _altered(path) from None
    except OSError as error:
        raise InputError(Phrase("Cannot read {path}: {cause}.", path=path, cause=os_cause(error))) from error


def _entries(file: BinaryIO | gzip.GzipFile, path: Path) -> Iterator[BackupEntry]:
    _check_heading(file.readline(100).removeprefix(BOM_UTF8), path)
    checksum, number = hashlib.sha256(), 1
    while whole := file.readline(LINE_LIMIT):
        line, number = whole.strip(), number + 1
        if line.startswith(ENDING):
            if checksum.hexdigest().encode() not in line or file.read(MEGABYTE).strip():
                raise _altered(path)
            return
        if line:
            checksum.update(line)
            try:
                yield BACKUP_ENTRY.validate_json(line)
            except ValidationError:
                if not whole.endswith(b"\n"):
                    break
                raise _refusal(Phrase("{path} is damaged at line {line}.", path=path, line=number)) from None
    raise _truncated(path)


def _check_heading(line: bytes, path: Path) -> None:
    if line.startswith(b"SQLite format"):
        raise _refusal(
            Phrase(
                "{path} is a database, not a backup. Make one of it: spieltisch backup --database sqlite:///{path}",
                path=path,
            )
        )
    try:
        found = json.loads(line.decode())[HEADING]
    except (ValueError, LookupError, TypeError):
        found = None
    if isinstance(found, int) and found > FORMAT:
        raise _refusal(Phrase("{path} is a backup that needs a newer Spieltisch.", path=path))
    if found not in (FIRST_FORMAT, FORMAT):
        raise _refusal(Phrase("{path} is not a backup as spieltisch backup writes it.", path=path))


def _truncated(path: Path) -> InputError:
    return _refusal(Phrase("{path} breaks off before its end. Copy it again.", path=path))


def _altered(path: Path) -> InputError:
    return _refusal(Phrase("{path} has changed since it was written: its checksum is wrong.", path=path))


def _refusal(phrase: Phrase) -> InputError:
    return InputError(phrase)
