"""Uncontracted braille by liblouis, and lines measured in its cells."""

import re
import shutil
import subprocess
from collections.abc import Iterable
from itertools import takewhile

from spieltisch.core.errors import InputError, Phrase

TABLES = {"en": "en-ueb-g1.ctb", "de": "de-g0-detailed.utb", "fr": "fr-bfu-comp6.utb"}
BLANK = "\u2800"
DISPLAY_WIDTH = 40
# lou_translate cuts a line at 2048 bytes or cells, and one character can take ten cells.
LONGEST_PIECE = 200
# Blanks pass through lou_translate as they are, and control characters end or cut its lines.
UNSEEN = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# French sets some punctuation off by a blank, yet keeps it on the line of its word.
WORD_END = re.compile(r"[^ «](?= +[^ :;!?»])|[^ ](?= *$)")

# The most cells that a character takes in any of the tables. All others may be spelt as their code point.
MOST_CELLS = {
    character: most
    for most, characters in {
        1: " abcdefghijklmnopqrstuvwxyz",
        2: "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789,.:;!?'-)“”’–«»",
        3: '"#$%&(*+/=[\\]^_`{|}€‘—£§°·×−ßàâäçèéêëîïôöùûüÿ',
        4: "<>~…œæÀÂÄÇÈÉÊËÎÏÔÖÙÛÜ",
        5: "@",
        6: "ŒÆ",
    }.items()
    for character in characters
}
SPELT_OUT = 10
# Where a sign may have to say that a number or a run of capitals is over.
CHANGES = re.compile(r"(?<=[0-9])[^ 0-9]|(?<=[0-9][.,])[^ 0-9]|(?<=[A-ZÀ-ÞŒ])['./-]|\.(?=[a-z])")
CAPITALS_END = re.compile(r"(?<=[A-ZÀ-ÞŒ]{2})[a-zß-ÿœ]")
CAPITAL_WORD = re.compile(r"[A-ZÀ-ÞŒ][^a-zA-ZÀ-ÞŒ ]* ")
# liblouis 3.24 never finishes some German lines with this sign, and players can write what they like.
SNARE = "@"


class LiblouisError(InputError):
    """liblouis is missing, or cannot translate."""


def translated(texts: Iterable[str], language: str) -> list[str]:
    """Each text in Unicode braille. All share one run of lou_translate, which answers only at its end."""
    cut = [_pieces(UNSEEN.sub(" ", text)) for text in texts]
    answers = iter(_run([piece for pieces in cut for piece in pieces], TABLES[language]))
    return ["".join(next(answers) for _ in pieces) for pieces in cut]


def cells(texts: Iterable[str], language: str) -> list[int]:
    """How many cells each text takes. Without liblouis, no fewer than it would."""
    texts = list(texts)
    safe = [text for text in texts if SNARE not in text]
    try:
        counts = [len(line) for line in translated(safe, language)]
    except LiblouisError:
        safe, counts = [], []
    known = dict(zip(safe, counts, strict=True))
    return [known[text] if text in known else estimate(text) for text in texts]


def estimate(text: str) -> int:
    """At least as many cells as the text takes in any of the languages."""
    text = UNSEEN.sub(" ", text)
    signs = len(CHANGES.findall(text)) + len(CAPITAL_WORD.findall(text)) + 2 * len(CAPITALS_END.findall(text))
    return signs + sum(MOST_CELLS.get(character, SPELT_OUT) for character in text)


def wrapped(text: str, language: str, width: int = DISPLAY_WIDTH) -> list[str]:
    """The text's lines, broken between words where it can be, so that none takes more than `width` cells."""
    return [part for line in text.split("\n") for part in _broken(line, language, width)]


def _broken(line: str, language: str, width: int) -> list[str]:
    if estimate(line) <= width:
        return [line]
    # A word's cells depend on its neighbours, so every run of words that might be a line is measured.
    words = [word.span() for word in re.finditer(r"[^ ]+", line)]
    starts = [0, *(start for start, _ in words)]
    runs = {line[start:end] for start in starts for end in _ends(line, start, width)}
    known = dict(zip(runs, cells(runs, language), strict=True))
    parts = []
    while line.strip(" "):
        runs_here = [line[:end] for end in _ends(line, 0, width)]
        if any(run not in known for run in runs_here):
            known.update(zip(runs_here, cells(runs_here, language), strict=True))
        fitting = [run for run in runs_here if known[run] <= width]
        part = fitting[-1] if fitting else _beginning(line, language, width)
        parts.append(part)
        line = line[len(part) :].lstrip(" ")
    return parts or [""]


def _ends(line: str, start: int, width: int) -> list[int]:
    """Where words end within `width` characters."""
    ends = (end.end() for end in WORD_END.finditer(line, start))
    return [*takewhile(lambda end: end <= start + width, ends)]


def _beginning(line: str, language: str, width: int) -> str:
    """As much of an overlong word as fits, and at least one character."""
    beginnings = [line[:end] for end in range(1, min(width, len(line)) + 1)]
    counts = cells(beginnings, language)
    return max((part for part, n in zip(beginnings, counts, strict=True) if n <= width), default=line[0])


def _pieces(text: str) -> list[str]:
    """Cut after a blank where there is one."""
    return re.findall(rf".{{1,{LONGEST_PIECE}}}$|.{{1,{LONGEST_PIECE - 1}}} |.{{{LONGEST_PIECE}}}", text)


def _run(lines: list[str], table: str) -> list[str]:
    program = shutil.which("lou_translate")
    if program is None:
        raise LiblouisError(
            Phrase(
                "Braille needs the program lou_translate from liblouis. On Debian or Ubuntu, run"
                " sudo apt install liblouis-bin; on macOS, brew install liblouis;"
                " for Windows, see liblouis.io."
            )
        )
    if not lines:
        return []
    # It reads a backslash as the start of an escape.
    source = "".join(line.replace("\\", "\\\\") + "\n" for line in lines)
    command = [program, "--forward", f"unicode.dis,{table}"]
    try:
        done = subprocess.run(command, input=source.encode(), capture_output=True, timeout=10, check=False)
        answers, complaint = done.stdout.decode(errors="replace").splitlines(), done.stderr
    except (OSError, subprocess.TimeoutExpired) as error:
        answers, complaint = [], str(error).encode()
    # Its exit status is 0 even when a table is missing.
    if len(answers) != len(lines):
        cause = complaint.decode(errors="replace").strip().partition("\n")[0] or "?"
        raise LiblouisError(
            Phrase("liblouis cannot translate with the table {table}: {cause}", table=table, cause=cause)
        )
    return [answer.replace(" ", BLANK) for answer in answers]
