"""Errors for bad input. Their messages are English, and front ends can translate them."""

import difflib
import errno
import traceback
from collections.abc import Iterable
from pathlib import Path


class Phrase:
    """A sentence of the catalogues, with the values for its fields. A value may be another phrase."""

    def __init__(self, text: str, /, **values: object) -> None:
        self.text = text
        self.values = values
        self.package: str | None = None

    def of(self, package: str) -> "Phrase":
        """The same phrase, marked as standing in that package's catalogues."""
        marked = Phrase(self.text, **self.values)
        marked.package = package
        return marked

    def __str__(self) -> str:
        return self.text.format(**self.values)


class InputError(ValueError):
    """A game, option, bot, step or record that cannot be used."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase


class InvalidStepError(InputError):
    """Text that is no step in the game's notation."""


class IllegalStepError(InputError):
    """A step that the rules forbid at this moment."""


def quoted(value: object) -> str:
    """Someone's input, made short and printable for a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def with_nearest(reason: Phrase, typed: object, known: Iterable[str]) -> Phrase:
    """Adds the known name that is most like the typed one, or that it begins with, as "king" does with k."""
    text, names = str(typed).lower()[:60], list(known)
    near = difflib.get_close_matches(text, names, 1) or [
        name for name in names if text.isalpha() and (text.startswith(name) or name.startswith(text))
    ]
    return Phrase("{reason} Did you mean {name}?", reason=reason, name=quoted(near[0])) if near else reason


def describe_error(error: BaseException) -> str:
    """An exception on one line, with the place where it was raised."""
    text = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":.")[:300]
    frames = traceback.extract_tb(error.__traceback__)
    if not frames or frames[-1].filename.startswith("<") or isinstance(error, ImportError | SyntaxError):
        return text
    return f"{text} ({Path(frames[-1].filename).name}:{frames[-1].lineno})"


def trace_of(error: BaseException) -> str:
    """The traceback of the exception that an `InputError` explains. From another process it is a note."""
    cause: BaseException | None = error
    while isinstance(cause, InputError):
        if notes := getattr(cause, "__notes__", None):
            return "".join(notes)
        cause = cause.__cause__
    return "".join(traceback.format_exception(cause)) if isinstance(cause, Exception | SystemExit) else ""


OS_CAUSES = {
    errno.ENOENT: Phrase("no such file or folder"),
    errno.EACCES: Phrase("permission denied"),
    errno.EPERM: Phrase("permission denied"),
    errno.EISDIR: Phrase("it is a folder"),
    errno.ENOTDIR: Phrase("a file is where a folder should be"),
    errno.EEXIST: Phrase("a file is where a folder should be"),
    errno.ENOSPC: Phrase("the disk is full"),
    errno.EDQUOT: Phrase("the disk is full"),
    errno.EFBIG: Phrase("the file would be too large"),
    errno.EROFS: Phrase("the disk is read-only"),
    errno.ENAMETOOLONG: Phrase("the name is too long"),
    errno.EILSEQ: Phrase("the name has characters that this system does not take"),
    errno.ELOOP: Phrase("its links go round in a circle"),
    errno.EMFILE: Phrase("too many files are open"),
    errno.EIO: Phrase("the device does not answer"),
    errno.EPIPE: Phrase("the program that was reading it has ended"),
    errno.EADDRINUSE: Phrase("the address is already in use"),
    errno.EADDRNOTAVAIL: Phrase("this computer has no such address"),
}


def os_cause(error: OSError) -> Phrase:
    """For the field {cause}. The system's own text is English whatever the player's language."""
    number = error.errno or 0
    return OS_CAUSES.get(number) or Phrase("system error {code}", code=errno.errorcode.get(number, number))
