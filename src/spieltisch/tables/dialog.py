"""What a line typed at a table means, given the lines before it: menus in stages, and confirmation."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spieltisch.core.errors import Phrase
from spieltisch.tables.table import Table
from spieltisch.text import commands
from spieltisch.text.commands import DETAIL, KEYWORDS, MUTE, QUIT, RULES, SAY, Answer, Command, Move, Resign
from spieltisch.text.menu import tokens
from spieltisch.text.parser import Meaning, Parser, agreement
from spieltisch.text.presenter import Presenter, Question
from spieltisch.text.questions import Questions

# In place of a step that waits for its confirmation.
RESIGNING = "resign"
START, STAND_IN, BACK = Phrase("start with bots"), Phrase("stand in"), Phrase("i am back")
REMATCH = Phrase("rematch")
PASS_TURN, ASK_LESS, ASK_ALWAYS = Phrase("allow all"), Phrase("ask less"), Phrase("ask always")
# For the buttons that no notice will mention.
BUTTON_HELP = {
    STAND_IN: Phrase('If someone keeps you waiting, "{word}" lets a bot play for them.', word=STAND_IN),
    PASS_TURN: Phrase('"{word}" lets the rest of a turn pass.', word=PASS_TURN),
    ASK_LESS: Phrase(
        '"{word}" spares you questions without a choice, which others may notice.', word=ASK_LESS
    ),
}
ORDER_TEXTS = {
    True: Phrase('You are asked only when you have a choice. "{word}" ends that.', word=ASK_ALWAYS),
    False: Phrase("You are asked about every card."),
}


class Confirm(NamedTuple):
    question: str
    # For the dialog of the next line.
    pending: str


class Declined(NamedTuple):
    text: str


@dataclass
class Dialog:
    """What a front end remembers during one decision. A server keeps none: its clients send it along."""

    # The number of steps before the latest news.
    since: int = 0
    # The steps of a narrowed menu.
    offered: Sequence[str] = ()
    # The step that waits for a yes, or RESIGNING.
    pending: str | None = None
    # The step of the hint on show, which needs no warning.
    hinted: str | None = None

    def meaning(
        self,
        text: str,
        table: Table,
        seat: int | None,
        presenter: Presenter,
        keywords: Collection[Phrase] = KEYWORDS,
    ) -> Meaning | Confirm | Declined:
        """A command that comes from here needs no further confirmation."""
        words = presenter.words
        if self.pending is not None and (agreed := agreement(words, text)) is not None:
            if not agreed:
                return Declined(words.say("Nothing was played."))
            return Resign() if self.pending == RESIGNING else Move(self.pending)
        for name, command in buttons(table).items() if seat is not None else ():
            if tokens(text) in (tokens(words.phrase(name)), tokens(name.text)):
                return command
        view = table.open_view if table.outcome else table.state.view(seat)
        parser = Parser(presenter, view, self.since, self.offered, keywords, self.hinted)
        if table.undealt:
            parser.questions = _OnlyHelp(presenter, 0, (), (RULES, SAY, QUIT, MUTE, DETAIL))
        match parser.parse(text):
            case commands.Refusal() if table.undealt:
                return Answer([table.waiting_text(words)])
            case Resign():
                return Confirm(words.say("Do you really want to resign?"), RESIGNING)
            case Move(step, confirm) if confirm:
                return Confirm(confirm, step)
            case meaning:
                return meaning


class _OnlyHelp(Questions):
    """Before the game no card is dealt, so no other question has an answer."""

    def all(self) -> list[Question]:
        return [question for question in super().all() if question.answer == self.help]


def buttons(table: Table) -> dict[Phrase, Command]:
    """What the page has buttons for now. A player may also type their names, in full."""
    if table.outcome:
        return {REMATCH: commands.Rematch()}
    found: dict[Phrase, Command] = {START: commands.StartWithBots(), BACK: commands.ComeBack()}
    if not table.alone:
        found[STAND_IN] = commands.StandIn()
    if table.game.title.responses:
        found[PASS_TURN] = commands.PassTurn()
    if table.game.title.responses and not table.alone:
        found |= {ASK_LESS: commands.PassIfForced(True), ASK_ALWAYS: commands.PassIfForced(False)}
    return found
