"""Whether My games answers as fast for a player with 2,000 tables among 200,000 as for one with 20.

From the repository's root: python -m benchmarks.my_games

The rows are copies of four real tables. Requests go through the whole application, without a socket.
The database is SQLite, so the process's CPU time is all the work, and a busy machine changes little.
"""

import contextlib
import random
import statistics
import tempfile
import time

import sqlalchemy as sql

from spieltisch.storage import schema
from spieltisch.storage.backend import Access
from spieltisch.storage.database import open_database
from tests.web.in_process import serving
from tests.web.players import Browser, Program

TABLES, MANY, FEW, OTHERS, ROUNDS = 200_000, 2000, 20, 10_000, 50


def lay_patterns(client):
    """One of each group of the list. Returns their host's id."""
    host, guest = Program(client, "Anna"), Program(client, "Ben")
    guest.claim(host.lay("human", "open"))
    guest.claim(host.lay("open", "human"))
    host.lay("human", "open")
    guest.claim(over := host.lay("human", "open"))
    guest.post(f"/api/tables/{over['id']}/resignation")
    return host.id


def fill(url, host, owners):
    """A table for each of the owners, with a stranger for company."""
    rng = random.Random(1)
    with contextlib.closing(open_database(url)) as database, database.transaction(Access.write) as connection:
        tables = {row.id: row._asdict() for row in connection.execute(sql.select(schema.tables))}
        listed = connection.execute(sql.select(schema.player_tables).filter_by(player_id=host))
        patterns = [row._asdict() for row in listed]
        for start in range(0, len(owners), 5000):
            rows = {schema.tables: [], schema.player_tables: [], schema.keys: []}
            for owner in owners[start : start + 5000]:
                pattern, table_id = rng.choice(patterns), rng.randbytes(12).hex()
                rows[schema.tables].append(tables[pattern["table_id"]] | {"id": table_id})
                own = {"table_id": table_id, "moved_at": time.time() - rng.uniform(0, 3e7)}
                for seat, player in enumerate((owner, f"{OTHERS + rng.randrange(OTHERS):024x}")):
                    rows[schema.player_tables].append(pattern | own | {"player_id": player})
                    rows[schema.keys].append(
                        {"table_id": table_id, "digest": f"player:{player}", "seat": seat}
                    )
            for part, values in rows.items():
                connection.execute(part.insert(), values)


def last_page(player):
    after, found = "", 0
    while True:
        page = player.get(path := f"/api/me/tables?after={after}").json()
        found += len(page["tables"])
        if not (after := page["next"]):
            return path, found


def medians(*requests):
    """In ms of CPU time. The requests take turns."""
    times = [[] for _ in requests]
    for _ in range(ROUNDS):
        for request, own in zip(requests, times, strict=True):
            start = time.process_time()
            request().raise_for_status()
            own.append(1000 * (time.process_time() - start))
    return [statistics.median(own) for own in times]


def main(url):
    with serving(url) as client:
        host, few, many = lay_patterns(client), Program(client), Program(client)
    owners = [few.id] * FEW + [many.id] * MANY
    owners += [f"{n % OTHERS:024x}" for n in range(TABLES - len(owners))]
    random.Random(2).shuffle(owners)
    fill(url, host, owners)
    with serving(url) as client:
        few.client = many.client = client
        last, found = last_page(many)
        assert (found, last_page(few)[1]) == (MANY, FEW)
        fews, manys = (Browser(client).sign_in(player.token) for player in (few, many))
        print(f"| request | ms with {FEW} | ms with {MANY:,} | ratio |\n| --- | --- | --- | --- |")
        for name, *requests in (
            ("the page", lambda: fews.get("/me"), lambda: manys.get("/me")),
            ("JSON, first page", lambda: few.get("/api/me/tables"), lambda: many.get("/api/me/tables")),
            ("JSON, last page", lambda: few.get("/api/me/tables"), lambda: many.get(last)),
        ):
            small, large = medians(*requests)
            print(f"| {name} | {small:.1f} | {large:.1f} | {large / small:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(f"sqlite:///{folder}/tables.sqlite")
