"""A server behind a proxy, as the manual sets it up. All is on loopback, and no proxy calls anywhere else."""

import contextlib
import shutil
import socket
import ssl
import subprocess
import time

import httpx2
import pytest

from tests.test_manual import examples
from tests.web.serving import Server

WAYS = ("host", "path", "stripped")


def replaced(text, changes):
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def nginx(way, folder, port, upstream):
    [text] = examples("hosting.md", "nginx")
    changes = {
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8765": f":{upstream}",
        "/etc/ssl/games.example.pem": folder / "site.pem",
        "/etc/ssl/private/games.example.key": folder / "site.key",
    }
    if way != "host":
        changes |= {"location / ": "location /spiele/ ", "= /metrics": "= /spiele/metrics"}
    if way == "stripped":
        changes["http://spieltisch;"] = "http://spieltisch/;"
    folders = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    around = "daemon off; master_process off; pid pid; error_log stderr; events {}"
    (folder / "nginx.conf").write_text(
        f"{around} http {{ access_log off; {folders} {replaced(text, changes)} }}"
    )
    return ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]


def caddy(way, folder, port, upstream):
    [text] = examples("hosting.md", "caddyfile")
    site = f"https://127.0.0.1:{port} {{\nbind 127.0.0.1\ntls site.pem site.key"
    changes = {"example.org {": site, ":8765": f":{upstream}"}
    if way == "host":
        changes |= {"redir /spiele /spiele/": "", "/spiele": ""}
    if way == "stripped":
        changes["reverse_proxy /spiele/*"] = "route /spiele/* {\nuri strip_prefix /spiele\nreverse_proxy"
        changes["respond /spiele/metrics 404"] = "route /spiele/metrics {\nrespond 404\n}"
        text += "\n}"
    options = "{\nadmin off\nauto_https off\nocsp_stapling off\nservers {\nprotocols h1 h2\n}\n}\n"
    (folder / "Caddyfile").write_text(options + replaced(text, changes))
    return ["run", "--config", "Caddyfile"]


def traefik(way, folder, port, upstream):
    [text] = examples("hosting.md", "yaml")
    changes = {"example.org": "127.0.0.1", ":8765": f":{upstream}"}
    if way == "host":
        changes |= {"Path(`/spiele`) || ": "", "/spiele": ""}
    if way == "stripped":
        changes["tls: {}"] = "tls: {}\n      middlewares: [strip]"
        changes["  services:"] = "  middlewares: {strip: {stripPrefix: {prefixes: [/spiele]}}}\n  services:"
    store = "\ntls: {stores: {default: {defaultCertificate: {certFile: site.pem, keyFile: site.key}}}}"
    (folder / "routes.yml").write_text(replaced(text, changes) + store)
    quiet = ["--global.checkNewVersion=false", "--global.sendAnonymousUsage=false"]
    return [*quiet, f"--entryPoints.site.address=127.0.0.1:{port}", "--providers.file.filename=routes.yml"]


PROXIES = {"nginx": nginx, "caddy": caddy, "traefik": traefik}


def _serves(url, certificate):
    trust = ssl.create_default_context(cafile=certificate)
    with contextlib.suppress(httpx2.TransportError):
        return httpx2.get(f"{url}/healthz", verify=trust, trust_env=False).is_success


@contextlib.contextmanager
def behind(proxy, way, folder, *arguments):
    """Gives the site's address and its certificate."""
    program = shutil.which(proxy) or shutil.which(f"/usr/sbin/{proxy}")
    if not (program and shutil.which("openssl")):
        pytest.skip(f"{proxy} is not installed")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    making = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout site.key -out site.pem"
    )
    names = ["-subj", "/CN=games.example", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*making.split(), *names], check=True, capture_output=True, cwd=folder)
    url = f"https://127.0.0.1:{port}" + "/spiele" * (way != "host")
    with contextlib.ExitStack() as stack:
        server = Server(folder, f"--public-url={url}/", "--workers=1", *arguments)
        stack.callback(server.kill)
        command = [program, *PROXIES[proxy](way, folder, port, server.port)]
        process = stack.enter_context(subprocess.Popen(command, cwd=folder, env={"HOME": str(folder)}))
        stack.callback(process.kill)
        for _ in range(600):
            assert process.poll() is None
            if _serves(url, folder / "site.pem"):
                break
            time.sleep(0.1)
        yield url, folder / "site.pem"
