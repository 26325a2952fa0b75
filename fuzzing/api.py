"""Schemathesis on the HTTP interface of a server that this starts on loopback.

From the repository's root, after pip install schemathesis: python -m fuzzing.api [further flags of its `run`]

Random ids and tokens meet only 404 and 401, so it also runs at a waiting, a running and a finished table.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import httpx2

from tests.web.calling import Remote
from tests.web.serving import Server

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def main():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, "--limit=tables=0", "--limit=chat=0")
        try:
            with httpx2.Client(base_url=server.url, trust_env=False) as http:
                waiting, running, over = Remote(http, seats=["human", "open"]), Remote(http), Remote(http)
                over.post("resignation", 0)
            failures = fuzz(server, folder, "")
            for table in (waiting, running, over):
                settings = f'[parameters]\ntable_id = "{table.id}"\n[headers]\n'
                settings += f'Authorization = "Bearer {table.tokens[0]}"\n'
                # Resigning would end the running game at once.
                spared = ["--exclude-path-regex=resignation"] * (table is running)
                failures += fuzz(server, folder, settings, "--include-path-regex=table_id", *spared)
        finally:
            server.kill()
        print(server.logged())
        sys.exit(failures or "Traceback" in server.logged())


def fuzz(server, folder, settings, *flags):
    Path(folder, "schemathesis.toml").write_text(settings)
    command = ["schemathesis", "run", f"{server.url}/openapi.json", f"--checks={CHECKS}", *flags]
    return subprocess.run([*command, *sys.argv[1:]], cwd=folder, check=False).returncode


if __name__ == "__main__":
    main()
