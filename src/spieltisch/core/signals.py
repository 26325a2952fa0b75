"""A closed window and a request to terminate stop a program as cleanly as Ctrl-C does."""

import contextlib
import math
import signal
import threading
import time
from collections.abc import Iterable, Iterator
from typing import Any

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
# A closing window sends several signals. The later ones must not cut short what the first one began.
REPEAT_SECONDS = 3.0


@contextlib.contextmanager
def handling(numbers: Iterable[int], handler: Any) -> Iterator[None]:
    """A signal that is ignored, as under nohup, stays ignored."""
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in numbers:
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    stack.callback(signal.signal, number, signal.signal(number, handler))
        yield


def stopping_cleanly() -> contextlib.AbstractContextManager[None]:
    """The stop signals raise `KeyboardInterrupt`."""
    last = -math.inf

    def interrupt(*_: object) -> None:
        nonlocal last
        if time.monotonic() - last >= REPEAT_SECONDS:
            last = time.monotonic()
            raise KeyboardInterrupt

    return handling(STOP_SIGNALS, interrupt)


def uninterrupted() -> contextlib.AbstractContextManager[None]:
    """For saving on the way out."""
    return handling([signal.SIGINT, *STOP_SIGNALS], signal.SIG_IGN)
