"""The chances as a drawing, in a box 1000 wide and 100 high that the page stretches."""

from typing import NamedTuple

from spieltisch.analysis.commentary import Grade, Point, grade_of

WIDTH, HEIGHT = 1000, 100


class Marker(NamedTuple):
    """A mistake, as the fall from the best step's chance."""

    x: float
    top: float
    bottom: float
    grade: Grade


class Graph(NamedTuple):
    line: str
    area: str
    marks: list[Marker]


def graph(points: list[Point], moves: int) -> Graph:
    def x(move: int) -> float:
        return round(WIDTH * (move - 1) / max(1, moves - 1), 1)

    def y(chance: float) -> float:
        return round(HEIGHT * (1 - chance), 1)

    if not points:
        return Graph("", "", [])
    marks = [
        Marker(x(move), y(verdict.best.chance), y(chance), grade_of(verdict))
        for move, chance, verdict in points
        if verdict and verdict.loss
    ]
    corners = [f"0,{y(points[0].peak)}"]
    for point in points:
        corners += dict.fromkeys(f"{x(point.move)},{y(chance)}" for chance in (point.peak, point.chance))
    line = " ".join(corners)
    return Graph(line, f"0,{HEIGHT} {line} {x(points[-1].move)},{HEIGHT}", marks)
