"""A site under a path. No address that it gives out may lead out of that path."""

import re
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from fastapi.routing import iter_route_contexts

import spieltisch
from spieltisch.text.protocol import KEY_COOKIE
from tests.running import complaint, run
from tests.web.in_process import serving

pytestmark = pytest.mark.usefixtures("fast_registry")

ORIGIN, ROOT = "http://127.0.0.1", "/Spiele/hier"
SITE = ORIGIN + ROOT
FOLLOWED = ("href", "src", "data-list")
PRESSED = ("data-post", "data-share")
# Addresses that differ only in these lead to the same template.
VARYING = re.compile(r"[0-9a-f]{24,}|twilight|detonator|hera-and-zeus|kafkas-halle|[?#].*")
# By the kind of file: what begins an address without the path. ROUTE stands for the first word of any route.
BARE = {
    "html": r"""\b(?:href|src|action)="/|(?<!root ~ )["']/ROUTE\b""",
    "js": r"""(?<!sitePath\()["'`]/ROUTE\b|(?:assign|replace)\("/"\)""",
    "css": r"""(?:url\(|@import )["']?/""",
    "py": r"""(?:"go": |RedirectResponse\()f?"/|\w=f"/ROUTE\b""",
}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.attributes, self.forms = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.attributes += [(name, value) for name, value in attributes if value and name != "data-key"]
        if tag == "form":
            self.forms.append((found, {}))
        elif tag == "select":
            self.select = found.get("name")
        elif tag == "option" and self.forms and ("selected" in found or self.select not in self.forms[-1][1]):
            self.forms[-1][1][self.select] = found.get("value")
        unticked = found.get("type") in ("radio", "checkbox") and "checked" not in found
        if tag == "input" and self.forms and "name" in found and not unticked:
            self.forms[-1][1][found["name"]] = found.get("value") or "Anna" * ("required" in found)


def strings(value):
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings(part)
    elif isinstance(value, str):
        yield value


class Crawler:
    """Follows each kind of link, sends each form and presses each button once."""

    def __init__(self, client):
        self.client, self.asked, self.outside, self.buttons = client, set(), [], []

    def check(self, address, place):
        if address.startswith(("/", ORIGIN)) and not urljoin(ORIGIN, address).startswith(f"{SITE}/"):
            self.outside.append((address, place))

    def ask(self, address, method="GET", again=False, **body):
        kind = (method, VARYING.sub("", address))
        if not address.startswith(f"{SITE}/") or (kind in self.asked and not again):
            return None
        self.asked.add(kind)
        reply = self.client.request(method, address, follow_redirects=False, **body)
        assert reply.status_code != 404 or method != "GET", address
        for cookie in reply.headers.get_list("set-cookie"):
            self.check(SimpleCookie(cookie).popitem()[1]["path"], f"a cookie from {address}")
        if target := reply.headers.get("location"):
            self.check(target, address)
            self.ask(urljoin(address, target), again=method == "POST")
        if "html" in (media := reply.headers.get("content-type", "")):
            self.read(reply.text, address)
        elif "json" in media:
            self.read_json(reply.json(), address)
        return reply

    def read_json(self, value, place):
        for text in strings(value):
            self.check(text, place)
            if text.startswith(f"{ROOT}/"):
                self.ask(ORIGIN + text)
            elif "<" in text:
                self.read(text, place)

    def read(self, text, place):
        page = Page(text)
        for name, value in page.attributes:
            self.check(value, place)
            # Drawing what is printed takes long, and it holds no address.
            if (name in FOLLOWED or value.startswith(SITE)) and not re.search(r"/print/[\w-]+/", value):
                self.ask(urljoin(place, value))
            elif name in PRESSED:
                self.buttons.append(urljoin(place, value))
        for form, fields in page.forms:
            # That one would take the crawler's tables with it.
            if form.get("method") == "post" and not form.get("action", "").endswith("/me/delete"):
                self.ask(urljoin(place, form.get("action", "")), "POST", data=fields)


