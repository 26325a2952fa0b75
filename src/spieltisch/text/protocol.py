"""What a server tells a terminal that has joined one of its tables.

The server does all the wording, so the two need not be of one version, nor have the same games. Only a
bot at the terminal needs both, since it is sent events.
"""

from functools import cache
from importlib.metadata import version
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field

from spieltisch.core.events import Event, StepEvents
from spieltisch.core.registry import GAMES, installed
from spieltisch.text.words import printable

KEY_COOKIE = "spieltisch_key"
DETAIL_COOKIE = "spieltisch_detail"

# No server gets to steer the terminal.
Text = Annotated[str, AfterValidator(printable)]
Paragraphs = Annotated[str, AfterValidator(lambda page: "\n".join(map(printable, page.splitlines())))]


@cache
def software(game: str) -> str:
    """The packages that give a game's events their meaning, with their versions."""
    versions = {"spieltisch": version("spieltisch")}
    if (point := installed(GAMES).get(game)) and point.dist:
        versions[point.dist.name] = point.dist.version
    return ", ".join(f"{name} {number}" for name, number in versions.items())


class Rules(BaseModel):
    game: Text
    options: dict[str, bool | int | str]
    software: Text


class JoinInfo(BaseModel):
    """A table before one sits down."""

    protocol: Literal[1]
    game: Text
    introduction: list[Text]
    # The lines of the introduction that someone should read before they take a seat.
    terms: list[Text] = []
    names: list[Text]
    partners: dict[int, Text] = {}
    own: list[int]
    open: list[int]
    # The seats of a private link that several players shared. One of them has to be named.
    choose: list[int] = []
    # The latest table that a private link has followed its seat to.
    rematch: str | None = None
    # A released server sends none, and can seat no bot.
    rules: Rules | None = None


class SignedIn(BaseModel):
    """The answer to a personal link."""

    name: Text
    done: bool
    # For a device that has games of its own: whether they are the same person's.
    question: Text = ""


class MyGame(BaseModel):
    id: Annotated[str, Field(pattern="^[0-9a-f]+$")]
    game: Text
    state: Text
    company: Text
    ago: Text


class MyGames(BaseModel):
    games: list[MyGame]
    # The cursor of the next page.
    next: str | None


# An event's kind, facts, secret and witnesses.
SentEvent = tuple[str, tuple[int, ...], tuple[int, ...], int]


def sent(events: StepEvents) -> list[SentEvent]:
    return [(event.kind, event.facts, event.secret, event.witnesses) for event in events]


def received(events: list[SentEvent]) -> StepEvents:
    return tuple(Event(*fields) for fields in events)


class SeatEvents(BaseModel):
    """What a seat has seen since some version, from which a bot's view is built."""

    version: int
    # False if a move was taken back. Then `steps` begin at the start.
    goes_on: bool
    steps: list[list[SentEvent]]
    # Empty unless the seat is to choose.
    legal: list[str]


class NewsLine(BaseModel):
    text: Text
    chat: bool = False
    # The prompt at which a player's terminal waits after this line.
    pause: Text = ""


class MenuLine(BaseModel):
    text: Text
    note: Text
    short: Text


class Frame(BaseModel):
    version: int
    notes: int
    # The steps before the latest news, for the question `last`.
    since: int
    # waiting, playing, deciding or over
    phase: str
    # False between the steps of bots.
    at_rest: bool
    news: list[NewsLine]
    status: Text
    prompt: Text
    notices: list[Text]
    # While deciding and at the end: the table as lines, or as rows of texts with their Rich styles.
    lines: list[Text] = []
    picture: list[list[tuple[Text, str]]] = []
    # A mere answer, or a further step of the same turn.
    goes_on: bool = False
    menu: list[MenuLine] = []
    # While the clock of a quick response runs: the line that stops it.
    stop_clock: str | None = None


class Polled(BaseModel):
    """One frame by a plain request. An empty one says that there is no news."""

    frame: dict[str, Any]
    # For the next request.
    ticket: str
    # False if the ticket sent was unknown. Such an answer comes at once, so the client should pause.
    resumed: bool


class Reply(BaseModel):
    # A list as the default would be deep-copied for each move.
    lines: list[Text] = Field(default_factory=list)
    refused: Text | None = None
    taken: bool = False
    stale: bool = False
    menu: list[MenuLine] = Field(default_factory=list)
    # To be sent back with the next line.
    offered: list[str] | None = None
    pending: str | None = None
    hinted: str | None = None
    still_pending: bool = False
    rules: Paragraphs | None = None
    leave: bool = False
    # The table to move to, and the seat there.
    next_table: str | None = None
    seat: int | None = None
    detail: str | None = None
    # Released clients know only `mute`, and take it as a switch.
    mute: bool = False
    muted: bool | None = None
