"""Reading a person's lines at a local game, until one is a command for the table."""

from spieltisch.analysis.hints import Hint, hint, hint_lines
from spieltisch.bots.base import DEFAULT_SECONDS
from spieltisch.tables.dialog import Confirm, Declined, Dialog
from spieltisch.tables.playing import check_hints
from spieltisch.tables.table import Table
from spieltisch.terminal.screen import Screen
from spieltisch.text.commands import (
    KEYWORDS,
    MUTE,
    SAY,
    Answer,
    Narrowed,
    Quit,
    Refusal,
    Save,
    SetDetail,
    ShowHint,
    ShowRules,
    TableCommand,
)
from spieltisch.text.detail import level_line
from spieltisch.text.menu import choices
from spieltisch.text.parser import Meaning, confirmation_prompt
from spieltisch.text.presenter import Presenter

LOCAL_KEYWORDS = [keyword for keyword in KEYWORDS if keyword not in (SAY, MUTE)]


class TurnPrompt:
    """With no `seat` it shows only what is public. `since` marks where the latest news began."""

    def __init__(
        self, screen: Screen, presenter: Presenter, table: Table, seat: int | None, since: int
    ) -> None:
        self.screen = screen
        self.presenter = presenter
        self.table = table
        self.seat = seat
        self.view = table.view(seat)
        self.dialog = Dialog(since)
        self.hint: Hint | None = None

    def show_menu(self) -> None:
        legal = self.view.legal_steps()
        offered = self.dialog.offered or legal
        self.screen.menu(choices(self.presenter, self.view, offered))
        if len(offered) < len(legal):
            self.screen.write(self.presenter.say("0 goes back."), "dim")

    def command(self) -> TableCommand | Save | Quit:
        """Raises a `TableError` for a hint that the table does not allow."""
        while True:
            asking = confirmation_prompt(self.presenter.words) if self.dialog.pending else None
            match self._read(asking or self.presenter.prompt(self.view)):
                case TableCommand() | Save() | Quit() as command:
                    return command
                case Confirm(question):
                    self.screen.write(question, "bold")
                case Narrowed(steps):
                    self.dialog.offered = steps
                    self.show_menu()
                case Declined(text):
                    self.screen.write(text)
                case Refusal(text):
                    self.screen.write(text, "red")
                case ShowHint():
                    check_hints(self.table, self.seat)
                    self.hint = self.hint or hint(self.view, seconds=DEFAULT_SECONDS)
                    self.dialog.hinted = self.hint.step
                    self.screen.write("\n".join(hint_lines(self.presenter, self.view, self.hint)))

    def ready(self, prompt: str) -> Meaning | Confirm | Declined:
        """Waits for any line that is no question."""
        while (meaning := self._read(prompt)) is None:
            pass
        return meaning

    def _read(self, prompt: str) -> Meaning | Confirm | Declined | None:
        """None for a question, which is answered here."""
        line, dialog = self.screen.read(prompt), self.dialog
        meaning = (
            dialog.meaning(line, self.table, self.seat, self.presenter, LOCAL_KEYWORDS)
            if line.strip()
            else Narrowed(())
        )
        if not isinstance(meaning, Answer):
            dialog.pending = meaning.pending if isinstance(meaning, Confirm) else None
        match meaning:
            case Answer(lines):
                self.screen.write("\n".join(lines))
            case ShowRules():
                self.screen.page(self.presenter.rules())
            case SetDetail(level):
                self.screen.detail = self.presenter.detail = level
                self.screen.write(level_line(self.presenter.words, level))
            case _:
                return meaning
        return None
