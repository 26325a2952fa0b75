"""Figures for Prometheus, and the log of requests. Neither names a table, a player or a secret."""

import asyncio
import logging
import time
from collections.abc import Iterator
from functools import cache

from fastapi import APIRouter, Request, Response
from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.registry import Collector
from starlette.datastructures import State
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spieltisch.core.errors import Phrase
from spieltisch.tables.errors import Code, TableError
from spieltisch.web.middleware.rate_limits import LIMITS

log = logging.getLogger(__name__)
router = APIRouter()

BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 10)
LAG_INTERVAL_SECONDS = 0.25


class Metrics(Collector):
    def __init__(self, state: State) -> None:
        self.state = state
        self.registry = registry = CollectorRegistry()
        self.requests = Counter("spieltisch_requests", "Answered", ["route", "status"], registry=registry)
        self.seconds = Histogram(
            "spieltisch_request_seconds", "Time to answer", ["route"], buckets=BUCKETS, registry=registry
        )
        self.lag = Histogram(
            "spieltisch_lag_seconds", "How late the event loop runs", buckets=BUCKETS, registry=registry
        )
        self._labelled = cache(
            lambda route, status: (self.requests.labels(route, status), self.seconds.labels(route))
        )
        ProcessCollector(registry=registry)
        registry.register(self)

    def collect(self) -> Iterator[Metric]:
        rate_limiter = self.state.rate_limiter
        yield GaugeMetricFamily(
            "spieltisch_connections",
            "Open WebSockets, and clients that poll",
            rate_limiter.held["all-connections", ""],
        )
        for name, meaning, value in self.state.registry.gauges():
            yield GaugeMetricFamily(f"spieltisch_{name}", meaning, value)
        for name, meaning, value in self.state.registry.counters.measures():
            yield CounterMetricFamily(f"spieltisch_{name}", meaning, value)
        refused = CounterMetricFamily("spieltisch_refused", "Requests beyond a limit", labels=["limit"])
        for name in LIMITS:
            refused.add_metric([name], rate_limiter.refused[name])
        yield refused

    def count(self, route: str, status: int, seconds: float) -> None:
        requests, times = self._labelled(route, status)
        requests.inc()
        times.observe(seconds)

    async def measure_lag(self) -> None:
        while True:
            due = time.monotonic() + LAG_INTERVAL_SECONDS
            await asyncio.sleep(LAG_INTERVAL_SECONDS)
            self.lag.observe(max(0.0, time.monotonic() - due))


class MetricsMiddleware:
    """Counts each request under its route's pattern, since a table's id lets anyone watch it."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self.app = app
        self.metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        began, status = time.monotonic(), 500

        async def note_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self.app(scope, receive, note_status)
        finally:
            route, seconds = getattr(scope.get("route"), "path", "other"), time.monotonic() - began
            self.metrics.count(route, status, seconds)
            log.debug("%s %s %d %.0f ms", scope["method"], route, status, 1000 * seconds)


@router.get("/metrics")
async def metrics(request: Request) -> Response:
    state = request.app.state
    if not state.settings.shows_metrics_to(request.client.host if request.client else ""):
        raise TableError(Code.not_allowed, Phrase("The metrics are for the operator. See --metrics-from."))
    return Response(generate_latest(state.metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
