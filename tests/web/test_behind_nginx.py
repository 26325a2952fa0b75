"""The manual's nginx configuration, with only its paths and ports changed."""

import json
import shutil
import socket
import ssl
import subprocess
import time

import httpx2
import pytest
from websockets.sync.client import connect

from spieltisch.web.middleware.rate_limits import LIMITS, parsed_limits
from tests.test_manual import ROOT, examples
from tests.web.calling import Remote
from tests.web.serving import Server

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


@pytest.fixture
def site(tmp_path):
    if not (NGINX and shutil.which("openssl")):
        pytest.skip("nginx is not installed")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    certificate, key = tmp_path / "site.pem", tmp_path / "site.key"
    names = ["-subj", "/CN=games.example", "-addext", "subjectAltName=IP:127.0.0.1"]
    making = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate]
    subprocess.run([*making, *names], check=True, capture_output=True)
    server = Server(tmp_path, f"--public-url=https://games.example:{port}", "--limit=tables=1", "--workers=1")
    [configuration] = examples("hosting.md", "nginx")
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8765": f":{server.port}",
        "/etc/ssl/games.example.pem": certificate,
        "/etc/ssl/private/games.example.key": key,
    }.items():
        configuration = configuration.replace(theirs, str(ours))
    folders = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    around = "daemon off; master_process off; pid pid; error_log stderr; events {}"
    (tmp_path / "nginx.conf").write_text(f"{around} http {{ access_log off; {folders} {configuration} }}")
    nginx = subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
    while not (tmp_path / "pid").exists():
        assert nginx.poll() is None
        time.sleep(0.02)
    yield port, ssl.create_default_context(cafile=certificate)
    nginx.terminate()
    nginx.wait()
    server.kill()


def test_play_websockets_and_forwarded_addresses_pass_through(site):
    port, trust = site

    def client(address, **headers):
        transport = httpx2.HTTPTransport(verify=trust, local_address=address)
        headers |= {"host": f"games.example:{port}", "origin": f"https://games.example:{port}"}
        return httpx2.Client(base_url=f"https://127.0.0.1:{port}", headers=headers, transport=transport)

    with client("127.0.0.2") as http:
        table = Remote(http, seats=["human", "open"])
        # A browser has its cookie from the invitation's page.
        http.get(f"/tables/{table.id}/join")
        joined = http.post(f"/tables/{table.id}/join", json={"secret": table.invitation, "target": 1})
        assert "Secure" in joined.headers["set-cookie"]
        table.tokens[1] = joined.cookies["spieltisch_key"]
        with connect(f"wss://127.0.0.1:{port}{table.path}/news", ssl=trust, proxy=None) as news:
            news.send("{}")
            before = json.loads(news.recv(60))["version"]
            table.take_first_step()
            assert json.loads(news.recv(60))["version"] > before
        assert http.get("/metrics").status_code == 404
    wish = {"game": "detonator", "seats": ["human"] * 2}
    with client("127.0.0.2", **{"x-forwarded-for": "192.0.2.9"}) as pretender, client("127.0.0.3") as other:
        assert pretender.post("/api/tables", json=wish).status_code == 429
        assert other.post("/api/tables", json=wish).status_code == 201


def test_the_manual_states_every_limit_and_its_default():
    page = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    of_tables = vars(parsed_limits([], None)[1])
    stated = {name: limit.default for name, limit in LIMITS.items()}
    stated |= {name.replace("_", "-"): int(most) for name, most in of_tables.items() if name != "keep_days"}
    assert [name for name, most in stated.items() if f"| `{name}` | {most} |" not in page] == []
