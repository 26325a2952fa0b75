"""Parts of the workshop's page: a game's own editor, and a test's results."""

import importlib
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, cast

from markupsafe import Markup

from spieltisch.core.options import Options
from spieltisch.core.title import Title
from spieltisch.playtest.figures import Figures
from spieltisch.playtest.summary import Row, Summary
from spieltisch.text.presenter import Presenter
from spieltisch.text.words import Words
from spieltisch.web.render.templates import board_file, board_package, render


class Editor(Protocol):
    """The module `editor` of a board. docs/boards.md describes it."""

    OPTIONS: tuple[str, ...]

    def arrange(self, presenter: Presenter, values: Options) -> Mapping[str, object]: ...

    def warnings(self, presenter: Presenter) -> list[str]: ...


def editor_of(title: Title) -> Editor | None:
    if board_file(title.id, "editor.html") is None:
        return None
    return cast(Editor, importlib.import_module(f"{board_package(title)}.editor"))


def editor_html(editor: Editor, presenter: Presenter, values: Options) -> Markup:
    context = {"values": values, **editor.arrange(presenter, values)}
    return Markup(render(f"{presenter.game.id}:editor.html", presenter.words, **context))


class Bar(NamedTuple):
    """An estimate with its interval, in percent of the axis."""

    value: float
    low: float
    high: float


def _bars(row: Row) -> list[Bar | None]:
    numbers = [number for estimate in row.estimates for number in estimate or () if math.isfinite(number)]
    axis = 1.0 if row.is_share else 1.05 * max([1, *numbers])
    return [
        Bar(*(round(100 * min(1, max(0, number / axis)), 1) for number in estimate)) if estimate else None
        for estimate in row.estimates
    ]


def results_of(compared: Sequence[Figures], words: Words) -> dict[str, str]:
    """As HTML, and as what to announce. The printed game comes last."""
    summary = Summary(compared[0].game.title, words)
    sentences = summary.sentences(*compared)
    rows = [(row, _bars(row)) for row in summary.rows(compared)]
    names = [words.say("Your variant"), words.say("Printed game")][-len(compared) :]
    return {
        "html": render("workshop/results.html", words, sentences=sentences, rows=rows, names=names),
        "said": " ".join(sentence.text for sentence in sentences),
    }
