"""Reading files as people save it, and writing files whole or not at all."""

import contextlib
import itertools
import json
import math
import os
import secrets
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from spieltisch.core.errors import InputError, Phrase, os_cause

MEGABYTE = 1024 * 1024
# By the beginning of the parser's message.
JSON_CAUSES = {
    "Expecting ','": Phrase("a comma or a closing bracket is missing"),
    "Expecting ':'": Phrase("a colon is missing"),
    "Expecting property name": Phrase("a name in double quotation marks must come here"),
    "Expecting value": Phrase("a value must come here"),
    "Invalid control": Phrase("a closing quotation mark is missing"),
    "Extra data": Phrase("more follows after the end"),
}


class FileTakenError(InputError):
    """A file would be replaced, and nobody asked for that."""


def read_limited(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(Phrase("Cannot read {path}: {cause}.", path=path, cause=os_cause(error))) from error
    if len(data) > limit:
        raise InputError(Phrase("{path} is larger than {size} MB.", path=path, size=limit // MEGABYTE))
    return data


def decoded(data: bytes) -> str:
    """The UTF that the first bytes show, or else Windows-1252. Judging the text's looks would garble some."""
    encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252"]
    match = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if match is None:
        raise InputError(Phrase("The file is not text in UTF-8, UTF-16 or Windows-1252."))
    return str(match)


def _json_cause(error: json.JSONDecodeError) -> Phrase:
    if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
        return Phrase("the file breaks off before its end")
    known = (cause for start, cause in JSON_CAUSES.items() if error.msg.startswith(start))
    return next(known, Phrase("this does not belong here"))


def parsed_json(source: str | bytes) -> object:
    text = (source if isinstance(source, str) else decoded(source)).lstrip("\ufeff")
    if not text.strip():
        raise InputError(Phrase("The file is empty."))
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            Phrase(
                "This is not valid JSON, at line {line}, column {column}: {cause}.",
                line=error.lineno,
                column=error.colno,
                cause=_json_cause(error),
            )
        ) from error
    except RecursionError:
        raise InputError(Phrase("The JSON is nested too deeply.")) from None
    except ValueError as error:
        raise InputError(Phrase("The JSON holds a number with too many digits.")) from error


@contextlib.contextmanager
def reporting_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(Phrase("Cannot write {path}: {cause}.", path=path, cause=os_cause(error))) from error


def check_writable(path: Path, *, replace: bool) -> None:
    """Raises now what writing would raise after the work."""
    with reporting_write_errors(path):
        _check_target(path, replace)
        tempfile.TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()


def _check_target(path: Path, replace: bool) -> None:
    """An empty file, as mktemp leaves it, has nothing to lose."""
    if path.exists() and not path.is_file():
        raise InputError(Phrase("Cannot write {path}: it is not a regular file.", path=path))
    if not replace and path.exists() and path.stat().st_size:
        raise FileTakenError(Phrase("{path} exists already. --replace overwrites it.", path=path))


def free_path(path: Path, *companions: str) -> Path:
    """The first of NAME, NAME-2, NAME-3 and so on that is free, also with the companions' endings."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(
        candidate
        for candidate in itertools.chain([path], numbered)
        if not any(map(os.path.lexists, [candidate, *map(candidate.with_suffix, companions)]))
    )


@contextlib.contextmanager
def written_whole(path: Path, mode: int = 0o666, *, replace: bool = True) -> Iterator[BinaryIO]:
    """Whatever fails, the file keeps its old content or has all of the new.

    Without `replace`, a file that is there raises `FileTakenError`, even if it came during the writing.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(6)}.tmp"
    with reporting_write_errors(path):
        _check_target(path, replace)
        try:
            draft.touch(mode, exist_ok=False)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if replace or not _linked(draft, target):
                _check_target(path, replace)
                draft.replace(target)
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()


def _linked(draft: Path, target: Path) -> bool:
    """Unlike a rename, a link never replaces. It fails if the name is taken, and on FAT."""
    try:
        os.link(draft, target)
    except OSError:
        return False
    return True


def write_whole(path: Path, text: str, *, replace: bool = True) -> None:
    with written_whole(path, replace=replace) as file:
        file.write(text.encode("utf-8", "backslashreplace"))


def make_folder(folder: Path) -> None:
    with reporting_write_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
