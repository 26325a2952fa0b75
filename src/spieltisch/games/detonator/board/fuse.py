"""The fuse: a length of cord for each card up to the one that arms the pile."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

# Cubic Bézier curves, end to end, with each point as x + yj.
CURVES = (
    (132 + 168j, 160 + 190j, 196 + 180j, 196 + 144j),
    (196 + 144j, 196 + 112j, 150 + 104j, 168 + 66j),
    (168 + 66j, 184 + 34j, 232 + 36j, 246 + 76j),
    (246 + 76j, 258 + 112j, 288 + 122j, 306 + 92j),
    (306 + 92j, 322 + 64j, 326 + 26j, 362 + 48j),
)


class Cord(NamedTuple):
    # As SVG writes it.
    path: str
    start: tuple[int, int]
    end: tuple[int, int]


@cache
def cords(number: int) -> tuple[Cord, ...]:
    """The one line, cut into so many lengths."""
    return tuple(_cord(len(CURVES) * n / number, len(CURVES) * (n + 1) / number) for n in range(number))


def _cord(start: float, end: float) -> Cord:
    points: list[tuple[int, int]] = []
    for index, curve in enumerate(CURVES):
        a, b = max(start - index, 0), min(end - index, 1)
        if a < b:
            part = [_blossom(curve, times) for times in ((a, a, a), (a, a, b), (a, b, b), (b, b, b))]
            points += part[1:] if points else part
    first, *others = (f"{x} {y}" for x, y in points)
    return Cord(f"M{first}C{' '.join(others)}", points[0], points[-1])


def _blossom(curve: tuple[complex, ...], times: tuple[float, ...]) -> tuple[int, int]:
    """De Casteljau's steps with a time for each, which give the control points of a part of the curve."""
    for time in times:
        curve = tuple(one + (other - one) * time for one, other in pairwise(curve))
    return round(curve[0].real), round(curve[0].imag)
