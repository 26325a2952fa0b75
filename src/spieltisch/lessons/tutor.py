"""What a lesson says, and what it makes of a typed line. Terminal and browser share it."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from spieltisch.core.errors import Phrase
from spieltisch.core.game import View
from spieltisch.lessons.lesson import LEARNER, LessonProgress
from spieltisch.text.commands import (
    HINT,
    QUIT,
    RULES,
    UNDO,
    Answer,
    Command,
    Move,
    Narrowed,
    Refusal,
    ShowHint,
    Undo,
)
from spieltisch.text.detail import Detail
from spieltisch.text.parser import Parser
from spieltisch.text.presenter import Presenter, presenter_for
from spieltisch.text.questions import Questions
from spieltisch.text.seats import default_names
from spieltisch.text.words import Words

LESSON_KEYWORDS = {
    HINT: Phrase("the move that the lesson asks for"),
    UNDO: Phrase("go back one move"),
    QUIT: Phrase("leave the lesson"),
}


class Guidance(NamedTuple):
    """For a miss or a hint. Nothing has changed, and the step that is asked for may now be shown."""

    text: str
    step: str


class Tutor:
    def __init__(self, progress: LessonProgress, words: Words, detail: Detail = Detail.NORMAL) -> None:
        self.progress = progress
        self.task = progress.task
        self.view = progress.view
        self.script = progress.lesson.script
        names = default_names(words, progress.lesson.seats)
        self.presenter = presenter_for(self.view.game, words, names, detail)
        self.say, self.phrase = self.presenter.say, self.presenter.words.phrase

    @property
    def title(self) -> str:
        return self.say("Lesson: {game}", game=self.presenter.about.name)

    @property
    def goal(self) -> str:
        return self.phrase(self.script.goal)

    @property
    def heading(self) -> str:
        if self.task is None:
            return self.say("Lesson complete")
        return self.say("Move {n} of {total}", n=len(self.progress.taken) + 1, total=len(self.script.tasks))

    @property
    def recap(self) -> str:
        return self.phrase(self.task.recap) if self.task and self.task.recap else ""

    @property
    def text(self) -> str:
        return self.phrase(self.task.text if self.task else self.script.end)

    @property
    def ask(self) -> str:
        """Empty at the end."""
        return self.phrase(self.task.ask) if self.task else ""

    @property
    def tips(self) -> list[str]:
        """Only at the end."""
        return [] if self.task else [self.phrase(tip) for tip in self.script.tips]

    @property
    def tips_heading(self) -> str:
        return self.say("Three tips")

    @property
    def lines(self) -> list[str]:
        lines = [line for line in (f"{self.heading}.", self.recap, self.text, self.ask) if line]
        return lines if self.task else [*lines, f"{self.tips_heading}.", *self.tips]

    @property
    def news(self) -> list[str]:
        return self.presenter.sentences(self.view.history.since(self.progress.since), LEARNER)

    @property
    def invitation(self) -> str:
        """To the first real game."""
        others = self.view.game.players - 1
        return self.presenter.say_n("Play against a level 1 bot", "Play against level 1 bots", others)

    def meaning(
        self, line: str, offered: Sequence[str] = ()
    ) -> LessonProgress | Guidance | Answer | Refusal | Narrowed | Command:
        """The command is `ShowRules` or `Quit`. Nothing needs confirming, since a miss changes nothing."""
        since = self.progress.since
        parser = Parser(self.presenter, self.view, since, offered, (RULES, *LESSON_KEYWORDS))
        parser.questions = _Questions(self, self.presenter, since, parser.offered)
        match parser.parse(line):
            case Move(step, _):
                if self.task and self.task.accepts(step) and (rival := parser.rival_card(line, step)):
                    return Guidance(rival, step)
                return self._tried(step)
            case ShowHint():
                return self._hint()
            case Undo():
                return (
                    self.progress.back() if self.progress.taken else Refusal(self.say("This is the start."))
                )
            case other:
                return other

    def _tried(self, step: str) -> LessonProgress | Guidance:
        assert self.task
        if self.task.accepts(step):
            return self.progress.after(step)
        for pattern, reply in self.task.replies.items():
            if fnmatchcase(step, pattern):
                return Guidance(self.phrase(reply), self.task.step)
        text = self.say(
            "In a real game you could choose “{move}”. This lesson goes on with “{wanted}”.",
            move=self._named(step),
            wanted=self._named(self.task.step),
        )
        return Guidance(text, self.task.step)

    def _hint(self) -> Guidance | Refusal:
        if self.task is None:
            return Refusal(self.say("The game is over."))
        text = self.say("This lesson goes on with “{wanted}”.", wanted=self._named(self.task.step))
        return Guidance(text, self.task.step)

    def _named(self, step: str) -> str:
        return self.presenter.step_text(self.view, step)


class _Questions(Questions):
    """`turn` repeats the lesson's text, and `help` says what the commands do in a lesson."""

    def __init__(self, tutor: Tutor, presenter: Presenter, since: int, offered: Sequence[str]) -> None:
        super().__init__(presenter, since, offered, (RULES, *LESSON_KEYWORDS))
        self.tutor = tutor

    def turn(self, view: View, _: str) -> list[str]:
        return self.tutor.lines

    def help(self, _: View, __: str) -> list[str]:
        usual = Questions(self.presenter, self.since, self.offered, (RULES,)).help(self.tutor.view, "")
        return usual + [
            self.say("{name}: {text}", name=word, text=text) for word, text in LESSON_KEYWORDS.items()
        ]
