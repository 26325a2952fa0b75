import contextlib
import random
import threading

import httpx

from tests.web.calling import Remote


def kill_while_playing(server, kills, rng):
    """Returns how many steps were acknowledged."""
    acknowledged = {}
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http:
        table = Remote(http, "kafkas-halle", options={"max_turns": 100_000})
        for _ in range(kills):
            version = table.read()["version"]
            assert version >= max(acknowledged.values(), default=(0,))[0]
            killer = threading.Timer(rng.uniform(0.05, 0.4), server.kill)
            with contextlib.suppress(httpx.TransportError):
                while True:
                    now = table.read(table.read()["actor"])
                    # It moves no pawn, so the game lasts.
                    step = "redraw"
                    assert now["version"] not in acknowledged
                    reply = table.post("steps", now["actor"], version=now["version"], step=step)
                    assert reply.status_code == 200
                    acknowledged[now["version"]] = (reply.json()["version"], now["actor"], step)
                    if killer.ident is None:
                        killer.start()
            killer.join()
            server.start()
            _, seat, step = acknowledged[max(acknowledged)]
            assert table.post("steps", seat, version=max(acknowledged), step=step).status_code in (
                403,
                409,
            )
        table.post("resignation", 0)
        steps = http.get(f"{table.path}/record").json()["steps"]
    assert all(steps[version] == step for version, (_, _, step) in acknowledged.items())
    # Each kill can catch one step that was stored but not yet acknowledged.
    assert 0 <= steps.count("redraw") - len(acknowledged) <= kills
    return len(acknowledged)


def test_killing_the_server_loses_no_acknowledged_step_and_repeats_none(own_server):
    assert kill_while_playing(own_server, 4, random.Random(1)) >= 4


def test_bots_carry_on_after_a_restart(own_server):
    with httpx.Client(base_url=own_server.url, trust_env=False, timeout=60) as http:
        table = Remote(http, seats=["human", "search", "search"], pace="fast")
        table.take_first_step()
        own_server.kill()
        own_server.start()
        assert table.until(lambda now: now["legal"], seat=0)
