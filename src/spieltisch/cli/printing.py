from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.common import Language, Replace, Settings, VariantSource, reporting_errors
from spieltisch.cli.names import game_named
from spieltisch.core.files import check_writable, written_whole
from spieltisch.printing.job import DEFAULT_CELLS, DEFAULT_LINES, PrintJob
from spieltisch.text.words import printable


def print_game(
    game: str,
    output: Annotated[
        Path,
        typer.Option(
            metavar="FILE",
            readable=False,
            help="A .pdf; or braille labels, as .brf for an embosser or as .txt in Unicode braille.",
        ),
    ],
    settings: Settings = None,
    variant: VariantSource = None,
    paper: Annotated[str, typer.Option(metavar="A4|Letter", help="The PDF's paper size.")] = "A4",
    large: Annotated[bool, typer.Option("--large-print", help="Large type and larger pieces.")] = False,
    cells: Annotated[str, typer.Option(metavar="N", help="Braille cells in a line.")] = str(DEFAULT_CELLS),
    lines: Annotated[str, typer.Option(metavar="N", help="Braille lines on a page.")] = str(DEFAULT_LINES),
    replace: Replace = False,
    lang: Language = None,
) -> None:
    """Make a PDF of a game's rules and sheets, or braille labels."""
    with reporting_errors(lang) as words:
        chosen = game_named(game, settings, variant)
        job = PrintJob.parsed(output.suffix, paper, large, cells, lines)
        check_writable(output, replace=replace)
        with written_whole(output, replace=replace) as file:
            file.write(job.render(chosen, words.language))
        print(printable(words.say("Written to {path}.", path=output)))
        if job.ending != ".pdf":
            print(words.say("The key in print is at the end of the game's PDF."))
