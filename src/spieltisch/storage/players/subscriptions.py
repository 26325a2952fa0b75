"""The devices that have asked for notifications, and the key by which push services know this server."""

from typing import NamedTuple

import sqlalchemy as sql

from spieltisch.storage.backend import Access, Backend
from spieltisch.storage.schema import devices, push_key, subscriptions
from spieltisch.tables.players import signed_out

# The id of the one row of `push_key`.
THE_KEY = "1"


class Subscription(NamedTuple):
    endpoint: str
    # The browser's public key and secret, by their names in the Push API.
    p256dh: str
    auth: str
    # The browser's own, for a player who has chosen none.
    language: str


def keep_key(database: Backend, new_key: str) -> str:
    """The server's private key, which is the new one only if it had none."""
    with database.transaction(Access.write) as connection:
        row = {"id": THE_KEY, "private_key": new_key}
        connection.execute(database.insert(push_key).values(row).on_conflict_do_nothing())
        return str(connection.scalar(sql.select(push_key.c.private_key)))


def subscribe(database: Backend, device: str, subscription: Subscription, private_key: str) -> None:
    with database.transaction(Access.write) as connection:
        if not connection.scalar(sql.select(devices.c.id).filter_by(id=device).with_for_update()):
            raise signed_out()
        connection.execute(subscriptions.delete().filter_by(device_id=device))
        row = {"device_id": device, "push_key": private_key, "paused_until": 0.0}
        connection.execute(subscriptions.insert(), row | subscription._asdict())


def subscription_of(database: Backend, device: str) -> Subscription | None:
    query = sql.select(*(subscriptions.c[name] for name in Subscription._fields)).filter_by(device_id=device)
    with database.transaction(Access.one_read) as connection:
        row = connection.execute(query).first()
    return Subscription(*row) if row else None


def renew(database: Backend, device: str, subscription: Subscription) -> None:
    with database.transaction(Access.write) as connection:
        connection.execute(subscriptions.update().filter_by(device_id=device).values(subscription._asdict()))


def unsubscribe(database: Backend, device: str, endpoint: str | None = None) -> None:
    """With an endpoint, not if the device has got another meanwhile."""
    which = {"device_id": device} | ({"endpoint": endpoint} if endpoint else {})
    with database.transaction(Access.write) as connection:
        connection.execute(subscriptions.delete().filter_by(**which))


def any_subscribed(database: Backend, player_id: str) -> bool:
    query = sql.select(devices.c.id).join_from(devices, subscriptions).where(devices.c.player_id == player_id)
    with database.transaction(Access.one_read) as connection:
        return connection.scalar(query.limit(1)) is not None
