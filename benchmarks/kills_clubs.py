"""The crash test's clubs. Their members move only once a notification has told them to."""

import re
import time
from collections import Counter

from benchmarks.kills_tables import Told
from spieltisch.storage.clubs import overview
from spieltisch.text.protocol import KEY_COOKIE
from tests.web.clubs import Member
from tests.web.players import Program

GAME = {"players": "2", "max_turns": "4"}
# Seconds in which a notification must come, of which the servers may be down for most.
PATIENCE_SECONDS = 60


class NotifiedMember(Member):
    def __init__(self, client, name, trial):
        super().__init__(client, name)
        self.cookies[KEY_COOKIE] = Program(client, name).token
        key = self.send("/me/notifications/key").raise_for_status().json()["key"]
        self.inbox = trial.push_service.inbox(key)
        self.send("/me/notifications/on", **self.inbox.subscription).raise_for_status()
        self.awaited, self.heard = 0, []

    def look(self):
        self.heard += [self.inbox.next() for _ in range(self.inbox.requests.qsize())]
        return len(self.heard)

    def wait_to_hear(self, table_id, words, since):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not any(one["tag"] == table_id and words in one["body"] for one in self.heard[since:]):
            assert time.monotonic() < deadline, f"{table_id}: the notification '{words}' is lost"
            time.sleep(0.05)
            self.look()
        self.awaited += 1


class Evening:
    """Two people found and join a club, play at an open table, and then play a drawn round."""

    def __init__(self, client, trial):
        self.client, self.trial, self.tables = client, trial, []
        anna, ben = self.members = [NotifiedMember(client, name, trial) for name in ("Anna", "Ben")]
        founded = anna.send("/clubs", club="Aces", name=anna.name, once="1").raise_for_status()
        anna.club = ben.club = founded.json()["go"].removesuffix("/organise#link")
        ben.join(anna.club_link()).raise_for_status()

    def run(self):
        anna, ben = self.members
        table_id = anna.submit("lay/detonator", once="1", **GAME).headers["location"].rpartition("/")[2]
        ben.do(f"tables/{table_id}/sit").raise_for_status()
        anna.wait_to_hear(table_id, "Ben has taken a seat", 0)
        self.play(table_id, told_already=True)
        assert anna.draw(1, **GAME).status_code == 303
        [table_id] = anna.club_tables("running-title")
        self.play(table_id)
        games = sorted(re.findall(r"(Anna|Ben) (\d+)", " ".join(ben.standings())))
        assert games == [("Anna", "2"), ("Ben", "2")], f"{ben.club} counts {games}"

    def play(self, table_id, told_already=False):
        seated = sorted(self.members, key=lambda member: member.seats(table_id))
        told = Told(table_id, [member.secret for member in seated])
        self.tables.append(table_id)
        self.trial.tables.append(told)
        last, since = None, 0
        while (actor := told.read(self.client)["actor"]) is not None:
            # A host who begins has heard of the guest and the turn in one notification.
            if actor != last and not (told_already and last is None and seated[actor] is self.members[0]):
                seated[actor].wait_to_hear(table_id, "your turn", since)
            last, since = actor, seated[1 - actor].look()
            told.take_step(self.client, actor)
        seated[1 - last].wait_to_hear(table_id, "The game is over", since)

    def differences(self, store):
        club, results = overview.results(store.database, self.members[0].club.rpartition("/")[2])
        if (names := sorted(member.name for member in club.known)) != ["Anna", "Ben"]:
            yield f"{club.id} has the members {names}"
        stored = [(game.table_id, tuple(game.winners)) for game in results]
        if stored != [(one, tuple(store.load(one).outcome.winners)) for one in self.tables]:
            yield f"{club.id} has the results {stored}"
        if club.rounds != 1:
            yield f"{club.id} has had {club.rounds} rounds"

    def counts(self):
        awaited = sum(member.awaited for member in self.members)
        repeated = sum(member.look() for member in self.members) - awaited
        return Counter({"club evenings": 1, "notifications": awaited, "notifications repeated": repeated})


def hold_evenings(client, trial):
    while not trial.ending:
        evening = Evening(client, trial)
        evening.run()
        trial.evenings.append(evening)
