"""Players and their devices. Where a function returns ids, those tables have changed."""

import secrets
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sql

from spieltisch.storage import delete
from spieltisch.storage.backend import Access, Backend
from spieltisch.storage.clubs import members
from spieltisch.storage.players import seats
from spieltisch.storage.schema import devices, player_tables, players, tables
from spieltisch.tables.keys import DeviceSecret, digest
from spieltisch.tables.players import (
    Device,
    Player,
    new_code,
    read_code,
    sealed,
    signed_out,
    unknown_code,
    unsealed,
    with_settings,
)

PLAYER = (players.c.id, players.c.name, players.c.settings)
SELECT_IDENTITIES = (
    sql.select(devices.c.digest, devices.c.id, devices.c.seen_at, *PLAYER)
    .join_from(devices, players)
    .where(devices.c.digest.in_(sql.bindparam("digests", expanding=True)))
)


class Identity(NamedTuple):
    player: Player
    device: str
    seen_at: float


def identities(database: Backend, digests: Sequence[str]) -> list[Identity | None]:
    with database.transaction(Access.one_read) as connection:
        rows = connection.execute(SELECT_IDENTITIES, {"digests": digests}).all()
    found = {row[0]: Identity(Player(*row[3:]), row[1], row[2]) for row in rows}
    return [found.get(one) for one in digests]


def player(database: Backend, player_id: str) -> Player | None:
    with database.transaction(Access.one_read) as connection:
        row = connection.execute(sql.select(*PLAYER).filter_by(id=player_id)).first()
    return Player(*row) if row else None


def create(database: Backend, secret: str, name: str, label: str) -> list[str]:
    """A player whose first device has this secret, unless it is some player's already."""
    player_id, code = secrets.token_hex(12), new_code(secrets.SystemRandom())
    row = {"id": player_id, "name": name, "settings": {}, "code": digest(code), "created_at": time.time()}
    with database.transaction(Access.write) as connection:
        connection.execute(players.insert(), row)
        if known := _add_device(database, connection, player_id, secret, code, label):
            return seats.adopt(database, connection, known)
        connection.execute(players.delete().filter_by(id=player_id))
    return []


def _add_device(
    database: Backend, connection: sql.Connection, player_id: str, secret: str, code: str, label: str
) -> DeviceSecret | None:
    """None if a request at the same time was quicker."""
    device, now = secrets.token_hex(8), time.time()
    row = {"id": device, "player_id": player_id, "digest": digest(secret), "code": sealed(code, secret)}
    row_in_full = row | {"label": label, "created_at": now, "seen_at": now}
    connection.execute(database.insert(devices).values(row_in_full).on_conflict_do_nothing())
    added = connection.scalar(sql.select(devices.c.id).filter_by(id=device))
    return DeviceSecret(secret, player_id, device) if added else None


def opens_seats(database: Backend, secret: str) -> bool:
    """By itself, as a seat's token does, or a cookie from version 0.1."""
    with database.transaction(Access.one_read) as connection:
        return connection.scalar(seats.held_by(digest(secret)).limit(1)) is not None


def adopt(database: Backend, secret: DeviceSecret) -> list[str]:
    with database.transaction(Access.write) as connection:
        _locked(connection, secret)
        return seats.adopt(database, connection, secret)


def _locked(connection: sql.Connection, secret: DeviceSecret) -> Any:
    """The player's row. Until the transaction ends, the device cannot be signed out."""
    row = connection.execute(sql.select(players).filter_by(id=secret.player).with_for_update()).first()
    still = sql.select(devices.c.id).filter_by(id=secret.device, player_id=secret.player)
    if not row or not connection.scalar(still):
        raise signed_out()
    return row


def update(database: Backend, secret: DeviceSecret, name: str | None, settings: Mapping[str, str]) -> Player:
    with database.transaction(Access.write) as connection:
        row = _locked(connection, secret)
        new = with_settings(Player(row.id, row.name, row.settings), name, settings)
        connection.execute(players.update().filter_by(id=row.id).values(name=new.name, settings=new.settings))
    return new


def note_seen(database: Backend, device: str) -> None:
    with database.transaction(Access.write) as connection:
        connection.execute(devices.update().filter_by(id=device).values(seen_at=time.time()))


def devices_of(database: Backend, player_id: str) -> list[Device]:
    with database.transaction(Access.one_read) as connection:
        return _devices_of(connection, player_id)


def _devices_of(connection: sql.Connection, player_id: str) -> list[Device]:
    """The one that was used last comes first."""
    query = sql.select(*(devices.c[name] for name in Device._fields)).filter_by(player_id=player_id)
    return [Device(*row) for row in connection.execute(query.order_by(devices.c.seen_at.desc()))]


def owner(database: Backend, text: str) -> tuple[Player, str]:
    """Of a code as it was typed, or of a device's secret, such as a program's token. With their code."""
    code = read_code(text)
    by_device = sql.select(*PLAYER, players.c.code, devices.c.code).join_from(devices, players)
    with database.transaction(Access.snapshot) as connection:
        if row := connection.execute(sql.select(*PLAYER).filter_by(code=digest(code))).first():
            return Player(*row), code
        if device := connection.execute(by_device.where(devices.c.digest == digest(text))).first():
            return Player(*device[:3]), unsealed(device[4], text, device[3])
    raise unknown_code()


