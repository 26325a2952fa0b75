from concurrent.futures import ThreadPoolExecutor

import pytest

from spieltisch.storage.players import accounts, index
from spieltisch.storage.store import ConflictError
from spieltisch.tables.keys import DeviceSecret, digest
from tests.live.registries import sql, store_at, table_of
from tests.storage.databases import released_database
from tests.storage.test_store import changed


@pytest.mark.parametrize(
    ("release", "secret", "status"), [(1, "first secret", "over"), (2, "second secret", "playing")]
)
def test_a_released_database_is_migrated_and_its_tables_go_to_a_player(
    database_url, tmp_path, release, secret, status
):
    table_id = str(release) * 24
    with store_at(released_database(database_url, release, tmp_path)) as store:
        database, before = store.database, store.load(table_id)
        assert before.seats_of(secret) == [0]
        assert accounts.create(database, secret, "", "") == [table_id]
        [(player, device, _)] = accounts.identities(database, [digest(secret)])
        table = store.load(*index.pending(database, player.id))
        index.complete(database, table)
        [listed] = index.page(database, player.id, "", 20, False).tables
        assert (listed.id, listed.status, listed.seats[0].name) == (table_id, status, "Zoë")
        assert (listed.summary.outcome, listed.moved_at) == (before.outcome, before.waiting_since)
        assert (table.seats_of(DeviceSecret(secret, player.id, device)), table.seats_of(secret)) == ([0], [])
        with pytest.raises(ConflictError):
            store.save(changed(before, "from a process that has not heard of it"))


def test_requests_at_the_same_time_make_one_player(database_url):
    with store_at(database_url) as store, ThreadPoolExecutor(4) as threads:
        store.save((None, table_of().with_keys("secret", [0])))
        list(threads.map(lambda _: accounts.create(store.database, "secret", "", ""), range(4)))
    assert sql(database_url, "SELECT id FROM players") == sql(
        database_url, "SELECT player_id FROM player_tables"
    )
