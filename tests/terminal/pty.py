"""The command in a pseudo-terminal."""

import contextlib
import io
import os

import pytest

from tests.running import COMMAND

pexpect = pytest.importorskip("pexpect")


@contextlib.contextmanager
def terminal(*arguments, term="xterm-256color", columns=80, **environment):
    """`child.told` gathers all that it has written."""
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | environment
    child = pexpect.spawn(
        COMMAND[0],
        [*COMMAND[1:], *map(str, arguments)],
        env=environment | {"TERM": term},
        encoding="utf-8",
        timeout=60,
        dimensions=(24, columns),
    )
    child.delaybeforesend = None
    child.logfile_read = child.told = io.StringIO()
    try:
        yield child
    finally:
        child.close(force=True)
