"""Workers behind a Dask scheduler, which gives a lost worker's batches to the others."""

import contextlib
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from functools import partial
from typing import Any

from spieltisch.core.errors import InputError, Phrase, describe_error, quoted
from spieltisch.core.extras import requires_extra
from spieltisch.core.jobs import Batch, Executor

with requires_extra("cluster"):
    import distributed

ANSWER_SECONDS = 10
WORKERLESS_SECONDS = 60
CHECK_SECONDS = 5
CLOSE_SECONDS = 2
POLL_SECONDS = 0.1


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self.client = client
        self.address = quoted(address)

    def count(self) -> int:
        """Also shows that the scheduler still answers. Dask's own timeout covers only connecting."""
        deadline = time.monotonic() + WORKERLESS_SECONDS
        with self._translating_errors():
            while not (threads := sum(self.client.nthreads(callback_timeout=ANSWER_SECONDS).values())):
                if time.monotonic() > deadline:
                    raise InputError(
                        Phrase("The Dask scheduler at {address} has no workers.", address=self.address)
                    )
                time.sleep(POLL_SECONDS)
        return int(threads)

    def submit(self, work: Callable[[], Batch]) -> Callable[[], Batch]:
        with self._translating_errors():
            return partial(self._result, self.client.submit(work, pure=False))

    def _result(self, future: Any) -> Batch:
        while True:
            with self._translating_errors(), contextlib.suppress(TimeoutError):
                batch: Batch = future.result(CHECK_SECONDS)
                return batch
            self.count()

    @contextlib.contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            if self.client.status != "running" or isinstance(error, OSError | CancelledError):
                phrase = Phrase("The Dask scheduler at {address} was lost.", address=self.address)
            else:
                phrase = Phrase(
                    "A Dask worker failed: {cause}. Each needs the same Spieltisch, game and bots as here.",
                    cause=describe_error(error),
                )
            raise InputError(phrase) from error


@contextlib.contextmanager
def connected(address: str) -> Iterator[Executor]:
    # Dask would log each failure with its traceback, beside our one message.
    for logger in ("distributed", "distributed.client"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        # Dask would complete an address with no host by itself.
        if not distributed.comm.get_address_host(address).strip():
            raise ValueError(address)
        client = distributed.Client(address, timeout=ANSWER_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, OverflowError) as error:
        raise InputError(
            Phrase(
                "No Dask scheduler answers at {address}. An address looks like tcp://HOST:8786.",
                address=quoted(address),
            )
        ) from error
    try:
        yield Cluster(client, address)
    finally:
        with contextlib.suppress(OSError):
            client.close(CLOSE_SECONDS)
