"""Changes to the keys of all of a player's tables at once. No game is replayed for them.

Each raises the tables' revisions. So every process reads the new keys before it stores or sends another step.
"""

from collections.abc import Collection

import sqlalchemy as sql

from spieltisch.storage.backend import Backend
from spieltisch.storage.players import index
from spieltisch.storage.schema import keys, player_tables, tables
from spieltisch.tables.keys import INVITED, DeviceSecret, Key, digest, player_digest
from spieltisch.tables.links import released_link


def held_by(key_digest: str) -> sql.Select[tuple[str]]:
    held = keys.alias()
    return sql.select(held.c.table_id).where(held.c.digest == key_digest, held.c.seat != INVITED)


def _revise(database: Backend, connection: sql.Connection, key_digest: str) -> list[str]:
    """The ids of the tables where it opens a seat. They are locked in one order, so nothing deadlocks."""
    there = tables.c.id.in_(held_by(key_digest))
    query = sql.select(tables.c.id, tables.c.status).where(there).order_by(tables.c.id).with_for_update()
    found = connection.execute(query).all()
    connection.execute(tables.update().where(there).values(revision=tables.c.revision + 1))
    database.notify(connection, {table_id: None for table_id, status in found if status != "over"})
    return [table_id for table_id, _ in found]


def _rekey(connection: sql.Connection, old: str, new: str) -> None:
    other = keys.alias()
    has_new = sql.exists().where(
        other.c.table_id == keys.c.table_id, other.c.seat == keys.c.seat, other.c.digest == new
    )
    connection.execute(keys.delete().where(keys.c.digest == old, has_new))
    connection.execute(keys.update().where(keys.c.digest == old, keys.c.seat != INVITED).values(digest=new))


def adopt(database: Backend, connection: sql.Connection, secret: DeviceSecret) -> list[str]:
    """The seats that the secret opened by itself become its player's."""
    ids = _revise(database, connection, digest(secret))
    _rekey(connection, digest(secret), player_digest(secret.player))
    if ids:
        made_here = keys.update().where(keys.c.digest == sql.bindparam("link")).values(via=secret.device)
        connection.execute(made_here, [{"link": digest(released_link(secret, one))} for one in ids])
    index.mark_pending(database, connection, [(secret.player, one) for one in ids])
    return ids


def hand_over(database: Backend, connection: sql.Connection, old: str, new: str) -> list[str]:
    """All the seats of one player go to another."""
    ids = _revise(database, connection, player_digest(old))
    _rekey(connection, player_digest(old), player_digest(new))
    row, other = player_tables.c, player_tables.alias().c
    both = sql.exists().where(other.table_id == row.table_id, other.player_id == new)
    connection.execute(player_tables.delete().where(row.player_id == old, both))
    connection.execute(player_tables.update().filter_by(player_id=old).values(player_id=new))
    index.mark_pending(database, connection, [(new, one) for one in ids])
    return ids


def forget(database: Backend, connection: sql.Connection, player: str) -> list[str]:
    """The player's last keys and rows, such as those of tables that no longer replay."""
    ids = _revise(database, connection, player_digest(player))
    connection.execute(keys.delete().filter_by(digest=player_digest(player)))
    connection.execute(player_tables.delete().filter_by(player_id=player))
    return ids


def revoke(database: Backend, connection: sql.Connection, player: str, devices: Collection[str]) -> list[str]:
    """The links and tokens that these devices made stop working, and whoever came in by one is out."""
    own = player_digest(player)
    ids = _revise(database, connection, own)
    passed_on = sql.select(keys).where(
        keys.c.table_id.in_(held_by(own)), keys.c.via != "", keys.c.digest != own
    )
    for table_id, *fields in connection.execute(passed_on).all():
        key = Key(*fields)
        if set(key.via.split()).intersection(devices):
            connection.execute(keys.delete().filter_by(table_id=table_id, digest=key.digest, seat=key.seat))
            if key.player:
                index.mark_pending(database, connection, [(key.player, table_id)])
    return ids