def test_no_address_leads_out_of_the_path(sqlite_url):
    with serving(sqlite_url, public_url=SITE) as client:
        crawler = Crawler(client)
        client.get(f"{SITE}/")
        tables = []
        for other in ("open", "human"):
            form = {"players": "2", "seat-1": other, "order": "chosen"}
            laid = crawler.ask(f"{SITE}/games/kafkas-halle", "POST", again=True, data=form)
            tables.append(ORIGIN + laid.headers["location"])
        waiting, finished = tables
        client.post(f"{finished.replace('/tables/', '/api/tables/')}/resignation", headers=as_bearer(client))
        club = crawler.ask(f"{SITE}/clubs", "POST", True, json={"club": "Aces", "name": "Anna"}).json()["go"]
        crawler.ask(ORIGIN + club, again=True)
        crawler.ask(f"{ORIGIN}{club}/now")
        for table in tables:
            crawler.ask(table, again=True)
            crawler.ask(f"{table}/live", "POST", again=True, json={}).raise_for_status()
        for action in ("invitation", "private-link", "new-link"):
            crawler.ask(f"{waiting}/{action}", "POST", json={}).raise_for_status()
        for action in ("share", "rematch"):
            crawler.ask(f"{finished}/{action}", "POST", json={}).raise_for_status()
        for path in (
            "/",
            "/me",
            "/me/",
            "/me/next",
            "/games/kafkas-halle/rules",
            f"/learn/twilight?table={waiting[-24:]}",
        ):
            crawler.ask(SITE + path, again=True)
        crawler.read(
            client.get(f"{SITE}/nothing", headers={"accept": "text/html"}).text, "the page for errors"
        )
        for button in sorted(crawler.buttons, key=lambda address: address.endswith(("dissolve", "sign-out"))):
            crawler.ask(button, "POST", json={})
        assert client.get(f"{SITE}/openapi.json").json()["servers"] == [{"url": ROOT}]
    assert crawler.outside == []
    pages = {address.removeprefix(SITE) for _, address in crawler.asked}
    assert {"/review/", "/tables//join", "/me/return", "/me/sign-out", "/manifest.webmanifest"} <= pages
    assert {"/clubs//join", "/clubs//lay/", "/clubs//dissolve", "/workshop/"} <= pages


def as_bearer(client):
    return {"authorization": f"Bearer {client.cookies[KEY_COOKIE]}"}


def test_no_source_writes_a_bare_address(sqlite_url):
    """This finds those in scripts, and on pages that the crawler cannot reach."""
    with serving(sqlite_url) as client:
        words = {"static"} | {
            route.path.split("/")[1] for route in iter_route_contexts(client.app.routes) if route.path
        }
    route = f"(?:{'|'.join(map(re.escape, words - {''}))})"
    bare = [
        (file.name, line.strip())
        for kind, pattern in BARE.items()
        for file in Path(spieltisch.__file__).parent.rglob(f"*.{kind}")
        for line in re.findall(
            f"^.*(?:{pattern.replace('ROUTE', route)}).*", file.read_text("utf-8"), re.MULTILINE
        )
    ]
    assert "clubs" in words and bare == []


def test_a_path_that_is_also_a_route_works_stripped_or_not(sqlite_url):
    with serving(sqlite_url, public_url=f"{ORIGIN}/games") as client:
        for path in ("/", "/me", "/games/twilight", "/games/twilight/rules", "/static/shared/site.css"):
            assert client.get(path).raise_for_status().text == client.get(f"/games{path}").text
        assert client.get("/games", follow_redirects=False).headers["location"] == f"{ORIGIN}/games/"
        for path in ("/api/tables/0", "/games/api/tables/0"):
            assert client.get(path, headers={"accept": "text/html"}).json()["code"] == "not_found"
        assert "1 MB" in client.post("/games/review", content=b" " * 2**21).json()["message"]


def test_the_cookie_of_a_site_further_up_is_not_taken(sqlite_url):
    with serving(sqlite_url, public_url=SITE) as client:
        reply = client.get(
            f"{ROOT}/", headers={"cookie": f"{KEY_COOKIE}={'a' * 32}; {KEY_COOKIE}={'b' * 32}"}
        )
        assert reply.cookies[KEY_COOKIE] == "a" * 32


def test_a_reset_link_keeps_the_path(sqlite_url):
    with serving(sqlite_url) as client:
        table = client.post("/api/tables", json={"game": "detonator", "seats": ["human"] * 2}).json()["id"]
    for arguments in ([f"{SITE}/tables/{table}"], [table, "--public-url", f"{SITE}/"]):
        link = run("reset-link", *arguments, 0, "--database", sqlite_url).stdout.split()[-1]
        assert urlsplit(link).path == f"{ROOT}/tables/{table}/return"


@pytest.mark.parametrize("path", ["/a b", "/../a", "//a", "/a?b", "/a#b", "/für", "/api/"])
def test_a_path_that_cannot_work_is_refused(path):
    assert "--public-url" in complaint("serve", "--port", 0, "--public-url", ORIGIN + path)
