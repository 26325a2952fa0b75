"""Keeps the devices' subscriptions, and sends what waits in the outbox. No table ever waits for it."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import httpx2

from spieltisch.live import web_push
from spieltisch.storage.async_store import AsyncStore
from spieltisch.storage.errors import StorageError
from spieltisch.storage.players import outbox, subscriptions
from spieltisch.storage.players.outbox import Delivery
from spieltisch.storage.players.subscriptions import Subscription
from spieltisch.tables.keys import DeviceSecret
from spieltisch.tables.table import Table

log = logging.getLogger(__name__)

# What the service worker is to show. None if the news is out of date.
Compose = Callable[[Delivery], Mapping[str, str] | None]

MOST_AT_ONCE = 100
KEEP_SECONDS = 3 * 24 * 3600
CLOSING_SECONDS = 2.0
LOG_INTERVAL_SECONDS = 3600.0
GONE = (404, 410)
# After these the message has surely not been taken, so sending it again cannot double it.
TRY_LATER = (429, 503, web_push.UNSENT)


class PushSettings(NamedTuple):
    services: Sequence[str] = web_push.PUSH_SERVICES
    # News waits so many seconds, in which a player who is looking at the table says that they have seen it.
    delay: float = 10.0
    # Seconds between two looks into the outbox.
    interval: float = 1.0
    # After so many seconds, what a process has taken but not sent is taken again. Sending takes less.
    lease: float = 4 * web_push.TIMEOUT_SECONDS


class Notifier:
    def __init__(self, store: AsyncStore, settings: PushSettings, contact: str, compose: Compose) -> None:
        self._store = store
        self._database = store.store.database
        self._settings = settings
        self._contact = contact
        self._compose = compose
        self._client: httpx2.AsyncClient | None = None
        self._seen: dict[tuple[str, str], int] = {}
        self._sending: set[asyncio.Task[None]] = set()
        self._logged: dict[tuple[str, int], float] = {}
        self._closing = asyncio.Event()

    async def __aenter__(self) -> "Notifier":
        self._loop = asyncio.create_task(self._run())
        return self

    async def __aexit__(self, *error: object) -> None:
        """What has been taken from the outbox gets a moment to leave."""
        self._closing.set()
        _, late = await asyncio.wait([self._loop], timeout=CLOSING_SECONDS)
        for task in (*late, *self._sending):
            task.cancel()
        await asyncio.wait([self._loop, *self._sending])
        if self._client:
            await self._client.aclose()

    async def _private_key(self) -> str:
        return await self._store.write(subscriptions.keep_key, self._database, web_push.new_key())

    async def public_key(self) -> str:
        return web_push.public_key(await self._private_key())

    async def subscribe(self, device: str, subscription: Subscription) -> None:
        key = await self._private_key()
        await self._store.write(subscriptions.subscribe, self._database, device, subscription, key)

    async def subscription_of(self, device: str) -> Subscription | None:
        return await self._store.read(subscriptions.subscription_of, self._database, device)

    async def renew(self, device: str, subscription: Subscription) -> None:
        await self._store.write(subscriptions.renew, self._database, device, subscription)

    async def unsubscribe(self, device: str, endpoint: str | None = None) -> None:
        await self._store.write(subscriptions.unsubscribe, self._database, device, endpoint)

    async def any_subscribed(self, player_id: str) -> bool:
        return await self._store.read(subscriptions.any_subscribed, self._database, player_id)

    def note_seen(self, secret: str | None, table: Table) -> None:
        """None of this player's devices is told of what has happened at the table so far."""
        if isinstance(secret, DeviceSecret):
            self._seen[table.id, secret.player] = table.revision

    async def _run(self) -> None:
        while not self._closing.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), self._settings.interval)
            try:
                await self._take(0 if self._closing.is_set() else MOST_AT_ONCE - len(self._sending))
            except StorageError:
                pass
            except Exception:
                log.exception("Notifications could not be read.")
        await asyncio.gather(*self._sending)

    async def _take(self, most: int) -> None:
        seen, self._seen = self._seen, {}
        delay, lease = self._settings.delay, self._settings.lease
        if (seen or most) and await self._store.read(outbox.has_work, self._database, seen, delay):
            for delivery in await self._store.write(outbox.take, self._database, seen, delay, most, lease):
                task = asyncio.create_task(self._deliver(delivery))
                self._sending.add(task)
                task.add_done_callback(self._sending.remove)

    async def _deliver(self, delivery: Delivery) -> None:
        with contextlib.suppress(StorageError):
            if (answer := await self._send(delivery)) and answer.status in TRY_LATER:
                await self._store.write(outbox.put_back, self._database, delivery, answer.pause)
                return
            if answer and answer.status in GONE:
                await self.unsubscribe(delivery.device, delivery.subscription.endpoint)
            await self._store.write(outbox.finish, self._database, delivery)

    async def _send(self, delivery: Delivery) -> web_push.Answer | None:
        try:
            if not (request := await asyncio.to_thread(self._request, delivery)):
                return None
            self._client = self._client or httpx2.AsyncClient()
            answer = await web_push.send(self._client, request)
        except Exception:
            log.exception("A notification could not be sent.")
            return None
        if 200 <= answer.status < 300:
            self._store.counters.pushes += 1
        elif answer.status not in GONE:
            self._store.counters.push_failures += 1
            self._log(request.url.host, answer.status)
        return answer

    def _request(self, delivery: Delivery) -> httpx2.Request | None:
        """The address is checked again, since it may have come from a backup."""
        seconds = int(delivery.created_at + KEEP_SECONDS - time.time())
        known = web_push.is_known(delivery.subscription.endpoint, self._settings.services)
        if seconds <= 0 or not known or not (message := self._compose(delivery)):
            return None
        key = delivery.private_key
        return web_push.request_for(delivery.subscription, key, self._contact, message, seconds)

    def _log(self, host: str, status: int) -> None:
        """The rest of an endpoint is a secret."""
        if time.monotonic() >= self._logged.get((host, status), 0.0):
            self._logged[host, status] = time.monotonic() + LOG_INTERVAL_SECONDS
            cause = f"answered {status}" if status > 0 else "could not be reached, or did not answer"
            log.warning("The push service %s %s.", host, cause)
