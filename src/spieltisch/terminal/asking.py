"""Asking a person for one step."""

import pkgutil
from collections.abc import Sequence

from spieltisch.analysis.hints import Hint, hint, hint_lines
from spieltisch.bots.base import DEFAULT_SECONDS
from spieltisch.core.errors import Phrase
from spieltisch.core.game import View
from spieltisch.terminal.screen import Screen
from spieltisch.text.commands import (
    Answer,
    Commands,
    Meaning,
    Move,
    Narrowed,
    Refusal,
    Wish,
    agreement,
    yes_and_no,
)
from spieltisch.text.detail import Detail, level_line
from spieltisch.text.menu import choices
from spieltisch.text.presenter import Presenter
from spieltisch.text.questions import DETAIL, HINT, QUIT, RESIGN, RULES, UNDO, USUAL_WISHES


def show_table(screen: Screen, presenter: Presenter, view: View) -> None:
    screen.write()
    picture = view.game.title.picture
    if screen.plain or picture is None:
        for line in (*presenter.table(view), *presenter.hand(view)):
            screen.write(line)
    else:
        screen.draw(pkgutil.resolve_name(picture)(presenter, view))


class Asking:
    """Questions are answered at every prompt. `since` marks where the latest news began.

    `wishes` are those beyond the usual ones that this player may utter.
    """

    def __init__(
        self, screen: Screen, presenter: Presenter, view: View, since: int, wishes: Sequence[Phrase] = ()
    ) -> None:
        self.screen = screen
        self.presenter = presenter
        self.view = view
        self.since = since
        self.wishes = (*USUAL_WISHES, DETAIL, *wishes)
        self.say = presenter.say
        self.hint: Hint | None = None
        self.offered = tuple(view.legal_steps())

    def step(self) -> str | Phrase:
        """A legal step, or the wish to quit, to resign or to take back."""
        prompt = self.presenter.prompt(self.view)
        self.screen.write(self.presenter.task(self.view), "bold")
        self._menu()
        while True:
            match self._meaning(self.screen.read(prompt)):
                case Move(step, confirm) if confirm is None or self._confirmed(confirm):
                    return step
                case Wish(word) if word is QUIT or word is UNDO:
                    return word
                case Wish(word) if word is RESIGN and self._confirmed(
                    self.say("Do you really want to resign?")
                ):
                    return word
                case Narrowed(steps):
                    self.offered = steps
                    self._menu()
                case Refusal(text):
                    self.screen.write(text, "red")

    def ready(self, prompt: str) -> bool:
        """Waits for any line that is no question. False if it is the wish to quit."""
        while (meaning := self._meaning(self.screen.read(prompt))) is None:
            pass
        return meaning != Wish(QUIT)

    def _menu(self) -> None:
        self.screen.menu(choices(self.presenter, self.view, self.offered))
        if len(self.offered) < len(self.view.legal_steps()):
            self.screen.write(self.say("0 goes back."), "dim")

    def _meaning(self, line: str) -> Meaning | None:
        """None for a question, which is answered here."""
        if not line.strip():
            return Narrowed(self.offered)
        advised = self.hint.step if self.hint else None
        meaning = Commands(self.presenter, self.view, self.since, self.offered, self.wishes, advised).meaning(
            line
        )
        if isinstance(meaning, Answer):
            self.screen.write("\n".join(meaning.lines))
        elif meaning == Wish(RULES):
            self.screen.page(self.presenter.rules())
        elif meaning == Wish(HINT):
            self.hint = self.hint or hint(self.view, seconds=DEFAULT_SECONDS)
            self.screen.write("\n".join(hint_lines(self.presenter, self.view, self.hint)))
        elif isinstance(meaning, Wish) and meaning.word is DETAIL:
            self.screen.detail = self.presenter.detail = Detail(meaning.text)
            self.screen.write(level_line(self.presenter.words, self.presenter.detail))
        else:
            return meaning
        return None

    def _confirmed(self, question: str) -> bool:
        self.screen.write(question, "bold")
        while True:
            line = self.screen.read("1 {}, 2 {}".format(*yes_and_no(self.presenter.words)))
            agreed = agreement(self.presenter.words, line)
            if agreed:
                return True
            if agreed is False or self._meaning(line) is not None:
                self.screen.write(self.say("Nothing was played."))
                return False
