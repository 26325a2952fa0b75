"""Names and chat as a reader sees them: whole characters, and which texts look the same."""

import math
import unicodedata
from functools import cache, lru_cache
from itertools import accumulate

import regex

from spieltisch.text.words import STEERING

# The longest emoji has so many code points. A heap of accents that has more counts as several characters.
LONGEST_CHARACTER = 10
# The last three are the blank braille cell, the object placeholder and the blank note head.
_BLANKS = r"\s\p{Cf}\p{Default_Ignorable_Code_Point}\u2800\ufffc\U0001d159"
_BLANK = regex.compile(f"[{_BLANKS}]")
_VISIBLE = regex.compile(rf"[^{_BLANKS}\p{{M}}]")
# Phones put these around what is copied from right-to-left text.
_DIRECTION_MARKS = str.maketrans("", "", "\u200e\u200f\u061c")


def one_line(text: str) -> str:
    """Someone's name or message, fit to be shown. Empty if it would show nothing."""
    line = " ".join(text.translate(_DIRECTION_MARKS).split())
    return STEERING.sub("?", line) if _VISIBLE.search(line) else ""


def shortened(text: str, length: int) -> str:
    """To so many characters, each of which may be made of several code points."""
    if len(text) <= length:
        return text
    characters = regex.findall(r"\X", text[: (length + 1) * LONGEST_CHARACTER])
    counts = accumulate(math.ceil(len(character) / LONGEST_CHARACTER) for character in characters)
    return "".join(character for character, count in zip(characters, counts, strict=True) if count <= length)


def look_alike(one: str, other: str) -> bool:
    """Apart from letter case, spacing, what is invisible, and the alphabet that a letter's shape is from."""
    return not looks(one).isdisjoint(looks(other))


@lru_cache(maxsize=10_000)
def looks(text: str) -> frozenset[str]:
    """There are several, since I is both the capital of i and the double of l."""
    bare = _BLANK.sub("", text)
    forms = (unicodedata.normalize("NFKD", bare), unicodedata.normalize("NFKD", _skeleton(bare)))
    return frozenset(_skeleton(form.casefold()) for form in (*forms, _skeleton(forms[0])))


def _skeleton(text: str) -> str:
    """As in Unicode's Technical Standard 39."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """The library links each letter with its prototype both ways, so the prototype has the most links."""
    from confusable_homoglyphs.confusables import confusables_data

    links = {
        text.strip("\u200e"): [double["c"].strip("\u200e") for double in doubles]
        for text, doubles in confusables_data.items()
    }
    return {
        ord(letter): max(
            letter, doubles[0], key=lambda text: (len(links[text]), len(text), text.isascii(), text)
        )
        for letter, doubles in links.items()
        if len(letter) == 1 and len(doubles) == 1
    }
