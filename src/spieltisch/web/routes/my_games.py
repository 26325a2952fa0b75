"""My games: the page, what it posts, and the same list for `spieltisch join`."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse

from spieltisch.live.players import PAGE
from spieltisch.tables.players import Player
from spieltisch.tables.summary import EMPTY, Urgency
from spieltisch.text import protocol
from spieltisch.web.addresses import site_path
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.render.my_games import game_lines
from spieltisch.web.render.templates import page, render
from spieltisch.web.routes.identity import CurrentPlayer, MaybePlayer
from spieltisch.web.visitor import AnyVisitor, Visitor

router = APIRouter(prefix="/me")
IN_THE_LOBBY = 6


async def games_of(
    player: Player | None, visitor: Visitor, after: str = "", hidden: bool = False, brief: bool = False
) -> dict[str, Any]:
    """What me/games_list.html needs. The lobby's list is `brief`."""
    most = IN_THE_LOBBY if brief else PAGE
    listing = await visitor.players.tables(player.id, after, most, hidden) if player else EMPTY
    lines = game_lines(listing, visitor.words)
    return {
        "lines": lines,
        "awaited": sum(line.table.summary.urgency is Urgency.AWAITED for line in lines),
        "your_turn": any(line.table.summary.your_turn for line in lines),
        "next": listing.next,
        "after": after,
        "hidden": hidden,
        "has_hidden": player and not (brief or hidden) and await visitor.players.has_hidden(player.id),
        "brief": brief,
    }


@router.get("")
async def my_games(
    player: MaybePlayer, visitor: AnyVisitor, after: str = "", hidden: bool = False
) -> Response:
    games = await games_of(player, visitor, after, hidden)
    return page("me/games.html", visitor, games=games, asks=visitor.is_to_keep_link and bool(games["lines"]))


@router.get("/list")
async def my_games_now(
    visitor: AnyVisitor, after: str = "", hidden: bool = False, brief: bool = False
) -> dict[str, Any]:
    """An open page asks for this every few seconds."""
    games = await games_of(visitor.player, visitor, after, hidden, brief)
    html = render("me/games_list.html", visitor.words, games=games)
    now = {"html": html, "awaited": games["awaited"], "your_turn": games["your_turn"]}
    if not visitor.player:
        say = visitor.words.say
        now["signed_out"] = say("This device has been signed out. Your personal link brings your games back.")
    return now


@router.get("/next")
async def next_game(
    player: MaybePlayer, visitor: AnyVisitor, besides: Annotated[str, Query(alias="from")] = ""
) -> Response:
    """To the table where people have waited longest for this player, or else to their list."""
    table_id = player and await visitor.players.next_table(player.id, besides)
    return RedirectResponse(site_path(f"/tables/{table_id}" if table_id else "/me"), 303)


@router.get("/awaited")
async def awaited_elsewhere(visitor: AnyVisitor, besides: str = "") -> bool:
    """Whether `/me/next` would lead to a table."""
    return bool(visitor.player and await visitor.players.next_table(visitor.player.id, besides))


@router.post("/tables/{table_id}/remove")
async def remove(table_id: str, player: CurrentPlayer, visitor: AnyVisitor) -> None:
    spend(visitor.connection, "changes")
    await visitor.players.remove(player.id, table_id)


@router.post("/tables/{table_id}/unhide")
async def unhide(table_id: str, player: CurrentPlayer, visitor: AnyVisitor) -> None:
    spend(visitor.connection, "changes")
    await visitor.players.unhide(player.id, table_id)


@router.get("/console/games")
async def games_in_words(player: MaybePlayer, visitor: AnyVisitor, after: str = "") -> protocol.MyGames:
    games = await games_of(player, visitor, after)
    listed = [
        protocol.MyGame(
            id=line.table.id, game=line.game, state=line.state, company=line.company, ago=line.ago
        )
        for line in games["lines"]
    ]
    return protocol.MyGames(games=listed, next=games["next"])
