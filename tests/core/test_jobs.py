import os

import pytest

from spieltisch.core import jobs
from spieltisch.core.errors import InputError
from spieltisch.core.jobs import in_order, local_executor


@pytest.mark.parametrize("status", [0, 1])
def test_a_worker_that_exits_ends_the_run_whatever_its_status(monkeypatch, status):
    monkeypatch.setattr(jobs, "CHECK_SECONDS", 0.05)
    with local_executor(2, 1) as executor, pytest.raises(InputError, match="A worker process died"):
        list(in_order(os._exit, range(status, status + 1), executor))


def test_no_more_processes_are_started_than_there_are_jobs():
    with local_executor(1000, 2) as executor:
        assert (executor.count(), list(in_order(abs, range(-2, 0), executor))) == (2, [2, 1])
