"""Clubs and their members. Each change locks the club's row, and only then checks who is asking."""

import re
import secrets
import time
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sql

from spieltisch.core.errors import Phrase
from spieltisch.storage.backend import Access, Backend
from spieltisch.storage.clubs.games import HAS_TABLE, WAITING
from spieltisch.storage.schema import club_games, club_members, clubs, players
from spieltisch.tables.clubs.members import ACTIVE, LEFT, REMOVED, Club, Member, no_such_club
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import DeviceSecret, digest, is_id
from spieltisch.tables.limits import Limits

MOST_LINKS = 50

row = club_members.c
PRESENT = sql.and_(row.state == ACTIVE, row.player_id.is_not(None))


class ListedClub(NamedTuple):
    id: str
    name: str
    members: int
    open_tables: int


def read(
    connection: sql.Connection,
    club_id: str,
    player: str | None,
    also: Collection[str] | None = (),
    lock: bool = False,
) -> Club:
    """It knows its members, that player if they ever were one, and `also` those ids, or with None all."""
    query = sql.select(clubs).filter_by(id=club_id if is_id(club_id) else "")
    if not (club := connection.execute(query.with_for_update() if lock else query).first()):
        raise no_such_club()
    name = sql.func.coalesce(players.c.name, "")
    members = (
        sql.select(row.id, row.player_id, name, row.state, row.organiser)
        .outerjoin_from(club_members, players)
        .where(row.club_id == club_id)
        .order_by(row.joined_at, row.id)
    )
    if also is not None:
        active = sql.select(row.player_id).filter_by(club_id=club_id, state=ACTIVE).correlate(None)
        members = members.where(
            row.player_id.in_(active) | (row.player_id == (player or "")) | row.id.in_(also)
        )
    known = [Member(*found) for found in connection.execute(members)]
    return Club(club.id, club.name, club.salt, club.links, club.rounds, club.round_form, known)


def club(database: Backend, club_id: str, player: str | None) -> Club:
    with database.transaction(Access.snapshot) as connection:
        return read(connection, club_id, player)


def named(database: Backend, address: str) -> str | None:
    """The id of the club with this id, page or link."""
    parts = [part for part in re.split("[/?]", address.strip().partition("#")[0].lower()) if is_id(part)]
    with database.transaction(Access.snapshot) as connection:
        if not sql.inspect(connection).has_table(clubs.name):
            return None
        club_id: str | None = connection.scalar(sql.select(clubs.c.id).where(clubs.c.id.in_(parts)))
    return club_id


def organised(connection: sql.Connection, club_id: str, player: str) -> Club:
    """Locked, for a change that only its organiser may make."""
    found = read(connection, club_id, player, lock=True)
    found.checked_organiser(player)
    return found


def clubs_of(database: Backend, player: str) -> list[ListedClub]:
    own = club_members.alias()
    count = sql.select(sql.func.count())
    members = count.where(row.club_id == clubs.c.id, PRESENT).scalar_subquery()
    waiting = count.where(club_games.c.club_id == clubs.c.id, WAITING, HAS_TABLE)
    query = (
        sql.select(clubs.c.id, clubs.c.name, members, waiting.scalar_subquery())
        .join_from(clubs, own)
        .where(own.c.player_id == player, own.c.state == ACTIVE)
        .order_by(own.c.joined_at)
    )
    with database.transaction(Access.one_read) as connection:
        return [ListedClub(*found) for found in connection.execute(query)]


def found(database: Backend, club_id: str, name: str, player: str, limits: Limits) -> None:
    """Nothing happens if it is there already."""
    new = {"id": club_id, "name": name, "created_at": time.time(), "rounds": 0, "round_form": {}}
    with database.transaction(Access.write) as connection:
        statement = database.insert(clubs).values(new | _no_links()).on_conflict_do_nothing()
        if connection.execute(statement.returning(clubs.c.id)).first():
            _add(connection, read(connection, club_id, player), player, limits)


def _no_links() -> dict[str, object]:
    return {"salt": secrets.token_hex(16), "links": []}


def join(database: Backend, club_id: str, player: str, secret: str, in_lobby: bool, limits: Limits) -> None:
    """The lobby's club is never full: the member who has not played for longest makes room."""
    with database.transaction(Access.write) as connection:
        club = read(connection, club_id, player, lock=True)
        club.check_admits(player, secret, in_lobby)
        if club.member_of(player):
            return
        if len(club.members) >= limits.club_members:
            others = [member.id for member in club.members if member != club.organiser]
            if not (in_lobby and others):
                raise TableError(
                    Code.too_many, Phrase("This club is full: it has {n} members.", n=len(club.members))
                )
            idlest = sql.select(row.id).where(row.id.in_(others)).order_by(row.played_at).limit(1)
            _set(connection, connection.execute(idlest).scalar_one(), state=LEFT)
        _add(connection, club, player, limits)


