"""How much one client may ask of the server."""

import contextlib
import ipaddress
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields
from typing import NamedTuple

from starlette.requests import HTTPConnection

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.limits import Limits
from spieltisch.text.seats import NAME_LENGTH

MINUTE, HOUR = 60, 3600
# Beyond this the client heard from longest ago is forgotten, which gives it a full allowance again.
MOST_CLIENTS = 100_000


class Limit(NamedTuple):
    """So many in that many seconds, or without `seconds` so many at once."""

    default: int
    refusal: Phrase
    seconds: int | None = None


LIMITS = {
    "requests": Limit(3000, Phrase("Too many requests."), MINUTE),
    "tables": Limit(600, Phrase("Too many new tables."), HOUR),
    "players": Limit(600, Phrase("Too many new players."), HOUR),
    "sign-ins": Limit(120, Phrase("Too many attempts with personal links."), HOUR),
    "clubs": Limit(20, Phrase("Too many new clubs."), HOUR),
    "changes": Limit(300, Phrase("Too many changes."), MINUTE),
    "progress": Limit(60, Phrase("Too many requests."), MINUTE),
    "downloads": Limit(30, Phrase("Too many downloads."), HOUR),
    "chat": Limit(120, Phrase("Too many chat lines."), MINUTE),
    "hints": Limit(120, Phrase("Too many hints."), MINUTE),
    "reviews": Limit(120, Phrase("Too many reviews and uploads."), HOUR),
    "test-batches": Limit(1500, Phrase("Too many tests in the workshop."), HOUR),
    "running-tests": Limit(3, Phrase("Too many tests are running from your address.")),
    "all-running-tests": Limit(8, Phrase("The server is running too many tests.")),
    "connections": Limit(200, Phrase("Too many tables are open from your address.")),
    "spectators": Limit(500, Phrase("This table has no room for more spectators.")),
    "all-connections": Limit(5000, Phrase("The server is full.")),
}


class TooManyError(TableError):
    def __init__(self, name: str, seconds: int) -> None:
        wait = Phrase("{cause} Please try again in {n} s.", cause=LIMITS[name].refusal, n=seconds)
        super().__init__(Code.too_many, wait)
        self.seconds = seconds


def parsed_limits(settings: Sequence[str], keep_days: float | None) -> tuple[dict[str, int], Limits]:
    """Those for each client, and those of the tables."""
    of_tables = [field.name.replace("_", "-") for field in fields(Limits) if field.name != "keep_days"]
    known, chosen = [*LIMITS, *of_tables], {}
    for setting in settings:
        name, _, number = setting.partition("=")
        if name not in known or not (number.isascii() and number.isdigit() and len(number) < 10):
            phrase = Phrase(
                "Write a limit as NAME=NUMBER, not {text}. The names: {known}.",
                text=quoted(setting),
                known=", ".join(known),
            )
            raise InputError(phrase)
        chosen[name] = int(number)
    if chosen.get("name-length", 0) > NAME_LENGTH:
        raise InputError(Phrase("A name can have at most {n} characters.", n=NAME_LENGTH))
    tables = {name.replace("-", "_"): chosen.pop(name) for name in of_tables if name in chosen}
    return chosen, Limits(**tables, keep_days=keep_days)


def client_of(connection: HTTPConnection) -> str:
    """An address, or for IPv6 its /64 network, since one household has all of that."""
    host = connection.client.host if connection.client else ""
    if ":" in host:
        with contextlib.suppress(ValueError):
            address = ipaddress.IPv6Address(host)
            return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return host


class RateLimiter:
    """Counts within one server process. A limit of 0 is none."""

    def __init__(self, chosen: Mapping[str, int], clock: Callable[[], float] = time.monotonic) -> None:
        self.most = {name: chosen.get(name, limit.default) for name, limit in LIMITS.items()}
        self.clock = clock
        self.refused: Counter[str] = Counter()
        self.held: Counter[tuple[str, str]] = Counter()
        # When each client's allowance is full again. It refills evenly.
        self._full_at: dict[tuple[str, str], float] = {}

    def spend(self, name: str, client: str, count: int = 1) -> None:
        seconds, now = LIMITS[name].seconds, self.clock()
        if not self.most[name] or not seconds:
            return
        cost = seconds / self.most[name]
        owed = max(0.0, self._full_at.get((name, client), now) - now) + cost * min(count, self.most[name])
        if owed > seconds + cost / 1000:
            raise self._refusal(name, math.ceil(owed - seconds))
        self._full_at.pop((name, client), None)
        self._full_at[name, client] = now + owed
        if len(self._full_at) > MOST_CLIENTS:
            del self._full_at[next(iter(self._full_at))]

    @contextlib.contextmanager
    def holding(self, name: str, holder: str = "") -> Iterator[None]:
        if 0 < self.most[name] <= self.held[name, holder]:
            raise self._refusal(name, MINUTE)
        self.held[name, holder] += 1
        try:
            yield
        finally:
            self.held[name, holder] -= 1
            if not self.held[name, holder]:
                del self.held[name, holder]

    def _refusal(self, name: str, seconds: int) -> TooManyError:
        self.refused[name] += 1
        return TooManyError(name, seconds)


def rate_limiter_of(connection: HTTPConnection) -> RateLimiter:
    rate_limiter: RateLimiter = connection.app.state.rate_limiter
    return rate_limiter


def spend(connection: HTTPConnection, name: str, count: int = 1) -> None:
    """Raises a 429 once this client has used up its allowance."""
    rate_limiter_of(connection).spend(name, client_of(connection), count)
