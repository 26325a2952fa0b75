"""What a line typed at a table means, given the lines before it: menus in stages, and confirmation."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from spieltisch.core.errors import Phrase
from spieltisch.tables.order_texts import OFF, ORDERS, UNTIL_TURN, USUAL, typed_orders
from spieltisch.tables.rematch import other_bots
from spieltisch.tables.table import WINDOW_SECONDS, Table
from spieltisch.tables.timing import NO_STAND_INS
from spieltisch.text import commands
from spieltisch.text.commands import DETAIL, KEYWORDS, MUTE, QUIT, RULES, SAY, Answer, Command, Move, Resign
from spieltisch.text.menu import tokens
from spieltisch.text.parser import Meaning, Parser, agreement
from spieltisch.text.presenter import Presenter, Question
from spieltisch.text.questions import Questions
from spieltisch.text.words import Words

# In place of a step that waits for its confirmation.
RESIGNING = "resign"
START, STAND_IN, BACK = Phrase("start with bots"), Phrase("stand in"), Phrase("i am back")
REMATCH = Phrase("rematch")
OTHER_BOTS = {1: Phrase("stronger"), -1: Phrase("weaker")}
PASS_TURN, QUICK, ASK_ALWAYS = Phrase("allow all"), Phrase("quick vetoes"), Phrase("ask always")
# Version 0.1's words for being asked less.
ASK_LESS = Phrase("ask less")
WAIT, HURRY, PACE = Phrase("wait"), Phrase("hurry"), Phrase("pace")
PLAY_FORCED, ASK_FORCED = Phrase("autoplay on"), Phrase("autoplay off")
SET_PACE = {
    "slow": Phrase("pace slow"),
    "normal": Phrase("pace normal"),
    "fast": Phrase("pace fast"),
    "instant": Phrase("pace instant"),
}
PACE_NAMES = {
    "slow": Phrase("Slow"),
    "normal": Phrase("Normal"),
    "fast": Phrase("Fast"),
    "instant": Phrase("At once"),
}
# For the buttons that no notice will mention.
BUTTON_HELP = {
    STAND_IN: Phrase('If someone keeps you waiting, "{word}" lets a bot play for them.', word=STAND_IN),
    PASS_TURN: Phrase('"{word}" lets the rest of a turn pass.', word=PASS_TURN),
    HURRY: Phrase('"{word}" speeds up the bots for now, and "{pace}" for good.', word=HURRY, pace=PACE),
}
OFFERS = {
    ORDERS: Phrase(
        '"{word}" answers cards ahead of time, so that the game need not wait for you.', word=ORDERS
    ),
    QUICK: Phrase(
        '"{word}" allows each card after {n} seconds, unless you stop the clock.',
        word=QUICK,
        n=int(WINDOW_SECONDS),
    ),
    PLAY_FORCED: Phrase(
        '"{word}" plays your only move for you, where that gives nothing away.', word=PLAY_FORCED
    ),
}
ORDER_TEXTS: dict[Command, Phrase] = {
    commands.QuickResponses(True): Phrase(
        'From now on each card is allowed after {n} seconds, unless you say "{wait}". "{word}" ends that.',
        n=int(WINDOW_SECONDS),
        wait=WAIT,
        word=ASK_ALWAYS,
    ),
    commands.QuickResponses(False): Phrase("You are asked about every card."),
    commands.PlayForced(True): Phrase(
        'Your only move is played for you, where that gives nothing away. "{word}" ends that.',
        word=ASK_FORCED,
    ),
    commands.PlayForced(False): Phrase("You play every move yourself."),
    commands.StopClock(): Phrase("Take your time. No clock is running."),
}
# These need nobody's cards to be up.
FOR_A_DEVICE = (commands.StopClock, commands.Hurry, commands.SetPace)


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
        if not text.isdecimal() and (pressed := _button(tokens(text), table, seat, presenter)) is not None:
            return pressed
        view = table.open_view if table.outcome else table.view(seat)
        parser = Parser(presenter, view, self.since, self.offered, keywords, self.hinted)
        if table.undealt:
            parser.questions = _OnlyHelp(presenter, 0, (), (RULES, SAY, QUIT, MUTE, DETAIL))
        elif seat is not None:
            parser.questions.more_help = partial(_button_help, table)
        match parser.parse(text):
            case commands.Refusal() if table.undealt:
                return Answer([table.waiting_text(words)])
            case Resign():
                return Confirm(words.say("Do you really want to resign?"), RESIGNING)
            case Move(step, confirm) if confirm:
                return Confirm(confirm, step)
            case meaning:
                return meaning


def _button(typed: list[str], table: Table, seat: int | None, presenter: Presenter) -> Meaning | None:
    words, pressable = presenter.words, buttons(table)
    for name, command in pressable.items():
        if _names(words, name, typed) and (seat is not None or isinstance(command, FOR_A_DEVICE)):
            return command
    if seat is not None and USUAL in pressable and _names(words, ORDERS, typed[:1]):
        return typed_orders(typed[1:], table, seat, presenter)
    if not table.outcome and _names(words, PACE, typed[:1]):
        known = ", ".join(map(words.phrase, SET_PACE.values()))
        return Answer([words.say("To set the bots' pace, type one of: {known}.", known=known)])
    return None


def _button_help(table: Table) -> list[Phrase]:
    named = worth_naming(table)
    return [text for name, text in (BUTTON_HELP | OFFERS).items() if name in named]


def _names(words: Words, name: Phrase, typed: list[str]) -> bool:
    return typed in _spellings(words, name)


@lru_cache(maxsize=1000)
def _spellings(words: Words, name: Phrase) -> tuple[list[str], list[str]]:
    return tokens(words.phrase(name)), tokens(name.text)


class _OnlyHelp(Questions):
    """Before the game no card is dealt, so no other question has an answer."""

    def all(self) -> list[Question]:
        return [question for question in super().all() if question.answer == self.help]


def buttons(table: Table) -> dict[Phrase, Command]:
    """What the page has buttons for now. A player may also type their names, in full."""
    if table.outcome:
        others = {word: commands.Rematch(by) for by, word in OTHER_BOTS.items() if other_bots(table, by)}
        return {REMATCH: commands.Rematch(), **others}
    found: dict[Phrase, Command] = {START: commands.StartWithBots(), BACK: commands.ComeBack()}
    if not table.alone:
        found[STAND_IN] = commands.StandIn()
    if table.game.title.responses:
        found[PASS_TURN] = commands.PassTurn()
    if table.game.title.responses and not table.alone:
        quick = commands.QuickResponses(True)
        found |= {QUICK: quick, ASK_LESS: quick, ASK_ALWAYS: commands.QuickResponses(False)}
        found[WAIT] = commands.StopClock()
    if table.allows_orders:
        found |= {USUAL: commands.SetOrders(table.order_book.usual), OFF: commands.SetOrders({})}
        found[UNTIL_TURN] = commands.PassUntilTurn()
    if table.has_bots and not table.local:
        found[HURRY] = commands.Hurry()
    found |= {PLAY_FORCED: commands.PlayForced(True), ASK_FORCED: commands.PlayForced(False)}
    return found | {name: commands.SetPace(pace) for pace, name in SET_PACE.items()}


def worth_naming(table: Table) -> set[Phrase]:
    """The commands for the help. The other buttons' names only get the reason why they do not work here."""
    named = set(buttons(table))
    if USUAL in named:
        named.add(ORDERS)
    if not table.allows_quick_responses:
        named.discard(QUICK)
    if table.timing.kind == NO_STAND_INS:
        named.discard(STAND_IN)
    return named


def offer(table: Table, seat: int | None) -> Phrase | None:
    """The order that would spare this person the present question, if they have not yet said yes or no."""
    if seat is None or seat != table.deciding:
        return None
    order = table.seats[seat].order
    if table.timing.slow and table.allows_orders and table.actors_view.is_response:
        return ORDERS if order.answers is None else None
    if table.allows_quick_responses and table.actors_view.is_response:
        return QUICK if order.quick_responses is None else None
    return PLAY_FORCED if order.forced_steps is None and table.openly_forced else None


def acknowledgement(table: Table, command: Command) -> Phrase | None:
    """For a command that has led to this table and makes no news."""
    match command:
        case commands.SetPace(pace):
            return Phrase("The bots' pace is now: {pace}.", pace=PACE_NAMES[pace])
        case commands.Hurry() if table.hurrying and table.hurrying != table.attending:
            return Phrase("The bots hurry once everyone at the table has asked for it.")
    return ORDER_TEXTS.get(command)
