"""A throwaway PostgreSQL on loopback."""

import importlib.util
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path


def programs():
    """The folder with initdb and postgres, if they and the driver are installed."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    usable = initdb and os.name == "posix" and importlib.util.find_spec("psycopg")
    return Path(initdb).resolve().parent if usable else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self, durable=False):
        self.settings = {
            "listen_addresses": "127.0.0.1",
            "shared_buffers": "32MB",
        }
        self.settings["fsync"] = "on" if durable else "off"
        self.password = secrets.token_hex(8)
        # Not among pytest's folders, which only their owner may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="spieltisch-postgres-"))
        self.settings["unix_socket_directories"] = self.folder
        self.account = {"cwd": self.folder}
        if os.geteuid() == 0:
            # PostgreSQL will not run as root.
            shutil.chown(self.folder, "nobody")
            self.account |= {"user": "nobody", "extra_groups": []}
        (self.folder / "password").write_text(self.password)
        (self.folder / "password").chmod(0o644)
        options = ["--username=tester", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8"]
        initdb = [programs() / "initdb", "--no-sync", "--no-locale", *options, "data"]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self.account)
        # Another process may take the port before PostgreSQL does.
        for _ in range(5):
            self.port = free_port()
            if self._started():
                return
        raise RuntimeError(self.logged())

    @property
    def url(self):
        return f"postgresql://tester:{self.password}@127.0.0.1:{self.port}/postgres"

    def connect(self):
        import psycopg

        return psycopg.connect(self.url, autocommit=True, connect_timeout=5)

    def emptied(self):
        """Its URL, once all that the last test left is gone. A new database would be far slower."""
        with self.connect() as connection:
            others = "pid <> pg_backend_pid() AND backend_type = 'client backend'"
            connection.execute(
                f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE {others}"
            )
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return self.url

    def start(self):
        """After a stop, on the same port."""
        assert self._started(), self.logged()

    def _started(self):
        import psycopg

        settings = [f"--{name}={value}" for name, value in self.settings.items()]
        command = [programs() / "postgres", "-D", "data", f"--port={self.port}", *settings]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self.account)
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.connect().close()
                return True
            except psycopg.OperationalError:
                time.sleep(0.05)
        self.stop()
        return False

    def stop(self, cleanly=False):
        """Unless cleanly, as in a crash: the next start has to recover from the log."""
        self.process.send_signal(signal.SIGINT if cleanly else signal.SIGQUIT)
        self.process.wait()

    def logged(self):
        return (self.folder / "log").read_text()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)
