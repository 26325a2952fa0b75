"""A report's pictures, as SVG in data addresses, and a tournament's. Variants differ by colour and shape."""

import base64
import io
import textwrap
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any

from spieltisch.core.extras import requires_extra
from spieltisch.lab.findings import Statistic
from spieltisch.playtest.estimates import Estimate

with requires_extra("study"):
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

# Okabe and Ito's, less the yellow, which is too pale for a line.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#000000", "#56b4e9")
SETTINGS: Any = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "svg.hashsalt": "spieltisch",
    "text.parse_math": False,
}


def _styles() -> Iterator[tuple[str, str, str]]:
    return zip(cycle(COLOURS), cycle("osD^v"), cycle(("-", "--", ":", "-.")), strict=True)


def _address(figure: Figure, axes: Axes, variants: int) -> str:
    axes.grid(color="#e4e4e4")
    axes.set_axisbelow(True)
    if variants > 1:
        figure.legend(loc="outside lower center", ncols=2, frameon=False)
    drawing = io.BytesIO()
    figure.savefig(drawing, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type", "Format")))
    return "data:image/svg+xml;base64," + base64.b64encode(drawing.getvalue()).decode()


def lengths(labels: Sequence[str], columns: Sequence[Sequence[int]], unit: str) -> str:
    with matplotlib.rc_context(SETTINGS):
        figure = Figure((7, 3.4), layout="constrained")
        axes = figure.subplots()
        for label, values, (colour, _, dashes) in zip(labels, columns, _styles(), strict=False):
            axes.ecdf(values, label=label, color=colour, linestyle=dashes)
        axes.set(xlabel=f"Length in {unit}", ylabel="Games over by then", xlim=0, ylim=(0, 1.02))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        return _address(figure, axes, len(labels))


def shares(labels: Sequence[str], lines: Sequence[Statistic], caption: str) -> str:
    with matplotlib.rc_context(SETTINGS):
        figure = Figure((7, 1.3 + len(lines) * (0.2 + 0.15 * len(labels))), layout="constrained")
        axes = figure.subplots()
        for index, (label, (colour, marker, _)) in enumerate(zip(labels, _styles(), strict=False)):
            offset = 0.7 * ((index + 0.5) / len(labels) - 0.5)
            shown = [
                (at + offset, found) for at, line in enumerate(lines) if (found := line.estimates[index])
            ]
            heights, estimates = zip(*shown, strict=True)
            values, lows, highs = zip(*estimates, strict=True)
            axes.hlines(heights, lows, highs, colour)
            axes.plot(values, heights, marker, color=colour, label=label, clip_on=False)
        axes.set_yticks(range(len(lines)), [textwrap.fill(line.label, 22) for line in lines])
        axes.set(xlabel=caption, xlim=(0, 1), ylim=(len(lines) - 0.5, -0.5))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        return _address(figure, axes, len(labels))


def ratings(
    names: Sequence[str], estimates: Sequence[Estimate], title: str, caption: str, kind: str
) -> bytes:
    """As a file of that kind."""
    with matplotlib.rc_context(SETTINGS):
        width = 6 + 0.08 * max(map(len, names))
        figure = Figure((width, 1.3 + 0.35 * len(names)), layout="constrained")
        axes, heights = figure.subplots(), range(len(names))
        values, lows, highs = zip(*estimates, strict=True)
        axes.hlines(heights, lows, highs, COLOURS[0])
        axes.plot(values, heights, "o", color=COLOURS[0])
        axes.set_yticks(heights, names)
        axes.set(xlabel=caption, ylim=(len(names) - 0.5, -0.5))
        axes.grid(color="#e4e4e4")
        axes.set_axisbelow(True)
        figure.suptitle(title)
        drawing = io.BytesIO()
        figure.savefig(drawing, format=kind, dpi=150)
        return drawing.getvalue()
