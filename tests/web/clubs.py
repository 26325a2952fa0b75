"""Browsers in a club."""

import csv
import html
import io
import re

from tests.web.players import Browser


def texts(pattern, page):
    return [
        html.unescape(re.sub("<.*?>|[\u2068\u2069]", "", found)) for found in re.findall(pattern, page, re.S)
    ]


class Member(Browser):
    def __init__(self, client, name, club=None):
        super().__init__(client)
        self.name, self.club = name, club

    def found(self, name="Thursday"):
        reply = self.send("/clubs", club=name, name=self.name).raise_for_status()
        self.club = reply.json()["go"].removesuffix("/organise#link")
        return self

    def do(self, action, **body):
        return self.send(f"{self.club}/{action}", **body)

    def club_link(self, action="link"):
        return re.search(r"join#([\w-]+)", self.do(action).json()["html"])[1]

    def join(self, secret=""):
        return self.do("join", secret=secret, name=self.name)

    def bring(self, name, client=None):
        friend = Member(client or self.client, name, self.club)
        friend.join(self.club_link()).raise_for_status()
        return friend

    def submit(self, path, **form):
        return self._request("POST", f"{self.club}/{path}", "text/html", data=form)

    def lay_table(self, game="detonator", **form):
        reply = self.submit(f"lay/{game}", **{"players": "2"} | form)
        assert reply.status_code == 303, reply.text
        return self.club_tables("open-title")[0]

    def member_ids(self):
        page = self.get(f"{self.club}/organise").text
        return dict(
            zip(texts('<b id="name-\\w+">(.*?)</b>', page), texts('<b id="name-(\\w+)', page), strict=True)
        )

    def draw(self, number, game="detonator", **form):
        ticked = {f"member-{member}": "true" for member in self.member_ids().values()}
        return self.submit(
            f"draw/{game}", **{"round": number, "players": "2", "level": "easy"} | ticked | form
        )

    def page(self):
        return self.get(f"{self.club}/now").raise_for_status().json()["html"]

    def club_tables(self, heading):
        section = self.page().partition(f'<h2 id="{heading}"')[2].partition("<h2")[0]
        return re.findall(r'id="club-game-(\w+)"', section)

    def standings(self):
        rows = re.findall("<tr class.*?</tr>", self.page())
        return [" ".join(texts("<t[dh][ >].*?</t[dh]>", row)) for row in rows]

    def resign(self, table_id):
        [seat], version = self.seats(table_id), self.get(f"/api/tables/{table_id}").json()["version"]
        confirmed = {"text": "1", "pending": "resign", "seat": seat, "version": version}
        assert self.post(table_id, "command", **confirmed).is_success

    def results(self, delimiter=","):
        text = self.get(f"{self.club}/results.csv").content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text), delimiter=delimiter))
