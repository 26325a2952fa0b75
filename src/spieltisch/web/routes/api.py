"""The JSON interface."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Response, WebSocket

from spieltisch.bots.expert import check_plays
from spieltisch.core.errors import Phrase, quoted
from spieltisch.core.registry import find_title, seated, shared
from spieltisch.core.title import Title
from spieltisch.core.tokens import new_secret
from spieltisch.live.reading import read_from
from spieltisch.tables import links, seating
from spieltisch.tables.apply import Sender, acting_seat
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.notes import NOTE_TEXTS, WHO_PLAYS
from spieltisch.tables.order_texts import case_text
from spieltisch.tables.orders import check_orders
from spieltisch.tables.table import Table
from spieltisch.tables.timing import checked_timing
from spieltisch.text.commands import Chat, Move, PassUntilTurn, Resign, SetOrders, StandIn
from spieltisch.text.presenter import presenter_for
from spieltisch.text.results import with_notices
from spieltisch.text.seats import HUMAN, OPEN
from spieltisch.text.words import Words
from spieltisch.web import schemas
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.routes.commands import submit
from spieltisch.web.routes.identity import Token, TokenHolder
from spieltisch.web.routes.sockets import keep_informed
from spieltisch.web.schemas import Hello
from spieltisch.web.settings import Settings
from spieltisch.web.visitor import AnyVisitor, NamedRoom, Visitor

router = APIRouter(
    prefix="/api/tables",
    responses={"4XX": {"model": schemas.Failure}, 503: {"model": schemas.Failure}},
)
NO_SEAT = Phrase("This needs the token of a seat at this table, as Authorization: Bearer TOKEN.")


def seats_for(table: Table, token: str | None) -> list[int]:
    if seats := table.seats_of(token):
        return seats
    raise TableError(Code.unknown_token, NO_SEAT)


def seat_for(table: Table, token: str | None) -> int | None:
    """A shared device's key opens several seats. Then it speaks for the one that is to act."""
    if token is None:
        return None
    seats = seats_for(table, token)
    return table.actor if table.actor in seats else seats[0]


async def _seated_token(room: NamedRoom, token: Token) -> str | None:
    seats_for(room.table, token)
    return token


SeatedToken = Annotated[str | None, Depends(_seated_token)]


def check_kinds(kinds: list[str], title: Title, settings: Settings) -> None:
    for kind in kinds:
        check_plays(kind, title)
    known = [HUMAN, OPEN, *settings.bots_for(title)]
    if unknown := [kind for kind in kinds if kind not in known]:
        phrase = Phrase(
            "A seat cannot be {name}. It can be: {known}.", name=quoted(unknown[0]), known=", ".join(known)
        )
        raise TableError(Code.bad_request, phrase)


def table_status(table: Table, seat: int | None) -> dict[str, Any]:
    return {
        "version": table.version,
        "status": table.status,
        "actor": table.actor,
        "legal": table.actors_view.legal_steps() if seat is not None and seat == table.actor else [],
        "outcome": table.outcome and table.outcome._asdict(),
        "stand_ins": [takeover._asdict() for takeover in table.stand_ins],
        "withheld": table.withheld,
    }


def news(table: Table, seat: int | None, version: int, words: Words) -> schemas.News:
    """For someone who has read up to that version."""
    presenter = presenter_for(table.game, words, table.names(words))
    since = table.steps_at(min(version, table.version))
    notices = [
        (note.after, words.say(NOTE_TEXTS[note.kind].text, name=presenter.names[note.seat]))
        for note in table.notes
        if note.kind in WHO_PLAYS and note.seat is not None
    ]
    sentences = with_notices(presenter, table.view(seat), since or 0, notices)
    return schemas.News(
        **table_status(table, seat), sentences=sentences, afresh=since is None and version > 0
    )


@router.post("", status_code=201)
async def create_table(
    new: schemas.NewTable, player: TokenHolder, visitor: AnyVisitor
) -> schemas.CreatedTable:
    """Play starts when no seat is open. With a player's token, the `human` seats are that player's."""
    game = shared(seated(find_title(new.game), new.options, len(new.seats)))
    check_kinds(new.seats, game.title, visitor.settings)
    timing = checked_timing(new.timing, new.days)
    spend(visitor.connection, "tables")
    names = new.names + [""] * (len(new.seats) - len(new.names))
    if player and HUMAN in new.seats and not names[first := new.seats.index(HUMAN)]:
        names[first] = player.name
    table = seating.create_table(game, new.seats, names, new.pace, visitor.context(), new.hints, timing)
    tokens = [new_secret() if kind == HUMAN else None for kind in new.seats]
    for seat, token in enumerate(tokens):
        if token and player:
            table = links.with_link(table.with_keys(visitor.device, [seat]), seat, token, visitor.device)
        elif token:
            table = table.with_keys(token, [seat])
    invitation = new_secret() if table.open_seats else None
    await visitor.registry.create_table(seating.invite(table, invitation) if invitation else table)
    return schemas.CreatedTable(id=table.id, tokens=tokens, invitation=invitation)


@router.get("/{table_id}", response_model=schemas.WholeTable)
async def read_table(room: NamedRoom, token: Token, visitor: AnyVisitor) -> Response:
    table = room.table.seen_by(token)
    seat = seat_for(table, token)
    whole = schemas.WholeTable(
        **table_status(table, seat),
        game=table.game.id,
        options=table.game.written_options(),
        seat=seat,
        hints=table.allows_hints,
        timing=table.timing.kind,
        days=table.timing.days,
        stand_in_at=table.stand_in_at(visitor.settings.patience),
        practice=table.practice,
        seats=schemas.seat_infos(table.seats, table.names(visitor.words)),
        observation=await read_from(table, lambda: table.view(seat).observation()),
        view={},
    )
    # The view is JSON already, and parsing a long one only to write it again would hold up other tables.
    view = await read_from(table, lambda: table.view(seat).to_json())
    others = whole.model_dump_json(exclude={"view"}).removesuffix("}")
    return Response(f'{others},"view":{view}}}', media_type="application/json")


