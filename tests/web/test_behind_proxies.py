"""The manual's configurations of nginx, Caddy and Traefik."""

import json
import ssl

import httpx2
import pytest
from websockets.sync.client import connect

from spieltisch.web.middleware.rate_limits import LIMITS, parsed_limits
from tests.test_manual import ROOT
from tests.web.calling import Remote
from tests.web.proxies import PROXIES, WAYS, behind


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("proxy", PROXIES)
def test_play_websockets_and_forwarded_addresses_pass_through(tmp_path, proxy, way):
    def client(address, **headers):
        transport = httpx2.HTTPTransport(verify=trust, local_address=address)
        origin = url.removesuffix(path)
        return httpx2.Client(
            base_url=url, headers=headers | {"origin": origin}, transport=transport, timeout=60
        )

    with behind(proxy, way, tmp_path, "--limit=tables=1") as (url, certificate):
        trust, path = ssl.create_default_context(cafile=certificate), httpx2.URL(url).path.rstrip("/")
        with client("127.0.0.2") as http:
            assert f'href="{path}/static/' in http.get(url, follow_redirects=True).text
            table = Remote(http, seats=["human", "open"])
            joined = http.post(f"/tables/{table.id}/join", json={"secret": table.invitation, "target": 1})
            assert joined.json()["go"] == f"{path}/tables/{table.id}"
            assert {"Secure", f"Path={path}/"} <= set(joined.headers["set-cookie"].split("; "))
            table.tokens[1] = joined.cookies["spieltisch_key"]
            with connect(f"{url.replace('https', 'wss')}{table.path}/news", ssl=trust, proxy=None) as news:
                news.send("{}")
                before = json.loads(news.recv(60))["version"]
                table.take_first_step()
                assert json.loads(news.recv(60))["version"] > before
            assert http.get("/metrics").status_code == 404
        wish = {"game": "detonator", "seats": ["human"] * 2}
        with (
            client("127.0.0.2", **{"x-forwarded-for": "192.0.2.9"}) as pretender,
            client("127.0.0.3") as other,
        ):
            assert pretender.post("/api/tables", json=wish).status_code == 429
            assert other.post("/api/tables", json=wish).status_code == 201


def test_the_manual_states_every_limit_and_its_default():
    page = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    of_tables = vars(parsed_limits([], None)[1])
    stated = {name: limit.default for name, limit in LIMITS.items()}
    stated |= {name.replace("_", "-"): int(most) for name, most in of_tables.items() if name != "keep_days"}
    assert [name for name, most in stated.items() if f"| `{name}` | {most} |" not in page] == []
