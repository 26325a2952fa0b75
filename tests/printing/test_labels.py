import re
from collections import Counter

import pytest

from spieltisch.authoring.paper import paper_for
from spieltisch.core.registry import load
from spieltisch.printing.braille import BLANK
from spieltisch.printing.job import PrintJob
from spieltisch.printing.labels import as_brf
from spieltisch.text.words import Words
from tests.printing.decks import first_odds
from tests.printing.louis import TABLES, louis, needs_liblouis

pytestmark = needs_liblouis

GAMES = ["twilight", "hera-and-zeus", "detonator", "kafkas-halle"]
every_game_and_language = pytest.mark.parametrize(
    ("game", "language"), [(game, language) for game in GAMES for language in TABLES]
)


def engine_decks(game):
    """The number of copies of each card, deck by deck."""
    if game == "detonator":
        return [[*first_odds(game, jokers=2).values()], [*first_odds(game, deck="numbers").values()]]
    copies = [*first_odds(game).values()]
    if game == "hera-and-zeus":
        # The hostage, which follows Pandora, is kept out of the opening hand.
        return [[*copies[:10], 1, *copies[10:]]] * 2
    return [copies[:14], copies[14:]] if game == "twilight" else [copies]


def pages_of(game, language, **size):
    text = PrintJob(".txt", **size).render(load(game), language).decode()
    return [page.splitlines() for page in text.split("\f")]


def decks_of(game, language):
    return paper_for(load(game), Words(language)).decks()


def read_back(lines, language):
    return louis(lines, language, "--backward")


@every_game_and_language
def test_there_is_a_label_for_every_card_and_it_reads_back(game, language):
    decks = decks_of(game, language)
    assert [[label.copies for label in deck.labels] for deck in decks] == engine_decks(game)
    for deck, page in zip(decks, pages_of(game, language, lines=100)[-len(decks) :], strict=True):
        labels = re.findall(f"[^{BLANK}\n]+", "\n".join(page[page.index("") :]))
        assert max(map(len, labels)) <= 4
        assert read_back(labels, language) == [text for text, _, copies in deck.labels for _ in range(copies)]


@every_game_and_language
def test_a_label_stands_for_one_card_in_the_whole_game(game, language):
    labels = [label for deck in decks_of(game, language) for label in deck.labels]
    cells = louis([label.text for label in labels], language)
    if game == "detonator":
        # Its two decks share the ranks from 2 to 10.
        cells = [cell for cell, _ in set(zip(cells, (label.card for label in labels), strict=True))]
    assert [cell for cell, times in Counter(cells).items() if times > 1] == []


@every_game_and_language
def test_the_braille_key_explains_every_label(game, language):
    key = [line for page in pages_of(game, language, cells=100) for line in page]
    for deck in decks_of(game, language):
        colon = " :" if language == "fr" else ":"
        entries = louis([f"{text}{colon} {card}, {copies}" for text, card, copies in deck.labels], language)
        assert [entry for entry in entries if not any(line.startswith(entry + BLANK) for line in key)] == []


@pytest.mark.parametrize(("cells", "lines"), [(12, 4), (13, 5), (30, 25), (41, 27)])
def test_pages_keep_their_size_and_lose_nothing(cells, lines):
    pages = pages_of("hera-and-zeus", "en", cells=cells, lines=lines)
    assert max(len(line) for page in pages for line in page) in range(cells - 2, cells + 1)
    assert max(map(len, pages)) == lines
    assert all(page[0] and page[-1] for page in pages)
    [pegasus] = louis(["z1"], "en")
    assert [word for page in pages for line in page for word in line.split(BLANK)].count(pegasus) == 9


def test_a_brf_has_the_same_dots_in_braille_ascii():
    brf = PrintJob(".brf").render(load("twilight"), "de")
    pages = pages_of("twilight", "de")
    assert re.fullmatch(rb"(([ -_]{0,30}\r\n){1,25}\f)+", brf)
    assert brf == as_brf(pages)
    sentence = 'The quick brown fox jumps over 19 lazy dogs: (é, ü; ß?) 50% & [x/y] = "z"! + $ # * ~ {a_b}'
    for language in TABLES:
        [ascii_line] = louis([sentence], language, display="en-us-brf.dis")
        assert as_brf([louis([sentence], language)]) == f"{ascii_line}\r\n\f".encode()
