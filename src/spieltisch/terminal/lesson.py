"""A game's first lesson at the terminal."""

import contextlib
from pathlib import Path

from spieltisch.core.errors import InputError
from spieltisch.core.files import make_folder, write_whole
from spieltisch.core.home import home
from spieltisch.core.title import Title
from spieltisch.lessons import LEARNER, LessonProgress, has_lesson, lesson_of
from spieltisch.lessons.tutor import Guidance, Tutor
from spieltisch.terminal.screen import Screen, is_typing
from spieltisch.terminal.table import show_table
from spieltisch.text.commands import HINT, QUIT, UNDO, Answer, Narrowed, Quit, Refusal, ShowRules
from spieltisch.text.menu import Choice, choices
from spieltisch.text.presenter import minutes_text


def offer_lesson(screen: Screen, title: Title) -> None:
    """Once for each game, and only to a person: input from a pipe was not written for this question."""
    if not (has_lesson(title) and is_typing()) or not _note_as_met(title):
        return
    say = screen.words.say
    length = minutes_text(lesson_of(title).script.minutes, screen.words)
    menu = [Choice(say("Take the lesson"), length, ()), Choice(say("Play at once"), "", ())]
    if screen.choose(say("Is this game new to you?"), menu) == 0 and teach(screen, title):
        screen.read(say("Press Enter to play"))


def teach(screen: Screen, title: Title) -> Tutor | None:
    """The tutor of the lesson's end, or None if the learner left before it."""
    tutor = Tutor(LessonProgress(lesson_of(title)), screen.words, screen.detail)
    _note_as_met(title)
    _introduce(screen, tutor)
    while tutor.task:
        progress = _ask(screen, tutor)
        if progress is None:
            return None
        onwards = len(progress.taken) > len(tutor.progress.taken)
        tutor = Tutor(progress, screen.words, screen.detail)
        screen.write()
        for sentence in tutor.news if onwards else ():
            screen.write(sentence)
        # Plain text is read aloud, so as in a game it gives the table only when the others have played.
        if not screen.plain or (tutor.task and (not onwards or _others_played(progress))):
            show_table(screen, tutor.presenter, tutor.view)
    screen.write()
    screen.write(tutor.heading, "bold green")
    screen.write(tutor.text)
    screen.write()
    screen.write(tutor.tips_heading, "bold")
    for tip in tutor.tips:
        screen.write(f"- {tip}")
    screen.write()
    return tutor


def _met(title: Title) -> Path:
    return home() / "lessons" / title.id


def _note_as_met(title: Title) -> bool:
    """Whether that is news. Where nothing can be noted it is not, or the offer would come every time."""
    with contextlib.suppress(InputError, OSError):
        if not _met(title).exists():
            make_folder(_met(title).parent)
            write_whole(_met(title), "")
            return True
    return False


def _others_played(progress: LessonProgress) -> bool:
    return any(moment.actor != LEARNER for moment in progress.moments())


def _introduce(screen: Screen, tutor: Tutor) -> None:
    screen.write()
    screen.write(tutor.title, "bold underline")
    screen.write(
        tutor.say(
            'Type the number of a move. "{hint}" helps, "{undo}" goes back, and "{quit}" leaves the lesson.',
            hint=HINT,
            undo=UNDO,
            quit=QUIT,
        ),
        "dim",
    )
    # The goal is the first thing heard, and on a short screen the picture must not push it out of sight.
    if not screen.plain:
        show_table(screen, tutor.presenter, tutor.view)
    screen.write()
    screen.write(tutor.goal, "bold")
    if screen.plain:
        show_table(screen, tutor.presenter, tutor.view)


def _ask(screen: Screen, tutor: Tutor) -> LessonProgress | None:
    """None if the learner quits."""
    screen.write()
    screen.write(tutor.heading, "bold cyan")
    if tutor.recap:
        screen.write(tutor.recap)
    screen.write(tutor.text)
    screen.write(tutor.ask, "bold")
    offered = _menu(screen, tutor, tuple(tutor.view.legal_steps()))
    while True:
        line = screen.read(tutor.presenter.prompt(tutor.view))
        match tutor.meaning(line, offered) if line.strip() else Narrowed(offered):
            case LessonProgress() as progress:
                return progress
            case Guidance(text, step):
                screen.write(text, "yellow")
                offered = _menu(screen, tutor, (step,))
            case Narrowed(steps):
                offered = _menu(screen, tutor, steps)
            case Answer(lines):
                screen.write("\n".join(lines))
            case Refusal(text):
                screen.write(text, "red")
            case ShowRules():
                screen.page(tutor.presenter.rules())
            case Quit():
                return None


def _menu(screen: Screen, tutor: Tutor, steps: tuple[str, ...]) -> tuple[str, ...]:
    screen.menu(choices(tutor.presenter, tutor.view, steps))
    if len(steps) < len(tutor.view.legal_steps()):
        screen.write(tutor.say("0 goes back."), "dim")
    return steps
