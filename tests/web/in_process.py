"""A server in this process, and browsers that each have a cookie of their own."""

import contextlib
import re

from fastapi.testclient import TestClient

from spieltisch.core.tokens import new_secret
from spieltisch.storage.store import Store
from spieltisch.text.protocol import KEY_COOKIE
from spieltisch.web.app import create_app
from spieltisch.web.settings import Settings


def serving(url, **settings):
    return TestClient(create_app(Store(url), Settings(workers=1, patience=0, **settings)), "http://127.0.0.1")


class Device:
    def __init__(self, client, secret=None):
        self.client, self.secret = client, secret or new_secret()
        self.headers = {"cookie": f"{KEY_COOKIE}={self.secret}"}

    def get(self, path):
        return self.client.get(path, headers=self.headers)

    def post(self, table_id, action, **body):
        return self.client.post(f"/tables/{table_id}/{action}", json=body, headers=self.headers)

    def seats(self, table_id):
        return self.get(f"/tables/{table_id}/console/door").json()["own"]

    def link(self, table_id, action="private-link", **body):
        return re.search(r"return#([\w-]+)", self.post(table_id, action, **body).json()["html"])[1]

    def opening(self, table_id, link, **body):
        self.post(table_id, "return", secret=link, **body).raise_for_status()
        return self

    @contextlib.contextmanager
    def socket(self, path, **hello):
        with self.client.websocket_connect(f"ws://127.0.0.1{path}", headers=dict(self.headers)) as socket:
            socket.send_json(hello)
            yield socket
