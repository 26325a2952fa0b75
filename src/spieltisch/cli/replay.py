import json
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.common import Braille, Json, Language, Level, Plain, reporting_errors
from spieltisch.core.record import Record
from spieltisch.terminal.replay import retell
from spieltisch.terminal.screen import Screen
from spieltisch.text.detail import Detail


def replay(
    file: Path,
    as_json: Json = False,
    seat: Annotated[
        int | None, typer.Option(help="Tell it as this seat saw it, counting from 0: 0 is the page's seat 1.")
    ] = None,
    lang: Language = None,
    plain: Plain = False,
    braille: Braille = False,
    detail: Level = Detail.NORMAL,
) -> None:
    """Check a record and retell the game."""
    with reporting_errors(lang) as words:
        record = Record.read(file)
        state = record.replay()
        if as_json:
            outcome = record.outcome(state)
            summary: dict[str, object] = {
                "game": record.game.id,
                "options": record.game.written_options(),
                "steps": len(record.steps),
            }
            if record.stand_ins:
                summary["stand_ins"] = [takeover._asdict() for takeover in record.stand_ins]
            print(json.dumps(summary | {"outcome": outcome and outcome._asdict()}))
        else:
            retell(Screen(words, plain, braille, detail), record, state, seat)
