"""A real scheduler and workers, on loopback."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import time

import pytest

from spieltisch.core.home import home
from tests.running import COMMAND, complaint, run

ARENA = [
    "arena",
    "twilight",
    "-o",
    "max_deals=1",
    "--bots",
    "tests.lab.contestants:Stuck,easy",
    "--games",
    "200",
    "--json",
]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def start(tmp_path):
    with contextlib.ExitStack() as stack:

        def start(*command, **environment):
            environment |= {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
            with (tmp_path / "log").open("ab") as log:
                process = subprocess.Popen(
                    command, env=os.environ | environment, stdout=subprocess.PIPE, stderr=log
                )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_worker_killed_in_mid_run_changes_nothing(tmp_path, start):
    dask, file, sign = (sys.executable, "-m", "dask"), tmp_path / "scheduler.json", tmp_path / "stuck"
    start(*dask, "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", file)
    worker = (*dask, "worker", *LOOPBACK, "--no-nanny", "--nthreads", "1", "--scheduler-file", file)
    doomed = start(*worker, STUCK=str(sign))
    wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
    arena = start(*COMMAND, *ARENA, "--scheduler", json.loads(file.read_text())["address"])
    wait_for(sign.exists)
    start(*worker)
    wait_for(lambda: (tmp_path / "log").read_text().count("Registered to") == 2)
    assert arena.poll() is None
    doomed.kill()
    assert arena.communicate(timeout=120)[0].decode().strip() == run(*ARENA, "--jobs", 1).stdout.strip()


def test_an_unreachable_scheduler_gets_one_message(monkeypatch):
    monkeypatch.setattr("spieltisch.lab.cluster.ANSWER_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "carrier-pigeon://127.0.0.1", ""):
            assert "No Dask scheduler answers" in complaint(*ARENA, "--scheduler", address)


def test_a_missing_extra_names_its_install_command(monkeypatch):
    monkeypatch.delitem(sys.modules, "spieltisch.lab.cluster", raising=False)
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[cluster]"' in complaint(*ARENA, "--scheduler", "nowhere")


@pytest.mark.skipif(os.name == "nt", reason="needs SIGSTOP")
def test_a_scheduler_that_falls_silent_ends_the_run_and_its_games_are_kept(tmp_path, start):
    dask, file = (sys.executable, "-m", "dask"), tmp_path / "scheduler.json"
    scheduler = start(*dask, "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", file)
    start(*dask, "worker", *LOOPBACK, "--no-nanny", "--nthreads", "1", "--scheduler-file", file)
    wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
    program = (
        "import signal; from spieltisch.lab import cluster; from spieltisch.cli import main;"
        "signal.signal(signal.SIGUSR1, lambda *_: setattr(cluster, 'ANSWER_SECONDS', 0.5));"
        "cluster.CHECK_SECONDS = cluster.CLOSE_SECONDS = 0.2; main()"
    )
    address = json.loads(file.read_text())["address"]
    arena = start(sys.executable, "-c", program, *ARENA, "--games", "1000000", "--scheduler", address)
    wait_for(lambda: any(home().glob("arena/*.json")))
    # Its patience is cut short only now, for a busy machine's scheduler is slow too.
    arena.send_signal(signal.SIGUSR1)
    scheduler.send_signal(signal.SIGSTOP)
    assert arena.wait(60) == 2
    assert "was lost. Finished games are kept" in (tmp_path / "log").read_text()
