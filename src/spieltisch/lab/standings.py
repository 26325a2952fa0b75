"""A tournament's result in words, tables and a plot."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from babel.numbers import format_decimal
from rich.cells import cell_len

from spieltisch.core.errors import InputError, Phrase
from spieltisch.core.files import check_writable, written_whole
from spieltisch.playtest.estimates import Estimate
from spieltisch.text.words import Words, printable

PLOT_KINDS = (".svg", ".png", ".pdf")


def summary(result: dict[str, Any], words: Words) -> str:
    say, ratings = words.say, result["ratings"]
    names = [f"{rank}. {printable(entry['bot'])}" for rank, entry in enumerate(ratings, 1)]

    def share(value: float) -> str:
        return format_decimal(value, "0.000", words.language)

    ranking = [[say("bot"), say("rating"), say("95% interval"), say("mean score"), say("ms a move")]]
    for name, entry, seconds in zip(names, ratings, result["seconds_a_move"], strict=True):
        low, high = map(_signed, entry["interval"])
        interval = say("{low} to {high}", low=low, high=high)
        time = "-" if seconds is None else format_decimal(1000 * seconds, "@@@", words.language)
        ranking.append([name, _signed(entry["rating"]), interval, share(entry["score"]), time])
    cross = [["", *(f"{rank}." for rank in range(1, len(names) + 1))]]
    for name, row in zip(names, result["cross_table"], strict=True):
        cross.append([name, *(share(cell["score"]) if cell else "-" for cell in row)])
    lines = [
        _heading(result, words),
        say(
            "Games in all: {games}. Without a winner: {unfinished}.", **_picked(result, "games", "unfinished")
        ),
        "",
        *_aligned(ranking),
        "",
        say("Each row's score against each column. Equal bots score {even}.", even=share(0.5)),
        *_aligned(cross),
    ]
    for entry in ratings:
        if entry["score"] == 1:
            lines.append(
                say("{name} won every game, so its true rating may be far higher.", name=_name(entry))
            )
        elif entry["score"] == 0:
            lines.append(
                say("{name} lost every game, so its true rating may be far lower.", name=_name(entry))
            )
    return "\n".join(lines)


def _name(entry: dict[str, Any]) -> str:
    return printable(entry["bot"])


def _picked(result: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: result[key] for key in keys}


def _heading(result: dict[str, Any], words: Words) -> str:
    return words.say(
        "{game}, seed {seed}, {games_a_pair} games a pair", **_picked(result, "game", "seed", "games_a_pair")
    )


def _signed(rating: float) -> str:
    return f"{round(rating):+}" if round(rating) else "0"


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Without rules or colours, which a screen reader would stumble over."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            " " * (width - cell_len(cell)) + cell if index else cell + " " * (width - cell_len(cell))
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    ]


class PlotFile:
    """Whatever could keep the plot from being written shows before the first game."""

    def __init__(self, path: Path, replace: bool) -> None:
        if path.suffix.lower() not in PLOT_KINDS:
            raise InputError(Phrase("A plot's file ends in one of {known}.", known=", ".join(PLOT_KINDS)))
        check_writable(path, replace=replace)
        from spieltisch.lab.plots import ratings

        self.path, self.replace, self.draw = path, replace, ratings

    def write(self, result: dict[str, Any], words: Words) -> None:
        drawing = self.draw(
            [_name(entry) for entry in result["ratings"]],
            [Estimate(entry["rating"], *entry["interval"]) for entry in result["ratings"]],
            _heading(result, words),
            words.say("Elo rating, with its 95% interval"),
            self.path.suffix[1:].lower(),
        )
        with written_whole(self.path, replace=self.replace) as file:
            file.write(drawing)
