"""Ratings, which stand in the index with the games that led to them. So ending a game locks no player."""

from collections import defaultdict

import sqlalchemy as sql

from spieltisch.storage.backend import Access, Backend
from spieltisch.storage.schema import player_tables
from spieltisch.tables.ratings import NEWCOMER, Rating, rated_seats, ratings_after
from spieltisch.tables.table import Table

row = player_tables.c
RATED = row.rated_game.is_not(None)


def write(connection: sql.Connection, table: Table) -> None:
    """In the transaction that ends the game, after its rows of the index."""
    if not (players := rated_seats(table)):
        return
    before = {seat: _latest(connection, player, table.game.id) for seat, player in players.items()}
    for seat, rating in ratings_after(table, before).items():
        own = player_tables.update().filter_by(table_id=table.id, player_id=players[seat])
        connection.execute(own.values(rated_game=table.game.id, **rating._asdict()))


def _latest(connection: sql.Connection, player_id: str, game: str) -> Rating:
    query = sql.select(row.mu, row.sigma).filter_by(player_id=player_id, rated_game=game).where(RATED)
    found = connection.execute(query.order_by(row.moved_at.desc()).limit(1)).first()
    return Rating(*found) if found else NEWCOMER


def histories(database: Backend, player_id: str) -> dict[str, list[float]]:
    """By game, the oldest first."""
    query = sql.select(row.rated_game, row.mu).filter_by(player_id=player_id).where(RATED)
    found = defaultdict(list)
    with database.transaction(Access.one_read) as connection:
        for game, mu in connection.execute(query.order_by(row.rated_game, row.moved_at)).all():
            found[game].append(mu)
    return dict(found)
