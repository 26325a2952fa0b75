# mypyc: compiled
"""Sentences in the player's language, from the gettext catalogues in each package's `locale` folder."""

import gettext
import io
import locale
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import regex

from spieltisch.core.errors import InputError, Phrase, quoted

LANGUAGES = {"en": "English", "de": "Deutsch", "fr": "Français"}
WINDOWS_NAMES = {"german": "de", "french": "fr"}
LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})
# What steers a terminal or turns the writing direction. Joiners and the tags of flags do neither.
_STEERS = r"\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u206a-\u206f\ufff9-\ufffb"
STEERING = regex.compile(f"[{_STEERS}]")
RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
ISOLATE, END_ISOLATE = "\u2068", "\u2069"
# The words of a page that a variant may replace. Other readers of Markdown show them as they are.
PASSAGE = re.compile(r'<span class="(\w+)">(.*?)</span>', re.DOTALL)
_ISOLATED_OR_STEERING = regex.compile(f"{ISOLATE}([^{_STEERS}]+){END_ISOLATE}|[{_STEERS}]")


def language_of(tag: str) -> str | None:
    """Ours for a tag such as de, fr-CA, de_AT.UTF-8 or French_France."""
    name = tag.lower().replace("-", "_").split("_")[0].split(".")[0].strip()
    return name if name in LANGUAGES else WINDOWS_NAMES.get(name)


def system_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if tags := os.environ.get(variable):
            return next(filter(None, map(language_of, tags.split(":"))), "en")
    try:
        return language_of(locale.getlocale()[0] or "") or "en"
    except ValueError:
        return "en"


def chosen_language(tag: str | None) -> str:
    language = system_language() if tag is None else language_of(tag)
    if language is None:
        known = ", ".join(LANGUAGES)
        raise InputError(
            Phrase("There is no language {name}. The languages: {known}.", name=quoted(tag), known=known)
        )
    return language


@cache
def _compiled(package: str, language: str) -> bytes | None:
    """Catalogues are compiled when first used, so there is no compiled copy to go stale."""
    source = files(package) / "locale" / f"{language}.po"
    if not source.is_file():
        return None
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(source.read_bytes())))
    return compiled.getvalue()


@cache
def _catalogue(language: str, packages: tuple[str, ...]) -> gettext.NullTranslations:
    catalogue = gettext.NullTranslations()
    for package in (*packages, "spieltisch"):
        if compiled := _compiled(package, language):
            catalogue.add_fallback(gettext.GNUTranslations(io.BytesIO(compiled)))
    return catalogue


@cache
def _gettext(language: str, packages: tuple[str, ...]) -> Callable[[str], str]:
    """A board says some 150 things, and gettext asks one catalogue after another."""
    return cache(_catalogue(language, packages).gettext)


_ngettext = lru_cache(maxsize=4096, typed=True)(lambda catalogue, *texts: catalogue.ngettext(*texts))
_pgettext = cache(lambda catalogue, *texts: catalogue.pgettext(*texts))


class Words:
    """Looks a sentence up in the catalogues of these packages, then in Spieltisch's own."""

    def __init__(self, language: str, *packages: str) -> None:
        self.language = language
        self.packages = packages
        self._gettext = _gettext(language, packages)
        self._catalogue = _catalogue(language, packages)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words) and self._catalogue is other._catalogue

    def __hash__(self) -> int:
        return hash(self._catalogue)

    def including(self, package: str) -> "Words":
        return _words(self.language, package, *self.packages)

    # Compiled, even a parameter before the slash would clash with a field of its name.
    def say(self, _text: str, /, **values: object) -> str:
        said = self._gettext(_text)
        return self._filled(said, values) if values or "{" in said or "}" in said else said

    def say_n(self, _one: str, _many: str, _n: Any, /, **values: object) -> str:
        """The field {n} is the number."""
        values["n"] = _n
        return self._filled(_ngettext(self._catalogue, _one, _many, _n), values)

    def say_as(self, _context: str, _text: str, /, **values: object) -> str:
        """For English words that have more than one translation."""
        return self._filled(_pgettext(self._catalogue, _context, _text), values)

    def phrase(self, phrase: Phrase) -> str:
        words = self.including(phrase.package) if phrase.package else self
        return words.say(phrase.text, **phrase.values)

    def listing(self, items: Iterable[str]) -> str:
        """As in "a, b and c"."""
        *others, last = [*items] or [self.say("none")]
        return self.say("{others} and {last}", others=", ".join(others), last=last) if others else last

    def mark(self, sign: str) -> str:
        """A colon, semicolon or question mark as it follows a word. French sets a space before these."""
        return f"\u00a0{sign}" if self.language == "fr" else sign

    def page(self, package: str, name: str, passages: Mapping[str, str] | None = None) -> str:
        """A Markdown page of the package's `locale` folder, in English if it is not translated."""
        pages = [files(package) / "locale" / f"{name}.{language}.md" for language in (self.language, "en")]
        text = next(page for page in pages if page.is_file()).read_text("utf-8")
        return PASSAGE.sub(lambda found: (passages or {}).get(found[1], found[2]), text)

    def _filled(self, template: str, values: dict[str, object]) -> str:
        for name, value in values.items():
            if isinstance(value, Phrase):
                values[name] = self.phrase(value)
        return template.format_map(values)


_words = cache(Words)


def folded(text: str) -> str:
    """Without letter case and accents, for comparing what people type."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(LIGATURES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def printable(text: str) -> str:
    """Without the characters that steer a terminal or turn the writing direction. `isolated` ones stay."""
    return _ISOLATED_OR_STEERING.sub(
        lambda found: found[0] if RIGHT_TO_LEFT.search(found[1] or "") else STEERING.sub("?", found[0]), text
    )


@lru_cache(maxsize=8192)
def isolated(name: str) -> str:
    """For a page, where a right-to-left name would swap places with the numbers and names beside it."""
    return f"{ISOLATE}{name}{END_ISOLATE}" if RIGHT_TO_LEFT.search(name) else name


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
