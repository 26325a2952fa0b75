"""Standard output and error that fail without a traceback."""

import contextlib
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from spieltisch.core.errors import Phrase, os_cause


class OutputError(BaseException):
    """It ends the command as `SystemExit` does, so that no handler of errors lets it go on unheard."""

    def __init__(self, error: OSError) -> None:
        super().__init__(error)
        self.phrase = Phrase("Cannot write the output: {cause}.", cause=os_cause(error))


class Output(io.TextIOWrapper):
    """After a failure it writes nowhere, so that the command can still save its work and end."""

    def __init__(self, stream: io.TextIOWrapper, essential: bool) -> None:
        super().__init__(
            stream.buffer,
            stream.encoding,
            "replace",
            line_buffering=stream.line_buffering,
            write_through=stream.write_through,
        )
        self.essential = essential

    def write(self, text: str) -> int:
        with self._guarded():
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with self._guarded():
            super().flush()

    def close(self) -> None:
        """The buffer belongs to the interpreter's own stream."""
        self.flush()

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self.fileno())
            if self.essential:
                raise OutputError(error) from error


def _guard(stream: TextIO | None, essential: bool) -> TextIO:
    if stream is None:
        return io.StringIO()
    return Output(stream, essential) if isinstance(stream, io.TextIOWrapper) else stream


def guard_streams() -> None:
    """A console that cannot show a letter gets a question mark, and bytes that are no text are no crash."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    sys.stdout, sys.stderr = _guard(sys.stdout, essential=True), _guard(sys.stderr, essential=False)
