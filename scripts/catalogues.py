"""Brings the catalogues up to date with the source, and lists what is left to translate.

A source file belongs to the nearest folder above it that has a `locale` folder.
"""

import io
import sys
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parents[1] / "src" / "spieltisch"
TRANSLATED = ("de", "fr")
KEYWORDS = {"say": None, "Phrase": None, "say_n": (1, 2), "say_as": ((1, "c"), 2)}
EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract"}
PLURALS = {"de": "nplurals=2; plural=(n != 1);", "fr": "nplurals=2; plural=(n > 1);"}


def domains() -> list[Path]:
    return sorted(folder.parent for folder in PACKAGE.rglob("locale"))


def extracted(domain: Path) -> Catalog:
    catalogue = Catalog()
    owners = domains()
    for source in sorted(path for path in domain.rglob("*") if path.suffix in EXTRACTORS):
        if next(folder for folder in source.parents if folder in owners) == domain:
            for _, text, _, context in extract_from_file(EXTRACTORS[source.suffix], source, KEYWORDS):
                catalogue.add(text, context=context)
    return catalogue


def stored(domain: Path, language: str) -> Catalog:
    path = domain / "locale" / f"{language}.po"
    return read_po(io.BytesIO(path.read_bytes() if path.exists() else b""), locale=language)


def is_translated(message: Message) -> bool:
    return all(message.string) if message.pluralizable and message.string else bool(message.string)


def updated(domain: Path, language: str) -> Catalog:
    old, new = stored(domain, language), Catalog(locale=language)
    new.mime_headers = [("Plural-Forms", PLURALS[language])]
    for message in extracted(domain):
        if message.id:
            known = old.get(message.id, message.context)
            fits = known is not None and known.pluralizable == message.pluralizable
            new.add(
                message.id, known.string if known and fits else None, context=message.context
            ).flags.clear()
    return new


def write(domain: Path, catalogue: Catalog) -> None:
    language = str(catalogue.locale)
    body = io.BytesIO()
    write_po(body, catalogue, width=110, omit_header=True)
    header = (
        '# Model-written.\nmsgid ""\nmsgstr ""\n'
        f'"Language: {language}\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {PLURALS[language]}\\n"\n\n'
    )
    (domain / "locale" / f"{language}.po").write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")


def main() -> None:
    missing = 0
    for domain in domains():
        for language in TRANSLATED:
            catalogue = updated(domain, language)
            write(domain, catalogue)
            for message in catalogue:
                if message.id and not is_translated(message):
                    missing += 1
                    print(f"{domain.name}/locale/{language}.po: {message.id}")
    sys.exit(f"{missing} sentences are left to translate." if missing else 0)


if __name__ == "__main__":
    main()
