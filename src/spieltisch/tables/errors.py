"""Why a table turns a request down."""

import contextlib
from collections.abc import Iterator
from enum import Enum

from spieltisch.core.errors import InputError, Phrase


class Code(Enum):
    """Stable names for programs, each with its HTTP status."""

    bad_host = "bad_host", 400
    unknown_token = "unknown_token", 401
    bad_origin = "bad_origin", 403
    bad_invitation = "bad_invitation", 403
    not_your_turn = "not_your_turn", 403
    not_allowed = "not_allowed", 403
    not_found = "not_found", 404
    wrong_method = "wrong_method", 405
    stale_version = "stale_version", 409
    seat_taken = "seat_taken", 409
    not_playing = "not_playing", 409
    not_over = "not_over", 409
    still_playing = "still_playing", 409
    too_early = "too_early", 409
    set_aside = "set_aside", 410
    too_large = "too_large", 413
    bad_request = "bad_request", 422
    illegal_step = "illegal_step", 422
    too_many = "too_many", 429
    server_error = "server_error", 500
    storage_failed = "storage_failed", 503

    @property
    def status(self) -> int:
        return self.value[1]


class TableError(InputError):
    def __init__(self, code: Code, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.code = code


def no_such_table() -> TableError:
    return TableError(
        Code.not_found,
        Phrase("There is no such table. Its host may have cancelled it, or the link is incomplete."),
    )


def too_busy() -> TableError:
    return TableError(Code.too_many, Phrase("The server is too busy for that now. Try again in a moment."))


@contextlib.contextmanager
def unless_gone() -> Iterator[None]:
    """The block ends quietly at a table that has been deleted or set aside."""
    try:
        yield
    except TableError as error:
        if error.code not in (Code.not_found, Code.set_aside):
            raise
