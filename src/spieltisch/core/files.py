"""Reading JSON as people save it, and writing files whole or not at all."""

import contextlib
import json
import os
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from spieltisch.core.errors import InputError, Phrase

MEGABYTE = 1024 * 1024


def read_limited(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(Phrase("Cannot read {path}: {cause}.", path=path, cause=error.strerror)) from error
    if len(data) > limit:
        raise InputError(Phrase("{path} is larger than {size} MB.", path=path, size=limit // MEGABYTE))
    return data


def decoded(data: bytes) -> str:
    """The UTF that the first bytes show, or else Windows-1252. Judging more text would garble some names."""
    encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252"]
    match = from_bytes(data, steps=1, chunk_size=4, cp_isolation=encodings, preemptive_behaviour=False).best()
    if match is None:
        raise InputError(Phrase("This is not valid JSON: it is not text in UTF-8, UTF-16 or Windows-1252."))
    return str(match)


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
                cause=error.msg.removesuffix(" at"),
            )
        ) from error
    except RecursionError:
        raise InputError(Phrase("The JSON is nested too deeply.")) from None
    except ValueError as error:
        raise InputError(Phrase("The JSON holds a number with too many digits.")) from error


@contextlib.contextmanager
def written_whole(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Whatever fails, the file keeps its old content or has all of the new."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(6)}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise InputError(Phrase("Cannot write {path}: it is not a regular file.", path=path))
        draft.touch(mode, exist_ok=False)
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
    except OSError as error:
        raise InputError(Phrase("Cannot write {path}: {cause}.", path=path, cause=error.strerror)) from error


def write_whole(path: Path, text: str) -> None:
    with written_whole(path) as file:
        file.write(text.encode("utf-8", "backslashreplace"))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            Phrase("Cannot write {path}: {cause}.", path=folder, cause=error.strerror)
        ) from error
