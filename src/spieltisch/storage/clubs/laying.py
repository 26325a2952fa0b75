"""New tables of a club. They are stored in one transaction with the club's note of them."""

import time
from collections.abc import Callable, Mapping, Sequence

import sqlalchemy as sql

from spieltisch.core.errors import Phrase
from spieltisch.storage import delete
from spieltisch.storage.backend import Access, Backend
from spieltisch.storage.clubs import games, members
from spieltisch.storage.schema import club_games, clubs, tables
from spieltisch.tables.clubs.games import ClubGame, history
from spieltisch.tables.clubs.members import Club
from spieltisch.tables.clubs.rounds import History
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.limits import Limits
from spieltisch.tables.table import Table
from spieltisch.tables.timing import DAY

# `Store.write`.
Write = Callable[[sql.Connection, Sequence[tuple[None, Table]]], object]


def lay(database: Backend, write: Write, table: Table, player: str, limits: Limits) -> None:
    """Nothing happens if it is there already."""
    assert table.club
    with database.transaction(Access.write) as connection:
        club = members.read(connection, table.club, player, lock=True)
        member = club.checked_member(player)
        games.forget_deleted(connection, club.id)
        if connection.scalar(sql.select(games.row.table_id).filter_by(table_id=table.id)):
            return
        waiting = games.read(connection, games.newest_first(games.select(club.id, games.WAITING)))
        own = sum(member.id in game.members for game in waiting)
        if member != club.organiser and own >= limits.member_open_tables:
            raise TableError(
                Code.too_many, Phrase("You already wait at {n} of this club's open tables.", n=own)
            )
        if len(waiting) >= limits.club_open_tables:
            _make_room(database, connection, club.id, waiting)
        write(connection, [(None, table)])
        games.add(connection, [table], None)


def _make_room(database: Backend, connection: sql.Connection, club_id: str, waiting: list[ClubGame]) -> None:
    """The oldest open table goes if nobody has come to it for a day, so forgotten ones clog no club."""
    oldest = waiting[-1]
    if oldest.changed_at > time.time() - DAY or not _cancel(database, connection, club_id, oldest.table_id):
        raise TableError(
            Code.too_many, Phrase("This club has {n} open tables. Sit down at one.", n=len(waiting))
        )


def _cancel(database: Backend, connection: sql.Connection, club_id: str, table_id: str) -> bool:
    """False if its game has begun."""
    query = sql.select(tables.c.id).filter_by(id=table_id, club=club_id, status="waiting")
    if waits := connection.scalar(query.with_for_update()) is not None:
        delete.remove(database, connection, tables, [table_id])
        connection.execute(club_games.delete().filter_by(table_id=table_id))
    return waits


def cancel(database: Backend, club_id: str, player: str, table_id: str) -> None:
    with database.transaction(Access.write) as connection:
        members.organised(connection, club_id, player)
        if not _cancel(database, connection, club_id, table_id):
            raise TableError(Code.not_playing, Phrase("This table is no longer open."))


def history_of(database: Backend, club: Club) -> History:
    with database.transaction(Access.one_read) as connection:
        return history(club, games.read(connection, games.select(club.id, games.row.round.is_not(None))))


def add_round(
    database: Backend,
    write: Write,
    drawn_for: Club,
    player: str,
    new: Sequence[Table],
    form: Mapping[str, str],
) -> bool:
    """False, with nothing stored, if another request has drawn that round meanwhile."""
    with database.transaction(Access.write) as connection:
        club = members.organised(connection, drawn_for.id, player)
        if club.rounds != drawn_for.rounds:
            return False
        write(connection, [(None, table) for table in new])
        games.add(connection, new, club.rounds + 1)
        change = clubs.update().filter_by(id=club.id)
        connection.execute(change.values(rounds=club.rounds + 1, round_form=dict(form)))
    return True
