"""Begins from source, finishes a build by moving its stamp into place, and tells where bots then think."""

import asyncio
import contextlib
import json
import sys
import time
from functools import partial
from pathlib import Path

import spieltisch
from spieltisch import _build
from spieltisch.live.workers import Workers
from spieltisch.terminal.thinker import Thinker
from tests.playing import random_state


def thinks_compiled(view, gate=None):
    assert spieltisch.bot("expert", seconds=0.01).choose(view) in view.legal_steps()
    while gate and not gate.exists():
        time.sleep(0.01)
    return _build.WHY_INTERPRETED is None


def works_elsewhere(thinker, view):
    assert thinker.choose(spieltisch.bot("expert", seconds=0.01), view) in view.legal_steps()
    return thinker._pool._pool is not None


async def main(stamp, place):
    state = random_state(spieltisch.load("twilight"), 1, 32)
    view, gate = state.view(state.actor), stamp.with_name("gate")
    server, terminal = {}, {}
    with contextlib.closing(Workers(1, ())) as workers, contextlib.closing(Thinker()) as thinker:
        server["before"] = await workers.run(thinks_compiled, view, seconds=60)
        terminal["before"] = works_elsewhere(thinker, view)
        under_way = workers.live.pool.submit(partial(thinks_compiled, view, gate))
        stamp.rename(place)
        workers.maintain()
        server["after"] = await workers.run(thinks_compiled, view, seconds=60)
        gate.touch()
        server["under way"] = under_way.result()
        terminal["after"] = works_elsewhere(thinker, view)
    print(json.dumps({"server": server, "terminal": terminal}))


if __name__ == "__main__":
    asyncio.run(main(*map(Path, sys.argv[1:])))
