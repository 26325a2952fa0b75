"""PostgreSQL connections that can be given up. A timeout in the event loop leaves their thread waiting."""

import contextlib
import socket
import threading
import time
from collections.abc import Iterator
from typing import Any

import psycopg

ROUND_SECONDS = 0.1


class SilenceError(psycopg.OperationalError):
    """The session did not answer, and its connection was cut."""


class Watchdog:
    """Cuts each connection that has waited too long. Keepalives miss a session whose host is well."""

    def __init__(self) -> None:
        self.seconds: float | None = None
        # Since when, by socket.
        self._waiting: dict[int, float] = {}
        self._lock = threading.Lock()
        self._stopped = threading.Event()

    def limit(self, seconds: float) -> None:
        if self.seconds is None:
            threading.Thread(target=self._watch, name="watchdog", daemon=True).start()
        self.seconds = seconds

    def stop(self) -> None:
        self._stopped.set()

    @contextlib.contextmanager
    def watching(self, descriptor: int) -> Iterator[None]:
        with self._lock:
            self._waiting[descriptor] = began = time.monotonic()
        try:
            yield
        except psycopg.OperationalError as error:
            if self.seconds and time.monotonic() - began > self.seconds and error.sqlstate is None:
                raise SilenceError(f"no reply within {self.seconds:g} seconds") from error
            raise
        finally:
            with self._lock:
                self._waiting.pop(descriptor, None)

    def _watch(self) -> None:
        while not self._stopped.wait(ROUND_SECONDS):
            with self._lock:
                for descriptor, began in self._waiting.items():
                    if self.seconds and time.monotonic() - began > self.seconds:
                        _cut(descriptor)


def _cut(descriptor: int) -> None:
    """The socket stays libpq's to close."""
    with contextlib.suppress(OSError):
        borrowed = socket.socket(fileno=descriptor)
        try:
            borrowed.shutdown(socket.SHUT_RDWR)
        finally:
            borrowed.detach()


class WatchedConnection(psycopg.Connection[Any]):
    watchdog: Watchdog

    def wait(self, *arguments: Any, **options: Any) -> Any:
        """Every exchange goes through here, also the pool's ping and a commit."""
        with self.watchdog.watching(self.fileno()):
            return super().wait(*arguments, **options)
