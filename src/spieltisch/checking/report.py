"""A report on the screen."""

from spieltisch.checking.faults import Fault
from spieltisch.checking.suite import Report
from spieltisch.core.errors import InputError
from spieltisch.core.files import make_folder, write_whole
from spieltisch.core.home import home
from spieltisch.terminal.screen import Screen
from spieltisch.text.shell import shell_word
from spieltisch.text.words import printable

SHOWN_STEPS = 100


def show(screen: Screen, game_id: str, report: Report) -> None:
    words = screen.words
    if report.fault:
        _show_fault(screen, game_id, report.fault)
        return
    if report.deal:
        screen.write(words.say("Who sees what of one deal"), "bold")
        for line in report.deal:
            screen.write(printable(line))
        screen.write()
    for note in report.notes:
        screen.write(printable(words.phrase(note)), "yellow")
    screen.write(
        words.say(
            "No fault found in {game}. Random games: {games}. Steps: {steps}. Sets of options: {sets}.",
            game=game_id,
            games=report.games,
            steps=report.steps,
            sets=report.option_sets,
        ),
        "bold green",
    )


def _show_fault(screen: Screen, game_id: str, fault: Fault) -> None:
    words = screen.words
    screen.write(printable(words.say("There is a fault in {method}.", method=fault.method)), "bold red")
    screen.write(printable(words.phrase(fault.problem)))
    if fault.place:
        file, line, code = fault.place
        screen.write_for_copying(printable(words.say("{file}, line {line}:", file=file, line=line)))
        screen.write_for_copying(f"    {printable(code)}")
    if fault.viewer or fault.options or fault.steps:
        screen.write()
    if fault.viewer:
        screen.write(words.phrase(fault.viewer))
    if fault.options:
        screen.write(printable(words.say("The options were {options}.", options=fault.options)))
    if not fault.steps:
        return
    count = len(fault.steps)
    screen.write(
        words.say_n(
            "The shortest failing record found has {n} step:",
            "The shortest failing record found has {n} steps:",
            count,
        )
    )
    for number in range(max(0, count - SHOWN_STEPS), count):
        screen.write(f"{number + 1}. {printable(fault.steps[number])}")
    path = home() / "checks" / f"{game_id}.json"
    try:
        make_folder(path.parent)
        write_whole(path, fault.record)
    except InputError as error:
        screen.write(printable(words.phrase(error.phrase)))
        return
    screen.write(words.say("To replay it:"))
    screen.write_command(f"replay {shell_word(path)}")
