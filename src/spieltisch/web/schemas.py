"""What clients send and get: the bodies of the JSON interface, and last those of our own clients."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from spieltisch.tables.seat import Seat


class Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class NewTable(Strict):
    # A misspelt field would lay another game than the one that was meant.
    model_config = ConfigDict(extra="forbid")

    game: str
    options: dict[str, bool | int | str] = Field(default_factory=dict)
    seats: list[str] = Field(
        description='For each seat "human", "open" or a bot. Their number sets `players`.'
    )
    names: list[str] = Field(default_factory=list, description="By seat; an empty one gets a default.")
    pace: str = Field("fast", description="Of the bots: slow, normal, fast or instant.")
    hints: bool = Field(False, description="Whether several people may ask for hints. One alone always may.")
    timing: str = Field(
        "live", description="When a bot may sit in for a person: live, unhurried or no-stand-ins."
    )
    days: int | None = Field(None, description="For each move of an unhurried game: 1 to 14, by default 3.")


class CreatedTable(BaseModel):
    id: str
    tokens: list[str | None] = Field(description="A secret for each `human` seat.")
    invitation: str | None = Field(description="The secret that claims `open` seats, if there are any.")


class Claim(Strict):
    invitation: str
    seat: int | None = Field(None, description="By default the first open one.")
    name: str = ""


class ClaimedSeat(BaseModel):
    seat: int
    token: str


class Step(Strict):
    version: int = Field(description="The version that this step answers.")
    step: str


class ChatMessage(Strict):
    text: str


class NewOrders(Strict):
    answers: dict[str, str] = Field(
        description="By case: allow, veto or ask. They replace all earlier orders."
    )


class Version(Strict):
    version: int = Field(description="The table's latest.")


class OrderCase(BaseModel):
    key: str
    text: str
    answers: list[str] = Field(description="Those that it can be given.")


class Orders(BaseModel):
    answers: dict[str, str]
    until_my_turn: bool = Field(description="Everything is allowed until the caller's next turn.")
    cases: list[OrderCase] = Field(description="The first that fits and has an answer decides.")


class TableOutcome(BaseModel):
    winners: list[int]
    reason: str
    scores: list[int]


class StandIn(BaseModel):
    seat: int
    bot: str
    reason: Literal["resigned", "away", "returned", "failed"]
    after: int = Field(description="The number of steps before the bot took over.")


class SeatInfo(BaseModel):
    kind: str
    name: str
    holder: int | None = Field(description="People's seats with the same number are held by one client.")
    away: bool = Field(description="A bot sits in.")


def seat_infos(seats: Sequence[Seat], names: Sequence[str]) -> list[SeatInfo]:
    sitters = zip(seats, names, strict=True)
    return [SeatInfo(kind=seat.kind, name=name, holder=seat.holder, away=seat.away) for seat, name in sitters]


class TableStatus(BaseModel):
    version: int = Field(description="It only rises.")
    status: Literal["waiting", "playing", "over"]
    actor: int | None
    legal: list[str] = Field(description="Empty unless the caller is to act.")
    outcome: TableOutcome | None
    stand_ins: list[StandIn] = Field(description="After `resigned` or `away`, the seat's win is the bot's.")
    withheld: bool = Field(
        description="The caller is a spectator, and is told no step until the game is over."
    )


class News(TableStatus):
    sentences: list[str] = Field(description="What has happened since, in the language of Accept-Language.")
    afresh: bool = Field(description="A move was taken back, so `sentences` tell the game from its start.")


class WholeTable(TableStatus):
    game: str
    options: dict[str, bool | int | str]
    seat: int | None = Field(description="The caller's.")
    seats: list[SeatInfo]
    hints: bool = Field(description="The players may ask for hints.")
    timing: str
    days: int | None
    stand_in_at: float | None = Field(
        description="When the others may let a bot sit in for the actor, in seconds since 1970."
    )
    practice: bool = Field(description="A move was taken back, or the game went on from a record.")
    observation: dict[str, Any] = Field(description="What the caller knows now, by names.")
    view: dict[str, Any] = Field(description="All that the caller has seen. Its inner shape may change.")


class NewPlayer(Strict):
    name: str = ""


class CreatedPlayer(BaseModel):
    id: str
    token: str = Field(description="It opens all of the player's seats.")


class PlayerInfo(BaseModel):
    id: str
    name: str


class MyTable(BaseModel):
    id: str
    game: str
    status: Literal["waiting", "playing", "over"]
    your_turn: bool
    others_wait: bool = Field(description="It is the caller's turn, and other people sit at the table.")
    actor: int | None
    your_seats: list[int]
    seats: list[SeatInfo]
    outcome: TableOutcome | None
    result: Literal["won", "tied", "lost"] | None = Field(
        description="None until the end, and if a bot finished the game or the caller held several seats."
    )
    practice: bool
    moved_at: float = Field(description="Of the latest move, the start or the end, in seconds since 1970.")


class MyTables(BaseModel):
    tables: list[MyTable]
    next: str | None = Field(description="The value of `after` for the next page.")


class Results(BaseModel):
    won: int = 0
    lost: int = 0
    tied: int = 0


class Opponent(Results):
    kind: str = Field(description="`human` or a bot.")
    name: str


class GameProgress(Results):
    rating: float | None
    rated_games: int
    next_level: str | None = Field(description="The bot whose mark is nearest to the rating.")
    opponents: list[Opponent]


class Failure(BaseModel):
    code: str = Field(description="Stable.")
    message: str


class Hello(Strict):
    """A client's first message: who it is and how far it has read."""

    token: str | None = None
    version: int = Field(default=0, ge=0)
    notes: int = Field(default=0, ge=0)
    seat: int | None = None
    # Browsers do not all send Accept-Language when they open a socket.
    language: str = ""


class Poll(Hello):
    """A request for the next frame, from a client that cannot open a socket."""

    ticket: str = ""


class TypedLine(Strict):
    """With the fields of its `Dialog` and its `Sender`. A click on the board is sent as one too."""

    text: str
    version: int
    seat: int | None
    since: int = Field(0, ge=0)
    offered: list[str] = Field(default_factory=list)
    pending: str | None = None
    hinted: str | None = None
    first_sent: int | None = Field(None, ge=0)
