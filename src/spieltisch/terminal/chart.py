"""The chances of a review as columns of blocks."""

from bisect import bisect_right

from rich.text import Text

from spieltisch.analysis.commentary import Commentary, Point, grade_of

ROWS = 8
MOST_COLUMNS = 100
BLOCKS = " ▁▂▃▄▅▆▇█"
MARGIN = 7
STYLES = {"inaccuracy": "dodger_blue1", "mistake": "dark_orange", "blunder": "red1"}


def chart(commentary: Commentary, width: int) -> Text:
    moves = len(commentary.cursor.stops)
    columns = _columns(commentary.points(), moves, max(10, min(width - MARGIN - 1, MOST_COLUMNS)))
    labels = {
        ROWS - 1: commentary.percent(1),
        ROWS // 2 - 1: commentary.percent(0.5),
        0: commentary.percent(0),
    }
    drawn = Text(no_wrap=True)
    for row in reversed(range(ROWS)):
        drawn.append(f"{labels.get(row, ''):>{MARGIN - 2}} │", "dim")
        for chance, style in columns:
            eighths = max(1, round(chance * ROWS * 8)) - 8 * row
            drawn.append(BLOCKS[max(0, min(8, eighths))], style)
        drawn.append("\n")
    signs = [" "] * (len(columns) + 1)
    for verdict in reversed(commentary.review.costliest()):
        column, sign = (
            _column(commentary.cursor.move_at(verdict.at), moves, len(columns)),
            grade_of(verdict).sign,
        )
        signs[column : column + len(sign)] = sign
    first, last = commentary.say("Move {n}.", n=1).rstrip("."), str(commentary.cursor.moves)
    drawn.append(" " * (MARGIN - 1) + "└" + "".join(signs).replace(" ", "─").removesuffix("─") + "\n", "dim")
    drawn.append(" " * MARGIN + first + last.rjust(len(columns) - len(first)), "dim")
    marked = {grade_of(verdict).sign: commentary.grade(verdict) for verdict in commentary.review.costliest()}
    if marked:
        legend = ", ".join(f"{sign} = {grade}" for sign, grade in marked.items())
        drawn.append("\n" + " " * MARGIN + legend, "dim")
    return drawn


def _column(move: int, moves: int, count: int) -> int:
    return (move - 1) * (count - 1) // max(1, moves - 1)


def _columns(points: list[Point], moves: int, count: int) -> list[tuple[float, str]]:
    """A column shows the worst mistake within it, or else the chance as it then stood."""
    places = [_column(point.move, moves, count) for point in points]
    columns = [(points[max(0, bisect_right(places, column) - 1)].chance, "green4") for column in range(count)]
    mistakes = [
        (verdict, place)
        for (_, _, verdict), place in zip(points, places, strict=True)
        if verdict and verdict.loss
    ]
    for verdict, place in sorted(mistakes, key=lambda mistake: mistake[0].loss):
        columns[place] = verdict.taken.chance, STYLES[grade_of(verdict).kind]
    return columns
