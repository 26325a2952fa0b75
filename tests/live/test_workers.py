import asyncio
import contextlib
import multiprocessing
import os
import random
import signal
import time

import pytest

import spieltisch
from spieltisch.live import bot_turns, workers
from spieltisch.live.workers import Workers
from spieltisch.storage.counters import Counters
from spieltisch.tables.errors import Code
from tests.live.registries import GAME, in_loop, refusal, until
from tests.playing import random_state
from tests.storage.databases import prepared


def is_running(pid):
    return pid in [child.pid for child in multiprocessing.active_children()]


def workers_of(count, **more):
    return contextlib.closing(Workers(count, (), **more))


@pytest.mark.parametrize("failing", ["Crashing", "Hanging", "Raising", "Exiting", "Cheating"])
@in_loop
async def test_a_failing_bot_still_makes_a_legal_step_and_the_workers_recover(monkeypatch, caplog, failing):
    if failing == "Hanging":
        monkeypatch.setattr(bot_turns, "GRACE_SECONDS", 0.2)
    state, counters = random_state(spieltisch.load("twilight"), 1, 32), Counters()
    table = prepared(state, [f"tests.live.odd_bots:{failing}"] * 4)[0]
    with workers_of(1) as pool:
        step, failed = await bot_turns.automatic_step(table, pool, counters, asyncio.sleep)
        assert (step in state.legal_steps(), failed) == (True, True)
        assert (failing in caplog.text, counters.bot_failures) == (True, 1)
        assert await pool.run(os.getpid, seconds=60) != os.getpid()


@in_loop
async def test_the_expert_has_time_to_load_its_network_in_a_new_worker(monkeypatch):
    monkeypatch.setattr(bot_turns, "GRACE_SECONDS", 0)
    table = prepared(random_state(spieltisch.load("twilight"), 1, 32), ["expert"] * 4, pace="instant")[0]
    with workers_of(1) as pool:
        assert not (await bot_turns.automatic_step(table, pool, Counters(), asyncio.sleep)).failed


@in_loop
async def test_no_bot_waits_for_background_work():
    with workers_of(1) as pool:
        endless = asyncio.create_task(pool.run_in_background(time.sleep, 600, seconds=600))
        await until(lambda: pool.background.running)
        assert await pool.run(abs, -1, seconds=60) == 1
        endless.cancel()


@in_loop
async def test_background_work_takes_only_the_cores_that_bots_leave_but_at_least_one():
    with workers_of(2) as pool:
        jobs = [pool.run(time.sleep, 600, seconds=600) for _ in range(2)]
        jobs += [pool.run_in_background(time.sleep, 600, seconds=600) for _ in range(2)]
        tasks = [asyncio.create_task(job) for job in jobs]
        await asyncio.sleep(0)
        assert (len(pool.live.running), len(pool.background.running), len(pool.background.waiting)) == (
            2,
            1,
            1,
        )
        for task in tasks:
            task.cancel()


@in_loop
async def test_background_workers_give_way_to_the_server_and_stop_when_idle(monkeypatch):
    monkeypatch.setattr(workers, "IDLE_SECONDS", -1)
    with workers_of(1) as pool:
        assert await pool.run_in_background(os.nice, 0, seconds=60) == min(19, os.nice(0) + 10)
        first = await pool.run_in_background(os.getpid, seconds=60)
        pool.maintain()
        await until(lambda: not is_running(first))
        assert await pool.run_in_background(os.getpid, seconds=60) != first


@in_loop
async def test_a_bot_may_start_a_process_of_its_own():
    state, counters = random_state(spieltisch.load("twilight"), 1, 32), Counters()
    table = prepared(state, ["tests.live.odd_bots:Delegating"] * 4)[0]
    with workers_of(1) as pool:
        assert await bot_turns.automatic_step(table, pool, counters, asyncio.sleep) == (
            state.legal_steps()[-1],
            False,
        )
    assert counters.bot_failures == 0


@in_loop
async def test_a_worker_that_is_killed_while_idle_is_replaced():
    with workers_of(1) as pool:
        first, pebble_pool = await pool.run(os.getpid, seconds=60), pool.live.pool.start()
        os.kill(first, signal.SIGTERM)
        await until(lambda: not pebble_pool.active)
        assert await pool.run(os.getpid, seconds=60) != first


@in_loop
async def test_giving_up_on_a_running_job_does_not_cost_its_worker():
    with workers_of(1) as pool:
        first = await pool.run(os.getpid, seconds=60)
        job = asyncio.create_task(pool.run(time.sleep, 0.3, seconds=60))
        await until(lambda: pool.live.running)
        job.cancel()
        assert await pool.run(os.getpid, seconds=60) == first


@in_loop
async def test_under_load_bots_think_shorter_and_hints_are_refused():
    with workers_of(1, most_waiting=2) as pool:
        assert pool.share(1.0) == 1.0
        bots = [asyncio.create_task(pool.run(abs, -n, seconds=60, refusable=False)) for n in range(9)]
        await asyncio.sleep(0)
        assert pool.share(1.0) == pytest.approx(0.1)
        assert (await refusal(pool.run(abs, 1, seconds=60))).code is Code.too_many
        bots.pop().cancel()
        assert await asyncio.gather(*bots) == list(range(8))


@pytest.mark.parametrize(("queue", "hurried", "wait"), [(0, False, 1.2), (2, False, 2), (0, True, 0.94)])
def test_a_bot_waits_as_long_with_one_legal_step_as_with_many(monkeypatch, queue, hurried, wait):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

        time = monotonic

        async def sleep(self, seconds):
            self.now += max(0, seconds)

        async def rest(self, seconds):
            await self.sleep(0 if hurried else seconds)

        def share(self, seconds):
            return seconds

        async def run(self, function, name, view, share, deadline, **_):
            self.now = max(queue, deadline if len(view.legal_steps()) > 1 else 0)
            return view.legal_steps()[0]

    waits = {}
    for seed in range(60):
        state = GAME.new_state()
        state.play_chance(random.Random(seed))
        clock = Clock()
        monkeypatch.setattr(bot_turns, "time", clock)
        monkeypatch.setattr(bot_turns, "asyncio", clock)
        table = prepared(state, ["search"] * 2, pace="normal")[0]
        with pytest.raises(StopIteration):
            bot_turns.automatic_step(table, clock, Counters(), clock.rest).send(None)
        waits[len(state.legal_steps()) > 1] = clock.now
    assert waits == {True: pytest.approx(wait), False: pytest.approx(wait)}
