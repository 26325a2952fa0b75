import io
import re
from collections import Counter
from functools import cache

import pytest
from pypdf import PdfReader

import spieltisch
from spieltisch.authoring.paper import paper_for
from spieltisch.core.registry import find_title, load
from spieltisch.games.kafkas_halle.paper import hall
from spieltisch.games.kafkas_halle.rules import cards
from spieltisch.games.kafkas_halle.text import names
from spieltisch.printing.job import PrintJob
from spieltisch.text.presenter import about_of
from spieltisch.text.words import Words
from tests.printing.decks import first_odds

POINTS = {"A4": (595, 842), "Letter": (612, 792)}
# Each game in each language, and among them every paper with every size of type.
PRINTS = [
    ("twilight", "en", "A4", False),
    ("twilight", "de", "Letter", True),
    ("twilight", "fr", "A4", True),
    ("hera-and-zeus", "en", "A4", True),
    ("hera-and-zeus", "de", "A4", False),
    ("hera-and-zeus", "fr", "Letter", False),
    ("detonator", "en", "Letter", True),
    ("detonator", "de", "Letter", False),
    ("detonator", "fr", "A4", False),
    ("kafkas-halle", "en", "A4", False),
    ("kafkas-halle", "de", "A4", True),
    ("kafkas-halle", "fr", "Letter", False),
]
every_print = pytest.mark.parametrize(("game", "language", "paper", "large"), PRINTS)


class Printed:
    def __init__(self, content):
        self.reader = PdfReader(io.BytesIO(content))
        self.texts = [plain(page.extract_text()) for page in self.reader.pages]
        marks = [mark for mark in self.reader.outline if not isinstance(mark, list)]
        starts = [*map(self.reader.get_destination_page_number, marks), None]
        self.parts = {mark.title: self.texts[starts[n] : starts[n + 1]] for n, mark in enumerate(marks)}


def plain(text):
    return " ".join(text.split())


@cache
def printed(game, language, paper, large):
    return Printed(PrintJob(".pdf", paper, large).render(load(game), language))


@every_print
def test_it_is_a_well_made_pdf(game, language, paper, large):
    pdf = printed(game, language, paper, large)
    about, words = about_of(find_title(game), Words(language))
    assert pdf.reader.metadata.title == words.phrase(about.name)
    assert pdf.reader.root_object["/Lang"] == language
    for page, text in zip(pdf.reader.pages, pdf.texts, strict=True):
        assert (round(page.mediabox.width), round(page.mediabox.height)) == POINTS[paper]
        assert "/XObject" not in page["/Resources"]
        assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts(page))
        assert words.phrase(about.credit) in text
        # A letter that the font lacks.
        assert "\0" not in text


def fonts(page):
    return [font.get_object() for font in page["/Resources"]["/Font"].values()]


@every_print
def test_no_word_of_the_rules_summary_or_key_is_lost(game, language, paper, large):
    title = find_title(game)
    offered = paper_for(load(game), Words(language))
    rules, summary, *_, key = printed(game, language, paper, large).parts.values()
    page = re.sub(r"```.*?```", "", offered.words.page(title.package, "rules"), flags=re.DOTALL)
    copies = 1 if large else 2 if game == "hera-and-zeus" else 4
    labels = " ".join(f"{text} {card}" for deck in offered.decks() for text, card, _ in deck.labels)
    for source, pages in ((page, rules), (offered.summary() * copies, summary), (labels, key)):
        assert Counter(re.findall(r"\w+", source)) - Counter(re.findall(r"\w+", " ".join(pages))) == Counter()


@every_print
def test_no_page_is_empty_or_ends_with_a_heading(game, language, paper, large):
    title = find_title(game)
    headings = re.findall(r"^## (.*)", Words(language).page(title.package, "rules"), re.MULTILINE)
    name = printed(game, language, paper, large).reader.metadata.title
    [(part, pages), *_] = printed(game, language, paper, large).parts.items()
    assert [text for text in pages if text.startswith(f"{name} · {part}")] == []
    assert [text for text in pages if any(f"{heading} {name} · {part}" in text for heading in headings)] == []


@pytest.mark.parametrize(("game", "language", "paper", "large"), PRINTS[-3:])
def test_the_permits_are_the_engines_deck(game, language, paper, large):
    words = Words(language, find_title(game).package)
    pages = printed(game, language, paper, large).parts[words.say_as("to cut out", "Permits")]
    assert len(pages) == (13 if large else 6)
    deck, text = first_odds(game), " ".join(pages)
    assert deck.total() == text.count("×") == 50
    for card, (name, category, _, cost) in enumerate(cards.PERMITS):
        kind, effect = words.phrase(names.CATEGORY_NAMES[category]), words.phrase(names.EFFECTS[card])
        face = f"{kind.upper()} {names.card_name(words, card)} {effect} "
        face += f"{names.action_count(words, cost)} {deck[name]}×"
        assert text.count(plain(face)) == deck[name], face


def test_each_permit_has_a_symbol_of_its_own():
    [permits] = paper_for(load("kafkas-halle"), Words("en")).cutouts()[2].groups
    assert len({permit.art for permit in permits}) == cards.KINDS


def test_the_pieces_fit_the_board():
    printed = spieltisch.load("kafkas-halle").new_position().hall
    tiles, barriers, pawns = hall.loose_pieces(printed, Words("en"))
    square = (hall.board(printed, Words("en")).width - 2 * hall.WALL) / 8
    assert [len(tiles), len(barriers), len(pawns)] == [12 + 4, 4, 4]
    assert all(0.9 * square < tile.width == tile.height < square for tile in tiles)
    assert all(1.9 * square < bar.width < 2 * square and bar.height == tiles[0].height for bar in barriers)
    assert all(pawn.width < square for pawn in pawns)


@pytest.mark.parametrize(
    ("job", "own"),
    [
        (PRINTS[0], ["Score sheet for four", "Score sheet for three"]),
        (PRINTS[3], []),
        (PRINTS[6], []),
        (PRINTS[9], ["Making the set", "Board", "Permits", "Backs of the permits"]),
    ],
)
def test_only_the_game_that_was_never_sold_has_a_deck(job, own):
    assert [*printed(*job).parts] == ["Rules", "Summary card", *own, "Key to the braille labels"]


def test_large_print_is_large():
    sizes = Counter()
    for page in printed("detonator", "en", "Letter", True).reader.pages:
        page.extract_text(visitor_text=lambda text, _, __, ___, size: sizes.update({size: len(text.strip())}))
    assert sizes.most_common(1)[0][0] == 18


def test_a_game_without_paper_still_has_its_rules(monkeypatch):
    title = find_title("kafkas-halle")
    monkeypatch.setattr(type(title), "paper", None)
    monkeypatch.setattr(type(title), "board", None)
    pdf = Printed(PrintJob(".pdf").render(load(title.id), "en"))
    assert [*pdf.parts] == ["Rules"]
    assert "Llightbarrier" in pdf.texts[0].replace(" ", "")
    with pytest.raises(ValueError, match="Kafkas Halle has no braille labels"):
        PrintJob(".brf").render(load(title.id), "en")
