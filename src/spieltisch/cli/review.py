import json
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.analysis.commentary import grade_of
from spieltisch.analysis.cursor import default_seat
from spieltisch.analysis.reviews import Review, ReviewPlan
from spieltisch.analysis.timeline import Timeline
from spieltisch.analysis.turning_point import lost_to_the_cards, turning_point
from spieltisch.cli.common import Braille, Json, Language, Level, Plain, reporting_errors
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.game import check_seat
from spieltisch.core.record import Record
from spieltisch.terminal.review import review_game, weighed
from spieltisch.terminal.screen import Screen
from spieltisch.text.detail import Detail


def review(
    file: Path,
    seat: Annotated[
        int | None,
        typer.Option(
            help="Whose decisions to judge, counting from 0: 0 is the page's seat 1."
            " The default is the first person's."
        ),
    ] = None,
    effort: Annotated[
        int | None, typer.Option(help="Simulations for each decision. More find smaller mistakes.")
    ] = None,
    jobs: Annotated[int | None, typer.Option(help="Processes. The default is one for each core.")] = None,
    as_json: Json = False,
    lang: Language = None,
    plain: Plain = False,
    braille: Braille = False,
    detail: Level = Detail.NORMAL,
) -> None:
    """Go through a record, and judge one seat's decisions."""
    with reporting_errors(lang) as words:
        for name, number in (("--effort", effort), ("--jobs", jobs)):
            if number is not None and number < 1:
                raise InputError(
                    Phrase("{name} must be 1 or more, not {value}.", name=name, value=quoted(number))
                )
        record, screen = Record.read(file), Screen(words, plain, braille, detail)
        seat = default_seat(record) if seat is None else seat
        check_seat(record.game, seat)
        if as_json:
            timeline = Timeline(record)
            found = weighed(screen, ReviewPlan.of(timeline, seat, effort), jobs)
            print(json.dumps({"game": record.game.id, **_as_data(timeline, found)}))
        else:
            review_game(screen, record, seat, effort, jobs)


def _as_data(timeline: Timeline, found: Review) -> dict[str, object]:
    decisions = [
        {
            "index": verdict.at,
            "played": verdict.played,
            "best": verdict.best.step,
            "loss": verdict.loss,
            "chance": verdict.taken.chance,
            "best_chance": verdict.best.chance,
            "noise": verdict.noise,
            "grade": grade_of(verdict).kind,
        }
        for verdict in found.verdicts
    ]
    costliest = [verdict.at for verdict in found.costliest()]
    point = turning_point(timeline, found)
    return {
        "seat": found.seat,
        "decisions": decisions,
        "costliest": costliest,
        "skipped": found.skipped,
        "turning_point": point.at if point else None,
        "lost_to_the_cards": lost_to_the_cards(timeline, found),
    }
