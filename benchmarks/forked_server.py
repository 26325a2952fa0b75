"""A real server that starts in a moment, since it is forked from a process that has imported everything."""

import contextlib
import multiprocessing
import os
import re
import signal
import sys
import tempfile
from pathlib import Path

from spieltisch.text.words import Words
from spieltisch.web import server

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["benchmarks.forked_server_preload"])


def _serve(settings, database, greeting, log):
    os.dup2(greeting.fileno(), 1)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), 2)
    sys.stdout, sys.stderr = (open(number, "w", 1, closefd=False) for number in (1, 2))  # noqa: SIM115
    server.start_log("warning")
    server.serve(settings, database, False, Words("en"))


class ForkedServer:
    """It takes a new port at each start. `url` is None while it is down."""

    def __init__(self, settings, database):
        self.settings, self.database, self.url = settings, database, None
        self.log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.start()

    def start(self):
        self.greeting, writing = CONTEXT.Pipe(duplex=False)
        self.process = CONTEXT.Process(
            target=_serve, args=(self.settings, self.database, writing, self.log.name)
        )
        with writing:
            self.process.start()
        with open(self.greeting.fileno(), closefd=False) as lines:
            found = re.search(r"http://\S+", lines.readline())
        assert found, self.logged()
        self.url = found[0]

    def kill(self):
        self.url = None
        with contextlib.closing(self.greeting):
            self.process.kill()
            self.process.join()
        assert self.process.exitcode == -signal.SIGKILL, self.logged()

    def logged(self):
        return Path(self.log.name).read_text("utf-8")
