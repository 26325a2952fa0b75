"""A real server on loopback, and tables prepared in its database."""

import os
import re
import subprocess
import tempfile
from dataclasses import replace

from spieltisch.core.position import CHANCE
from spieltisch.tables.keys import new_secret
from spieltisch.tables.seating import new_table
from spieltisch.tables.store import Store
from tests.running import COMMAND


class Server:
    def __init__(self, folder, *arguments):
        self.database = f"sqlite:///{folder}/tables.sqlite"
        self.arguments = arguments
        self.port = 0
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.start()

    def start(self):
        """After a stop, on the same port."""
        command = [*COMMAND, "serve", "--no-browser", f"--port={self.port}", f"--database={self.database}"]
        self.process = subprocess.Popen(
            [*command, *self.arguments], stdout=subprocess.PIPE, stderr=self.log, env=os.environ, text=True
        )
        greeting = self.process.stdout.readline()
        assert greeting, self.logged()
        self.url, port = re.search(r"(http://[\d.]+:(\d+))", greeting).groups()
        self.port = int(port)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def logged(self):
        self.log.seek(0)
        return self.log.read()

    def prepare(self, state, kinds, names=(), pace="instant"):
        """Stores a table in this state, and returns its address and a secret for each person."""
        table, secrets = prepared(state, kinds, names, pace)
        store = Store(self.database)
        store.save((None, table))
        store.engine.dispose()
        return f"{self.url}/tables/{table.id}", secrets


def prepared(state, kinds, names=(), pace="instant"):
    """A table whose people each hold their own seat."""
    table = new_table(state.game, kinds, names, pace)
    replayed, decided = state.game.new_state(), 0
    for step in state.steps:
        decided = decided if replayed.actor == CHANCE else replayed.step_count
        replayed.play(step)
    table, secrets = replace(table, state=state, decided=decided), {}
    for seat in table.people:
        secrets[seat] = new_secret()
        table = table.with_keys(secrets[seat], [seat]).with_seat(
            seat, replace(table.seats[seat], holder=seat)
        )
    return table, secrets
