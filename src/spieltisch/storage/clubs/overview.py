"""All that a club's page shows, as it is at one moment."""

import threading
from typing import NamedTuple

import sqlalchemy as sql

from spieltisch.storage.backend import Access, Backend
from spieltisch.storage.clubs import games, members
from spieltisch.tables.clubs.games import ClubGame, Place, Tally, standings, tally
from spieltisch.tables.clubs.members import Club

RESULTS_A_PAGE = 12
MOST_RUNNING = 200
MOST_TALLIES = 200


class Overview(NamedTuple):
    club: Club
    waiting: list[ClubGame]
    running: list[ClubGame]
    # One page of them.
    results: list[ClubGame]
    more_results: bool
    # The ids of the results whose tables can still be opened.
    kept: set[str]
    standings: list[Place]


class Tallies:
    """Open pages ask every few seconds, so a club's results are counted anew only when there is a new one."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, Tally]] = {}
        self._lock = threading.Lock()

    def of(self, connection: sql.Connection, club_id: str) -> Tally:
        latest = sql.select(sql.func.count(), sql.func.max(games.row.changed_at))
        stamp = tuple(connection.execute(latest.where(games.row.club_id == club_id, games.OVER)).one())
        kept = self._kept.get(club_id)
        if not kept or kept[0] != stamp:
            kept = stamp, tally(games.read(connection, games.select(club_id, games.OVER)))
            with self._lock:
                self._kept[club_id] = kept
                if len(self._kept) > MOST_TALLIES:
                    del self._kept[next(iter(self._kept))]
        return kept[1]


def overview(database: Backend, club_id: str, player: str | None, page: int, tallies: Tallies) -> Overview:
    waiting, running, over = (
        games.newest_first(games.select(club_id, status))
        for status in (games.WAITING, games.PLAYING, games.OVER)
    )
    queries = (
        waiting,
        running.limit(MOST_RUNNING),
        over.offset(page * RESULTS_A_PAGE).limit(RESULTS_A_PAGE + 1),
    )
    with database.transaction(Access.snapshot) as connection:
        lists = [games.read(connection, query) for query in queries]
        named = {member for listed in lists for game in listed for member in game.members}
        club, results = members.read(connection, club_id, player, named), lists[2][:RESULTS_A_PAGE]
        kept, places = (
            games.with_tables(connection, results),
            standings(club, tallies.of(connection, club_id)),
        )
    return Overview(club, lists[0], lists[1], results, len(lists[2]) > RESULTS_A_PAGE, kept, places)


def open_tables(database: Backend, club_id: str, player: str | None) -> tuple[Club, list[ClubGame]]:
    with database.transaction(Access.snapshot) as connection:
        waiting = games.read(connection, games.newest_first(games.select(club_id, games.WAITING)))
        named = {member for game in waiting for member in game.members}
        return members.read(connection, club_id, player, named), waiting


def results(database: Backend, club_id: str) -> tuple[Club, list[ClubGame]]:
    """All of them, the oldest first."""
    query = games.select(club_id, games.OVER).order_by(games.row.changed_at, games.row.table_id)
    with database.transaction(Access.snapshot) as connection:
        return members.read(connection, club_id, None, None), games.read(connection, query)