def _add(connection: sql.Connection, club: Club, player: str, limits: Limits) -> None:
    """Whoever comes back has their results again."""
    count = sql.select(sql.func.count()).select_from(club_members).filter_by(player_id=player, state=ACTIVE)
    if connection.execute(count).scalar_one() >= limits.own_clubs:
        raise TableError(
            Code.too_many, Phrase("You can be in at most {n} clubs. Leave one first.", n=limits.own_clubs)
        )
    now = time.time()
    values = {"state": ACTIVE, "organiser": not club.members, "joined_at": now, "played_at": now}
    if earlier := next((member for member in club.known if member.player == player), None):
        _set(connection, earlier.id, **values)
    else:
        new = {"club_id": club.id, "id": secrets.token_hex(8), "player_id": player}
        connection.execute(club_members.insert(), new | values)


def _set(connection: sql.Connection, member: str, **values: object) -> None:
    connection.execute(club_members.update().filter_by(id=member).values(values))


def note_playing(database: Backend, member: str) -> None:
    with database.transaction(Access.write) as connection:
        _set(connection, member, played_at=time.time())


def leave(database: Backend, club_id: str, player: str) -> None:
    with database.transaction(Access.write) as connection:
        club = read(connection, club_id, player, lock=True)
        if (member := club.checked_member(player)) == club.organiser:
            raise TableError(
                Code.not_allowed, Phrase("First make someone else the organiser, or dissolve the club.")
            )
        _set(connection, member.id, state=LEFT, organiser=False)


def _other(club: Club, member_id: str) -> Member:
    for member in club.members:
        if member.id == member_id and member != club.organiser:
            return member
    raise TableError(Code.bad_request, Phrase("The club has no such other member."))


def remove(database: Backend, club_id: str, player: str, member_id: str) -> Member:
    """The link goes too, since they could come back by it as a new player."""
    with database.transaction(Access.write) as connection:
        member = _other(organised(connection, club_id, player), member_id)
        _set(connection, member.id, state=REMOVED, organiser=False)
        connection.execute(clubs.update().filter_by(id=club_id).values(_no_links()))
    return member


def appoint(database: Backend, club_id: str, player: str, member_id: str) -> None:
    with database.transaction(Access.write) as connection:
        member = _other(organised(connection, club_id, player), member_id)
        connection.execute(club_members.update().filter_by(club_id=club_id).values(organiser=False))
        _set(connection, member.id, organiser=True)


def rename(database: Backend, club_id: str, player: str, name: str) -> None:
    with database.transaction(Access.write) as connection:
        organised(connection, club_id, player)
        connection.execute(clubs.update().filter_by(id=club_id).values(name=name))


def link(database: Backend, club_id: str, device: DeviceSecret, anew: bool) -> str:
    """Its secret. Only the digest is stored, as for every other link."""
    with database.transaction(Access.write) as connection:
        club, change = organised(connection, club_id, device.player), clubs.update().filter_by(id=club_id)
        if anew:
            connection.execute(change.values(_no_links()))
            club = read(connection, club_id, device.player)
        if not club.invites(secret := club.link(device)):
            connection.execute(change.values(links=[*club.links[: MOST_LINKS - 1], digest(secret)]))
    return secret


def dissolve(database: Backend, club_id: str, player: str) -> None:
    with database.transaction(Access.write) as connection:
        organised(connection, club_id, player)
        connection.execute(clubs.delete().filter_by(id=club_id))


def delete(database: Backend, club_id: str) -> None:
    """For the operator. Its tables stay."""
    with database.transaction(Access.write) as connection:
        connection.execute(clubs.delete().filter_by(id=club_id))


def hand_over(connection: sql.Connection, old: str, new: str) -> None:
    """All the memberships of one player go to another. Of two in one club, the organiser's or older stays."""
    both = sql.select(row.club_id, row.id).where(row.player_id.in_([old, new]), row.state == ACTIVE)
    kept = set()
    for club_id, member in connection.execute(both.order_by(row.organiser.desc(), row.joined_at)).all():
        if club_id in kept:
            _set(connection, member, state=LEFT)
        kept.add(club_id)
    connection.execute(club_members.update().filter_by(player_id=old).values(player_id=new))


def delete_deserted(connection: sql.Connection) -> None:
    """The clubs whose last member's player has been deleted."""
    if sql.inspect(connection).has_table(clubs.name):
        connection.execute(clubs.delete().where(~sql.exists().where(row.club_id == clubs.c.id, PRESENT)))
