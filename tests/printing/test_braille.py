import random
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import spieltisch
from spieltisch.printing import braille
from tests.printing.louis import TABLES, louis, needs_liblouis

PACKAGE = Path(spieltisch.__file__).parent
in_every_language = pytest.mark.parametrize("language", TABLES)


def sentences(language):
    """All that the catalogues and rules pages say, with a name or a number in each field."""
    texts = []
    for path in PACKAGE.rglob("de.po" if language == "en" else f"{language}.po"):
        with path.open("rb") as file:
            for message in read_po(file):
                forms = message.id if language == "en" else message.string
                texts += [forms] if isinstance(forms, str) else forms
    for path in PACKAGE.rglob(f"*.{language}.md"):
        texts += path.read_text("utf-8").splitlines()
    filled = {re.sub(r"\{\w+\}", value, text) for text in texts for value in ("Zoé", "7")}
    return sorted({line for text in filled for line in text.splitlines()})


@pytest.fixture
def without_liblouis(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@needs_liblouis
def test_each_language_has_its_own_signs():
    assert [braille.translated(["Top 9"], language) for language in TABLES] == [
        ["⠠⠞⠕⠏⠀⠼⠊"],
        ["⠨⠞⠕⠏⠀⠼⠊"],
        ["⠨⠞⠕⠏⠀⠠⠪"],
    ]


@needs_liblouis
def test_what_lou_translate_treats_specially_stays_text():
    texts = ["a\\b", "\\x0041", "", "a\nb", "a\0b", "a\ud800b", "a\u00a0b", "a\u2028b", "ab " * 1000, "end"]
    lines = braille.translated(texts, "en")
    assert lines == ["⠁⠸⠡⠃", "⠸⠡⠭⠼⠚⠚⠙⠁", "", *["⠁⠀⠃"] * 5, "⠁⠃⠀" * 1000, "⠑⠝⠙"]
    assert braille.cells(["😀" * 600], "en") == [600 * braille.cells(["😀"], "en")[0]]


@needs_liblouis
@in_every_language
def test_the_estimate_is_never_too_low(language, tmp_path):
    dice = random.Random(1)
    alphabets = [
        [*sorted(set(braille.MOST_CELLS) - {"@"}), *"„‚ñÅ中😀\u0301\u00a0"],
        "aAbB19 .,'-/?:()éÉß’“",
        "AB1a ",
        "AÉ'-. a",
    ]
    noise = ["".join(dice.choices(a, k=dice.randint(1, 7))) for a in alphabets for _ in range(3000)]
    texts = sentences(language)
    assert len(texts) > 1000
    texts += [word for text in texts for word in text.split()] + noise + ["a@b", "@"]
    # The German table leaves a mark of its own in words like O'Neil, which is no cell.
    (tmp_path / "mark.dis").write_text("display * ad\n")
    lines = louis(texts, language, display=f"unicode.dis,{tmp_path}/mark.dis")
    counts = [len(line.replace("*", "")) for line in lines]
    assert [text for text, n in zip(texts, counts, strict=True) if braille.estimate(text) < n] == []


@needs_liblouis
@in_every_language
@pytest.mark.parametrize("estimated", [False, True])
def test_wrapped_lines_fit_and_lose_nothing(language, estimated, monkeypatch):
    texts = random.Random(2).sample(sentences(language), 60)
    texts += [
        "http://127.0.0.1:8000/t/" + "aB3-" * 30 + " next",
        "😀" * 30,
        "A B C D " * 12,
        "  1. " + "é" * 50,
    ]
    with monkeypatch.context() as patch:
        if estimated:
            patch.setenv("PATH", "")
        wrapped = [braille.wrapped(text, language) for text in texts]
    assert max(map(len, louis([line for lines in wrapped for line in lines], language))) <= 40
    assert ["".join(lines).replace(" ", "") for lines in wrapped] == [text.replace(" ", "") for text in texts]


@needs_liblouis
def test_lines_are_filled_and_keep_their_breaks():
    assert braille.wrapped("  Top 9, pile 5\n\nyour turn> ", "en", 15) == [
        "  Top 9, pile",
        "5",
        "",
        "your turn> ",
    ]


def test_without_liblouis_cells_are_estimated_and_translation_says_how_to_get_it(without_liblouis):
    assert braille.cells(["Top 9"], "en") == [7]
    with pytest.raises(ValueError, match="apt install liblouis-bin"):
        braille.translated(["Top 9"], "en")


@needs_liblouis
def test_a_missing_table_is_named(monkeypatch):
    monkeypatch.setitem(braille.TABLES, "en", "lost.ctb")
    assert braille.cells(["Top 9"], "en") == [7]
    with pytest.raises(ValueError, match=r"table lost\.ctb"):
        braille.translated(["Top 9"], "en")


@needs_liblouis
def test_text_that_liblouis_stumbles_over_is_still_counted():
    assert braille.cells(["O'N"], "de")[0] >= 5
    assert braille.cells([";T -€@", "Top 9"], "de") == [braille.estimate(";T -€@"), 7]


@pytest.mark.parametrize("width", range(20, 30))
def test_french_punctuation_stays_with_its_word(width):
    text = "Tapez « main » ou « table » : que faire ? Jouez ; vite ! Dites « oui »."
    lines = braille.wrapped(text, "fr", width)
    assert " ".join(lines) == text
    assert [line for line in lines if line[0] in ":;?!»" or line[-1] == "«"] == []
