"""A real server on loopback, and tables prepared in its database."""

import re
import subprocess
import tempfile
from pathlib import Path

from spieltisch.storage.store import Store
from tests.running import COMMAND
from tests.storage.databases import prepared


class Server:
    command = COMMAND

    def __init__(self, folder, *arguments, command=None):
        self.command = command or self.command
        self.database = f"sqlite:///{folder}/tables.sqlite"
        self.arguments = arguments
        self.port = 0
        self.log = tempfile.NamedTemporaryFile()  # noqa: SIM115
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
        """Opened anew, since moving in the file that the server has would move its next line too."""
        return Path(self.log.name).read_text("utf-8")

    def prepare(self, state, kinds, names=(), pace="instant", shared=()):
        """Stores a table in this state, and returns its address and a secret for each person."""
        table, secrets = prepared(state, kinds, names, pace, shared)
        store = Store(self.database)
        store.save((None, table))
        store.close()
        return f"{self.url}/tables/{table.id}", secrets