def sign_in(database: Backend, secret: str, code: str, label: str, most_devices: int) -> list[str]:
    """If the secret is another player's, that one becomes part of the code's, and loses their other devices.

    Beyond so many devices, those that have been unused longest are signed out.
    """
    former = secret.player if isinstance(secret, DeviceSecret) else ""
    both = sql.select(players).where((players.c.code == digest(code)) | (players.c.id == former))
    with database.transaction(Access.write) as connection:
        rows = connection.execute(both.order_by(players.c.id).with_for_update()).all()
        if not (player_id := next((row.id for row in rows if row.code == digest(code)), None)):
            raise unknown_code()
        if player_id == former:
            return []
        surplus = _devices_of(connection, player_id)[most_devices - 1 :]
        changed = _sign_out(database, connection, player_id, surplus)
        if isinstance(secret, DeviceSecret):
            return changed + _merge(database, connection, secret, player_id, code)
        known = _add_device(database, connection, player_id, secret, code, label)
        return changed + (seats.adopt(database, connection, known) if known else [])


def _merge(
    database: Backend, connection: sql.Connection, secret: DeviceSecret, player_id: str, code: str
) -> list[str]:
    """All that refers to the device's player must be handed over here."""
    former = _locked(connection, secret)
    _sign_out(database, connection, former.id, _other_devices(connection, secret))
    changed = seats.hand_over(database, connection, former.id, player_id)
    members.hand_over(connection, former.id, player_id)
    moved = {"player_id": player_id, "code": sealed(code, secret), "seen_at": time.time()}
    connection.execute(devices.update().filter_by(id=secret.device).values(moved))
    connection.execute(players.update().filter_by(id=player_id, name="").values(name=former.name))
    connection.execute(players.delete().filter_by(id=former.id))
    return changed


def _other_devices(connection: sql.Connection, secret: DeviceSecret) -> list[Device]:
    return [device for device in _devices_of(connection, secret.player) if device.id != secret.device]


def _sign_out(database: Backend, connection: sql.Connection, player_id: str, gone: list[Device]) -> list[str]:
    if not (ids := [device.id for device in gone]):
        return []
    connection.execute(devices.delete().where(devices.c.id.in_(ids)))
    return seats.revoke(database, connection, player_id, ids)


def sign_out(database: Backend, secret: DeviceSecret) -> list[str]:
    with database.transaction(Access.write) as connection:
        _locked(connection, secret)
        own = [device for device in _devices_of(connection, secret.player) if device.id == secret.device]
        return _sign_out(database, connection, secret.player, own)


def replace_code(database: Backend, secret: DeviceSecret) -> list[str]:
    """The other devices are signed out. Each knows the old code, and could have shown a new one."""
    code = new_code(secrets.SystemRandom())
    with database.transaction(Access.write) as connection:
        _locked(connection, secret)
        connection.execute(players.update().filter_by(id=secret.player).values(code=digest(code)))
        connection.execute(devices.update().filter_by(id=secret.device).values(code=sealed(code, secret)))
        return _sign_out(database, connection, secret.player, _other_devices(connection, secret))


def erase(database: Backend, secret: DeviceSecret) -> list[str]:
    """The player, with their devices and all else that refers to their row."""
    with database.transaction(Access.write) as connection:
        _locked(connection, secret)
        changed = _sign_out(database, connection, secret.player, _devices_of(connection, secret.player))
        changed += seats.forget(database, connection, secret.player)
        connection.execute(players.delete().filter_by(id=secret.player))
        members.delete_deserted(connection)
    return changed


def _idle(before: float, holds: sql.ColumnElement[bool]) -> sql.ColumnElement[bool]:
    """They have not come since then, and have no table of which that holds."""
    return sql.and_(
        players.c.created_at < before,
        ~sql.exists().where(player_tables.c.player_id == players.c.id, holds),
        ~sql.exists().where(devices.c.player_id == players.c.id, devices.c.seen_at >= before),
    )


def count_idle(database: Backend, before: float) -> int:
    """As many as `delete_idle` would find, once the tables from before then are gone."""
    with database.transaction(Access.snapshot) as connection:
        if not sql.inspect(connection).has_table(players.name):
            return 0
        old = sql.select(tables.c.id).where(delete.older(connection, tables, before))
        idle = _idle(before, player_tables.c.table_id.not_in(old))
        return connection.scalar(sql.select(sql.func.count()).select_from(players).where(idle)) or 0


def delete_idle(database: Backend, before: float) -> int:
    """The players who have no table left, and have not come since then. Returns how many."""
    with database.transaction(Access.write) as connection:
        if not sql.inspect(connection).has_table(players.name):
            return 0
        deleted = connection.execute(players.delete().where(_idle(before, sql.true()))).rowcount
        members.delete_deserted(connection)
    return deleted
