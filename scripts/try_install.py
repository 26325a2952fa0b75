"""Tries an installed Spieltisch as a user would. It needs no other package, so it runs wherever that does.

With --compiled, an interpreted engine is a failure.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import spieltisch

COMMAND = [sys.executable, "-m", "spieltisch"]
SHORT = {"max_deals": 1, "max_turns": 8}


def run(*arguments: object, typed: str = "") -> bytes:
    print("spieltisch", arguments[0], flush=True)
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, input=typed.encode(), capture_output=True, timeout=300)
    assert done.returncode == 0 and b"Traceback" not in done.stderr, (arguments, done.stderr)
    return done.stdout


def short(game: str) -> dict[str, int]:
    return {name: limit for name, limit in SHORT.items() if name in spieltisch.load(game).options}


@contextmanager
def serving(*flags: str) -> Iterator[str]:
    """On Windows it ends by a kill, and a worker that was just starting may complain."""
    print("spieltisch serve", flush=True)
    command = [*COMMAND, "serve", "--no-browser", "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            words = (word for line in server.stdout for word in line.split())
            yield next(word for word in words if word.startswith(b"http://")).decode()
        finally:
            server.terminate()


def fetch(url: str, body: object = None, token: str = "") -> Any:
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    with build_opener(ProxyHandler({})).open(request) as answer:
        return json.load(answer) if "/api/" in url else answer.read()


def try_terminal(home: Path) -> None:
    saved, flags = home / "Partie für Zoë.json", ("--effort", 5, "--lang", "de")
    run("play", "twilight", "-omax_deals=1", "--seed", 1, "--save", saved, *flags, typed="1\nquit\n")
    assert not spieltisch.Record.read(saved).replay().outcome
    run("play", "--resume", saved, "--save", saved, *flags, typed="1\n" * 200)
    assert spieltisch.Record.read(saved).replay().outcome
    assert run("replay", saved, "--lang", "fr")


def try_arenas() -> None:
    for game in spieltisch.game_ids():
        options = [f"-o{name}={limit}" for name, limit in short(game).items()]
        flags = ("--bots", "expert,easy", "--effort", 2, "--games", 2, "--jobs", 2, "--json")
        assert json.loads(run("arena", game, *options, *flags))


def try_server(home: Path) -> None:
    with serving() as url:
        for game in spieltisch.game_ids():
            for page in ("games", "learn", "workshop"):
                assert fetch(f"{url}/{page}/{game}")
        wanted = {"game": "detonator", "options": short("detonator"), "seats": ["human", "level-1"]}
        created = fetch(f"{url}/api/tables", wanted)
        path, token = f"/api/tables/{created['id']}", created["tokens"][0]
        while not (table := fetch(url + path, token=token))["outcome"]:
            if table["legal"]:
                fetch(f"{url}{path}/steps", {"version": table["version"], "step": table["legal"][0]}, token)
            time.sleep(0.05)
        assert not table["stand_ins"]
        run("backup", "--output", home / "tables.jsonl.gz")
    restored = f"--database=sqlite:///{home / 'restored.sqlite'}"
    run("restore", home / "tables.jsonl.gz", restored)
    for flags in ([], [restored]):
        with serving(*flags) as url:
            assert fetch(url + path, token=token)["observation"] == table["observation"]


def main(home: Path) -> None:
    os.environ["SPIELTISCH_HOME"] = str(home)
    os.environ.pop("SPIELTISCH_DATABASE", None)
    version = run("--version").decode().strip()
    print(version, "on", sys.platform, sys.version.split()[0], flush=True)
    assert "--compiled" not in sys.argv or "compiled engine" in version
    try_terminal(home)
    try_arenas()
    try_server(home)
    print("The terminal, saving, arenas, the server, backup and restore work.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(" für Spiele", ignore_cleanup_errors=True) as folder:
        main(Path(folder))
