"""Players for tests: a program with a token, and a browser that keeps the cookies that it is sent."""

import re
from http.cookies import SimpleCookie

from spieltisch.core.tokens import new_secret
from spieltisch.text.protocol import KEY_COOKIE
from tests.web.calling import bearer
from tests.web.in_process import Device


class Program:
    def __init__(self, client, name=""):
        reply = client.post("/api/players", json={"name": name})
        assert reply.status_code == 201
        self.client, self.id, self.token = client, reply.json()["id"], reply.json()["token"]

    def get(self, path):
        return self.client.get(path, headers=bearer(self.token))

    def post(self, path, **body):
        return self.client.post(path, json=body, headers=bearer(self.token))

    def lay(self, *seats, game="detonator"):
        return self.post("/api/tables", game=game, seats=seats, pace="instant").raise_for_status().json()

    def claim(self, table):
        return self.post(f"/api/tables/{table['id']}/seats", invitation=table["invitation"]).json()

    def move(self, table):
        now = self.get(path := f"/api/tables/{table['id']}").json()
        self.post(f"{path}/steps", version=now["version"], step=now["legal"][0]).raise_for_status()

    def tables(self):
        return self.get("/api/me/tables").json()["tables"]

    def remove(self, table):
        return self.client.delete(f"/api/me/tables/{table['id']}", headers=bearer(self.token))


class Browser(Device):
    agent = ""

    def __init__(self, client, secret=None):
        self.client, self.cookies = client, {KEY_COOKIE: secret or new_secret()}

    @property
    def secret(self):
        return self.cookies[KEY_COOKIE]

    @property
    def headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"cookie": cookies, "user-agent": self.agent}

    def _request(self, method, path, accept="*/*", **body):
        headers = self.headers | {"accept": accept}
        reply = self.client.request(method, path, headers=headers, follow_redirects=False, **body)
        for header in reply.headers.get_list("set-cookie"):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(header).items()}
        self.cookies = {name: value for name, value in self.cookies.items() if value}
        self.client.cookies.clear()
        return reply

    def get(self, path):
        return self._request("GET", path, "text/html")

    def send(self, path, **body):
        return self._request("POST", path, json=body)

    def post(self, table_id, action, **body):
        return self.send(f"/tables/{table_id}/{action}", **body)

    def lay(self, other, name=""):
        form = {"players": "2", "seat-1": other, "name-0": name, "order": "chosen"}
        return self._request("POST", "/games/detonator", data=form).headers["location"].rpartition("/")[2]

    def code(self):
        return re.search(r"return#([\w-]+)", self.send("/me/link").json()["html"])[1]

    def sign_in(self, code, **answer):
        assert self.send("/me/return", code=code, **answer).json()["done"]
        return self

    def listed(self, query=""):
        return re.findall(r'id="listed-(\w+)"', self.get(f"/me{query}").text)

    def tables(self):
        return self.get("/api/me/tables").json()["tables"]
