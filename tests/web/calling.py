"""A table through the JSON interface."""

import time


def bearer(token):
    return {"authorization": f"Bearer {token}"} if token else {}


class Remote:
    def __init__(self, http, game="detonator", seats=("human", "human"), **more):
        reply = http.post("/api/tables", json={"game": game, "seats": seats, "pace": "instant", **more})
        assert reply.status_code == 201, reply.text
        self.http, self.game, created = http, game, reply.json()
        self.id, self.tokens, self.invitation = created["id"], created["tokens"], created["invitation"]
        self.path = f"/api/tables/{self.id}"

    def read(self, seat=None):
        return self.http.get(self.path, headers=bearer(None if seat is None else self.tokens[seat])).json()

    def post(self, route, seat, /, **body):
        token = None if seat is None else self.tokens[seat]
        return self.http.post(f"{self.path}/{route}", json=body, headers=bearer(token))

    def take_first_step(self):
        table = self.read(self.read()["actor"])
        return self.post("steps", table["actor"], version=table["version"], step=table["legal"][0])

    def until(self, condition, seat=None):
        for _ in range(3000):
            if condition(table := self.read(seat)):
                return table
            time.sleep(0.02)
        raise AssertionError(f"the table stays at {table['version']}")


def failure(reply):
    return reply.status_code, reply.json()["code"]
