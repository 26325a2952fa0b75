"""Schemathesis on the HTTP interface of a server that this starts on loopback.

From the repository's root, after pip install schemathesis: python -m fuzzing.api [further flags of its `run`]

Random ids and tokens meet only 404 and 401, so it also runs at a waiting, a running and a finished table,
and as a player.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import httpx2

from tests.web.calling import Remote, bearer
from tests.web.serving import Server

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def main():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, "--limit=tables=0", "--limit=chat=0")
        try:
            with httpx2.Client(base_url=server.url, trust_env=False) as http:
                waiting, running, over = Remote(http, seats=["human", "open"]), Remote(http), Remote(http)
                over.post("resignation", 0)
                player = http.post("/api/players", json={"name": "Anna"}).json()["token"]
                wanted = {"game": "detonator", "seats": ["human", "open"]}
                own = http.post("/api/tables", json=wanted, headers=bearer(player)).json()["id"]
            failures = fuzz(server, folder, "")
            for table in (waiting, running, over):
                settings = settings_for(table.id, table.tokens[0])
                # Resigning would end the running game at once.
                spared = ["--exclude-path-regex=resignation"] * (table is running)
                failures += fuzz(server, folder, settings, "--include-path-regex=table_id", *spared)
            # Deleting the player would leave nothing but 401.
            spared = ["--exclude-name=DELETE /api/me"]
            failures += fuzz(server, folder, settings_for(own, player), "--include-path-regex=/me", *spared)
        finally:
            server.kill()
        print(server.logged())
        sys.exit(failures or "Traceback" in server.logged())


def settings_for(table_id, token):
    return f'[parameters]\ntable_id = "{table_id}"\n[headers]\nAuthorization = "Bearer {token}"\n'


def fuzz(server, folder, settings, *flags):
    Path(folder, "schemathesis.toml").write_text(settings)
    command = ["schemathesis", "run", f"{server.url}/openapi.json", f"--checks={CHECKS}", *flags]
    return subprocess.run([*command, *sys.argv[1:]], cwd=folder, check=False).returncode


if __name__ == "__main__":
    main()
