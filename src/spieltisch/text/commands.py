"""What a player can ask for, as values. A typed line, a button and a request all become one of these.

Each says what is wanted and not what is to change, so that one sent twice does no more than once.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from spieltisch.core.errors import Phrase
from spieltisch.text.detail import Detail


@dataclass(frozen=True)
class Command:
    pass


class TableCommand(Command):
    """It changes a table, by `tables.apply`. The other commands are the front end's to carry out."""


@dataclass(frozen=True)
class Move(TableCommand):
    step: str
    # A question to which the player must first say yes.
    confirm: str | None = None


@dataclass(frozen=True)
class Chat(TableCommand):
    text: str


@dataclass(frozen=True)
class SetPace(TableCommand):
    pace: str


@dataclass(frozen=True)
class QuickResponses(TableCommand):
    on: bool


@dataclass(frozen=True)
class PlayForced(TableCommand):
    on: bool


@dataclass(frozen=True)
class SetOrders(TableCommand):
    # By the key of a case. They replace all earlier orders.
    answers: Mapping[str, str]


@dataclass(frozen=True)
class SetDetail(Command):
    level: Detail


class Undo(TableCommand): ...


class Resign(TableCommand): ...


class PassTurn(TableCommand): ...


class PassUntilTurn(TableCommand): ...


class StopClock(TableCommand): ...


class Hurry(TableCommand): ...


class StandIn(TableCommand): ...


class ComeBack(TableCommand): ...


class StartWithBots(TableCommand): ...


@dataclass(frozen=True)
class Rematch(Command):
    # By how many levels the bots change.
    stronger: int = 0


class ShowHint(Command): ...


class ShowRules(Command): ...


@dataclass(frozen=True)
class Mute(Command):
    on: bool = True


class Save(Command): ...


class Quit(Command): ...


# A typed line that is no command is one of these three.
class Answer(NamedTuple):
    lines: list[str]


class Refusal(NamedTuple):
    text: str


class Narrowed(NamedTuple):
    """The next menu is about these steps."""

    steps: tuple[str, ...]


RULES, RESIGN, QUIT = Phrase("rules"), Phrase("resign"), Phrase("quit")
HINT, UNDO, DETAIL = Phrase("hint"), Phrase("undo"), Phrase("detail")
SAY, MUTE = Phrase("say"), Phrase("mute")
USUAL_KEYWORDS = (RULES, RESIGN, QUIT)
# Each with its line of the help.
KEYWORDS = {
    HINT: Phrase("the expert's move, and why"),
    UNDO: Phrase("take back your last move"),
    DETAIL: Phrase("how much is told; add brief, normal or teaching"),
    SAY: Phrase("write to the table; add your message"),
    MUTE: Phrase('silence the chat; "unmute" ends that'),
    RULES: Phrase("the rules of this game"),
    RESIGN: Phrase("give up"),
    QUIT: Phrase("leave, and go on another time"),
}


class Synonym(NamedTuple):
    """Other words for a command. They count only in full, so they take no beginning from a keyword."""

    # Separated by commas.
    wordings: Phrase
    # The front end must take this one.
    keyword: Phrase
    command: Command


SYNONYMS = [
    Synonym(Phrase("exit, leave, bye, save and quit, save and exit"), QUIT, Quit()),
    Synonym(Phrase("take back, takeback, take it back, take back my move"), UNDO, Undo()),
    Synonym(Phrase("give up, i give up, surrender, concede"), RESIGN, Resign()),
    Synonym(Phrase("unmute, mute off"), MUTE, Mute(False)),
    # Every game that can be resigned is also saved.
    Synonym(Phrase("save, save game, save the game"), RESIGN, Save()),
]
