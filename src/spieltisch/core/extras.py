"""Optional features, whose libraries are imported only when they are used."""

import contextlib
from collections.abc import Iterator

from spieltisch.core.errors import InputError, Phrase


class MissingExtraError(InputError, ImportError):
    """A library of an extra is not installed."""


@contextlib.contextmanager
def requires_extra(extra: str) -> Iterator[None]:
    """Goes around the imports of an extra's libraries."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            Phrase(
                'This needs {library}. In the Spieltisch clone, run pip install ".[{extra}]",'
                ' or pipx install --force ".[{extras}]".',
                library=(error.name or extra).partition(".")[0],
                extra=extra,
                extras="all,train" if extra == "train" else "all",
            )
        ) from error
