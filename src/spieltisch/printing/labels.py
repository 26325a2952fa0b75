"""Braille labels for a game's cards, and their key, laid out in pages."""

from collections.abc import Sequence

from spieltisch.authoring.paper import Deck, Label, Paper, paper_for
from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.game import Game
from spieltisch.printing.braille import BLANK, translated, wrapped
from spieltisch.text.presenter import about_of
from spieltisch.text.words import Words

Lines = list[str]

# Blank cells between two labels, for the scissors.
GAP = 2
INDENT = 2
SHORT_BLOCK = 3
# The North American braille ASCII of .brf files, in the order of Unicode's six-dot cells.
BRAILLE_ASCII = " A1B'K2L@CIF/MSP\"E3H9O6R^DJG>NTQ,*5<-U8V.%[$+X!&;:4\\0Z7(_?W]#Y)="
TO_ASCII = {ord(BLANK) + dots: letter for dots, letter in enumerate(BRAILLE_ASCII)}


def braille_pages(game: Game, words: Words, cells: int, lines: int) -> list[Lines]:
    """The key, then each deck's labels on pages of their own, since those go on adhesive film."""
    paper = paper_for(game, words)
    about, words = about_of(game.title, words)
    name, decks = words.phrase(about.name), paper.decks()
    if not decks:
        raise InputError(Phrase("{game} has no braille labels.", game=name))
    key = [words.say("{game}: key to the braille labels", game=name), ""]
    key += [*paper.presenter.variant_lines(), *key_notes(paper)]
    for deck in decks:
        key += ["", deck_heading(words, deck), *(_entry(words, label) for label in deck.labels)]
    pages = _paged(_set(key, words.language, cells), lines)
    for deck in decks:
        heading = _set([deck.name], words.language, cells)
        pages += _paged([*heading, *_label_rows(deck, words.language, cells)], lines)
    return pages


def key_notes(paper: Paper) -> list[str]:
    return [
        *paper.label_notes(),
        paper.words.say(
            "The labels come in the order of this key. Cut them off one at a time, so that none gets turned"
            " round, and stick each in the top left corner of its card's face."
        ),
    ]


def deck_heading(words: Words, deck: Deck) -> str:
    total = sum(label.copies for label in deck.labels)
    return words.say_n("{deck}, {n} label", "{deck}, {n} labels", total, deck=deck.name)


def as_brf(pages: Sequence[Lines]) -> bytes:
    text = "".join("".join(f"{line}\r\n" for line in page) + "\f" for page in pages)
    return text.translate(TO_ASCII).encode("ascii")


def as_unicode(pages: Sequence[Lines]) -> bytes:
    return "\f".join("".join(f"{line}\n" for line in page) for page in pages).encode()


def _entry(words: Words, label: Label) -> str:
    return words.say_n(
        "{label}: {card}, {n} card",
        "{label}: {card}, {n} cards",
        label.copies,
        label=label.text,
        card=label.card,
    )


def _set(paragraphs: Sequence[str], language: str, cells: int) -> list[Lines]:
    """Each in braille, with the lines that run over indented."""
    blocks = []
    for paragraph in paragraphs:
        first = wrapped(paragraph, language, cells)[0]
        rest = paragraph[len(first) :].strip()
        more = wrapped(rest, language, cells - INDENT) if rest else []
        blocks.append([first, *(" " * INDENT + line for line in more)])
    lines = iter(translated([line for block in blocks for line in block], language))
    return [[next(lines) for _ in block] for block in blocks]


def _label_rows(deck: Deck, language: str, cells: int) -> list[Lines]:
    """Each row follows a blank line, and the labels stand in columns."""
    labels = translated([label.text for label in deck.labels for _ in range(label.copies)], language)
    pitch = max(map(len, labels)) + GAP
    strip = "".join(label.ljust(pitch, BLANK) for label in labels)
    length = (cells + GAP) // pitch * pitch
    rows = (strip[start : start + length].rstrip(BLANK) for start in range(0, len(strip), length))
    return [["", row] for row in rows]


def _paged(blocks: Sequence[Lines], height: int) -> list[Lines]:
    """A short block is not broken. No page starts or ends with a blank line."""
    pages: list[Lines] = [[]]
    for block in blocks:
        if height - len(pages[-1]) < len(block) <= min(height, SHORT_BLOCK):
            pages.append([])
        for line in block:
            if len(pages[-1]) == height:
                pages.append([])
            if line or pages[-1]:
                pages[-1].append(line)
    return [page if page[-1] else page[:-1] for page in pages]
