"""The JSON interface for players and their lists of games."""

from fastapi import APIRouter

from spieltisch.core.tokens import new_secret
from spieltisch.tables.players import PROGRAM
from spieltisch.tables.playing import checked_text
from spieltisch.tables.summary import ListedTable, Urgency
from spieltisch.tables.table import seat_names
from spieltisch.text.words import Words
from spieltisch.web import schemas
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.routes.identity import CurrentPlayer
from spieltisch.web.visitor import AnyVisitor

router = APIRouter(
    prefix="/api", responses={"4XX": {"model": schemas.Failure}, 503: {"model": schemas.Failure}}
)


@router.post("/players", status_code=201)
async def create_player(new: schemas.NewPlayer, visitor: AnyVisitor) -> schemas.CreatedPlayer:
    name, token = checked_text(new.name, visitor.registry.limits.name_length), new_secret()
    spend(visitor.connection, "players")
    await visitor.players.create(token, name, PROGRAM)
    _, player = await visitor.players.identify(token)
    assert player
    return schemas.CreatedPlayer(id=player.id, token=token)


@router.get("/me")
async def read_player(player: CurrentPlayer) -> schemas.PlayerInfo:
    return schemas.PlayerInfo(id=player.id, name=player.name)


@router.get("/me/tables")
async def my_tables(player: CurrentPlayer, visitor: AnyVisitor, after: str = "") -> schemas.MyTables:
    """First those where other people wait for the caller, then running, waiting and finished ones."""
    listing = await visitor.players.tables(player.id, after)
    return schemas.MyTables(
        tables=[_listed(table, visitor.words) for table in listing.tables], next=listing.next
    )


def _listed(table: ListedTable, words: Words) -> schemas.MyTable:
    summary = table.summary
    return schemas.MyTable.model_validate(
        {
            "id": table.id,
            "game": table.game,
            "status": table.status,
            "your_turn": summary.your_turn,
            "others_wait": summary.urgency is Urgency.AWAITED,
            "actor": summary.actor,
            "your_seats": summary.own,
            "seats": schemas.seat_infos(table.seats, seat_names(table.seats, words)),
            "outcome": summary.outcome and summary.outcome._asdict(),
            "result": summary.result,
            "practice": table.practice,
            "moved_at": table.moved_at,
        }
    )


@router.delete("/me/tables/{table_id}", status_code=204)
async def remove_table(table_id: str, player: CurrentPlayer, visitor: AnyVisitor) -> None:
    """Cancels or leaves a waiting table, drops a game against bots, hides a finished one. Otherwise 409."""
    spend(visitor.connection, "changes")
    await visitor.players.remove(player.id, table_id)
