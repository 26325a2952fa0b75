"""Games over days in the database."""

import time
from dataclasses import replace

from spieltisch.storage import delete, maintenance, schema
from spieltisch.storage.restore import OnExisting
from spieltisch.tables import playing
from spieltisch.tables.timing import DAY, checked_timing
from spieltisch.text.words import Words
from tests.live.registries import store_at, stored
from tests.tables.tables import detonator


def timed(*timing, other="human"):
    return replace(detonator("human", other), timing=checked_timing(*timing))


def test_a_slow_game_ages_only_once_its_time_is_up(database_url):
    tables = {
        "live": timed("live"),
        "over": playing.resign(timed("no-stand-ins"), 0),
        "3 days": timed("unhurried", 3),
        "7 days": timed("unhurried", 7),
        "invitation": timed("no-stand-ins", other="open"),
        "no limit": timed("no-stand-ins"),
    }
    with store_at(database_url) as store:
        store.save(*((None, table) for table in tables.values()))
        for days, count in ((0.1, 2), (2.9, 2), (3.1, 3), (13.9, 4), (14.1, 5), (9999, 5)):
            old = delete.old(store.database, schema.tables, time.time() + days * DAY)
            assert sorted(old) == sorted(table.id for table in list(tables.values())[:count])
        ids = [table.id for table in tables.values()]
        assert delete.delete(store.database, schema.tables, ids, time.time() + DAY) == 2


def test_a_backup_keeps_the_timing_and_the_deadline(sqlite_url, tmp_path):
    table, path, other = timed("unhurried", 5), tmp_path / "backup", f"sqlite:///{tmp_path}/other"
    with store_at(sqlite_url) as store:
        store.save((None, table))
    maintenance.back_up(sqlite_url, path, False, Words("en"))
    maintenance.restore_backup(other, path, OnExisting.refuse, Words("en"))
    assert stored(other, table.id).stand_in_at(90) == table.waiting_since + 5 * DAY