@router.post("/{table_id}/seats", status_code=201)
async def claim_seat(
    room: NamedRoom, claim: schemas.Claim, player: TokenHolder, visitor: AnyVisitor
) -> schemas.ClaimedSeat:
    """With a player's token, the seat is that player's."""
    token, name = new_secret(), claim.name or (player.name if player else "")

    def sit_down(table: Table) -> Table:
        secret = visitor.device if player else token
        seated = seating.claim(table, claim.invitation, secret, claim.seat, name, visitor.context())
        seat = table.open_seats[0] if claim.seat is None else claim.seat
        return links.with_link(seated, seat, token, secret)

    table = await room.change(sit_down)
    return schemas.ClaimedSeat(seat=table.seats_of(token)[0], token=token)


@router.post("/{table_id}/steps")
async def take_step(
    room: NamedRoom, token: SeatedToken, step: schemas.Step, visitor: AnyVisitor
) -> schemas.News:
    """401 or 403 for the wrong caller, 409 for a stale version, 422 for an illegal step, 200 once stored."""
    sender = Sender(token, seat_for(room.table, token), step.version)
    table = await submit(Move(step.step), sender, room, visitor)
    return news(table, seat_for(table, token), step.version, visitor.words)


@router.post("/{table_id}/resignation", status_code=204)
async def resign(room: NamedRoom, token: SeatedToken, visitor: AnyVisitor) -> None:
    """It ends a game of two sides. In any other, a bot takes the seat."""
    await submit(Resign(), Sender(token, seat_for(room.table, token)), room, visitor)


@router.post("/{table_id}/stand-in", status_code=204)
async def seat_stand_in(room: NamedRoom, token: SeatedToken, visitor: AnyVisitor) -> None:
    """For the person who is to act, from `stand_in_at` on. Their next step takes the seat back."""
    await submit(StandIn(), Sender(token), room, visitor)


def _orders(table: Table, sender: Sender, words: Words) -> schemas.Orders:
    check_orders(table)
    seat, presenter = acting_seat(table, sender), presenter_for(table.game, words, table.names(words))
    return schemas.Orders(
        answers=dict(table.seats[seat].order.answers or {}),
        until_my_turn=table.passes_until_turn(seat),
        cases=[
            schemas.OrderCase(key=case.key, text=case_text(case, presenter), answers=list(case.answers))
            for case in table.cases(seat)
        ],
    )


@router.get("/{table_id}/orders")
async def read_orders(room: NamedRoom, token: SeatedToken, visitor: AnyVisitor) -> schemas.Orders:
    """The caller's standing orders for vetoes. Nobody else is told them."""
    return _orders(room.table, Sender(token, seat_for(room.table, token)), visitor.words)


@router.put("/{table_id}/orders")
async def replace_orders(
    room: NamedRoom, token: SeatedToken, new: schemas.NewOrders, visitor: AnyVisitor
) -> schemas.Orders:
    sender = Sender(token, seat_for(room.table, token))
    return _orders(await submit(SetOrders(new.answers), sender, room, visitor), sender, visitor.words)


@router.post("/{table_id}/orders/until-my-turn")
async def allow_until_my_turn(
    room: NamedRoom, token: SeatedToken, seen: schemas.Version, visitor: AnyVisitor
) -> schemas.Orders:
    sender = Sender(token, seat_for(room.table, token), seen.version)
    return _orders(await submit(PassUntilTurn(), sender, room, visitor), sender, visitor.words)


@router.post("/{table_id}/chat", status_code=204)
async def chat(room: NamedRoom, token: Token, chat: schemas.ChatMessage, visitor: AnyVisitor) -> None:
    await submit(Chat(chat.text), Sender(token, seat_for(room.table, token)), room, visitor)


@router.get("/{table_id}/record")
async def read_record(room: NamedRoom, visitor: AnyVisitor) -> Response:
    """Only once the game is over."""
    table = room.table
    if not table.outcome:
        raise TableError(
            Code.not_over, Phrase("The record shows every card, so it comes only after the game.")
        )
    name = {"content-disposition": f'attachment; filename="{table.game.id}-{table.id[:6]}.json"'}
    text = await read_from(table, lambda: table.record(visitor.words).to_json())
    return Response(text, headers=name, media_type="application/json")


class NewsFrames:
    """Sends `News` whenever the version has risen."""

    def __init__(self, visitor: Visitor, hello: Hello) -> None:
        self.visitor, self.words = visitor, visitor.words
        self.secret = hello.token
        self.told = hello.version
        self.greeted = False

    async def identify(self) -> None:
        if self.secret:
            self.secret, _ = await self.visitor.players.identify(self.secret)

    def frame(self, table: Table, present: frozenset[int]) -> dict[str, Any] | None:
        table, seat = table.seen_by(self.secret), seat_for(table, self.secret)
        if self.greeted and self.told == table.version:
            return None
        frame = news(table, seat, self.told, self.words)
        self.told, self.greeted = table.version, True
        return frame.model_dump()


@router.websocket("/{table_id}/news")
async def push_news(socket: WebSocket, table_id: str) -> None:
    await keep_informed(socket, table_id, NewsFrames)
