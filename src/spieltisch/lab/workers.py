"""Who runs the lab's jobs: this machine's cores, or a cluster."""

import contextlib

from spieltisch.core.jobs import Workers, local


def worker_pool(jobs: int | None, scheduler: str | None) -> contextlib.AbstractContextManager[Workers]:
    if scheduler is None:
        return local(jobs)
    from spieltisch.lab.cluster import connected

    return connected(scheduler)
