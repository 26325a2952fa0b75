"""The JSON interface for players and their lists of games."""

from fastapi import APIRouter, Response

from spieltisch.core.tokens import new_secret
from spieltisch.tables.players import PROGRAM
from spieltisch.tables.playing import checked_text
from spieltisch.tables.seat import seat_names
from spieltisch.tables.summary import ListedTable, Urgency
from spieltisch.text.presenter import shown_titles
from spieltisch.text.words import Words
from spieltisch.web import schemas
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.routes.identity import CurrentPlayer
from spieltisch.web.routes.lobby import GameInfo
from spieltisch.web.routes.my_data import download_records, next_level, progress_of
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


@router.delete("/me", status_code=204)
async def delete_player(_: CurrentPlayer, visitor: AnyVisitor) -> None:
    """For good. Games with other people stay, under a default name and without the caller's chat."""
    await visitor.players.erase(visitor.device)


@router.get("/me/records", response_class=Response, responses={200: {"content": {"application/zip": {}}}})
async def read_records(player: CurrentPlayer, visitor: AnyVisitor) -> Response:
    """A ZIP file with the record of each finished game, and `player.json`."""
    return await download_records(None, player, visitor)


@router.get("/me/progress")
async def read_progress(player: CurrentPlayer, visitor: AnyVisitor) -> dict[str, schemas.GameProgress]:
    """For each game that the caller has finished."""
    found = await progress_of(player.id, visitor)
    return {
        title.id: schemas.GameProgress(
            **own.results,
            rating=own.ratings[-1] if own.ratings else None,
            rated_games=len(own.ratings),
            next_level=next_level(GameInfo.of(title, visitor), own),
            opponents=[schemas.Opponent(kind=o.kind, name=o.name, **o.results) for o in own.opponents],
        )
        for title in shown_titles()
        if (own := found.get(title.id))
    }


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
