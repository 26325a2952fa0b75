"""A real server on loopback, and tables prepared in its database."""

import re
import subprocess
import tempfile

from spieltisch.storage.store import Store
from tests.running import COMMAND
from tests.storage.databases import prepared


class Server:
    def __init__(self, folder, *arguments, command=COMMAND):
        self.command = command
        self.database = f"sqlite:///{folder}/tables.sqlite"
        self.arguments = arguments
        self.port = 0
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.start()

    def start(self):
        """After a stop, on the same port."""
        command = [
            *self.command,
            "serve",
            "--no-browser",
            f"--port={self.port}",
            f"--database={self.database}",
        ]
        self.process = subprocess.Popen(
            [*command, *self.arguments], stdout=subprocess.PIPE, stderr=self.log, text=True
        )
        greeting = self.process.stdout.readline()
        assert greeting, self.logged()
        self.url, port = re.search(r"(http://[\d.]+:(\d+)\S*)", greeting).groups()
        self.port = int(port)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self, *arguments):
        self.kill()
        self.arguments = arguments
        self.start()

    def logged(self):
        self.log.seek(0)
        return self.log.read()

    def prepare(self, state, kinds, names=(), pace="instant", shared=()):
        """Stores a table in this state, and returns its address and a secret for each person."""
        table, secrets = prepared(state, kinds, names, pace, shared)
        store = Store(self.database)
        store.save((None, table))
        store.close()
        return f"{self.url}/tables/{table.id}", secrets
