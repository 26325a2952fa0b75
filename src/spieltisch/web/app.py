"""The application, put together."""

import asyncio
import contextlib
import mimetypes
from collections.abc import AsyncIterator
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from spieltisch.tables.club import open_club
from spieltisch.tables.store import Store
from spieltisch.web import (
    PACKAGE,
    actions,
    api,
    console,
    lessons,
    lobby,
    metrics,
    printing,
    review,
    table_page,
)
from spieltisch.web.failures import handle_failures
from spieltisch.web.guard import Guard
from spieltisch.web.limits import Meter
from spieltisch.web.settings import Settings
from spieltisch.web.visitor import AnyVisitor


def create_app(store: Store, settings: Settings) -> FastAPI:
    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with open_club(
            store, settings.workers, settings.own_bots, settings.table_limits
        ) as app.state.club:
            pulse = asyncio.create_task(app.state.metrics.take_pulse())
            yield
            pulse.cancel()

    # Windows takes media types from its registry, where scripts are often plain text.
    mimetypes.add_type("text/javascript", ".js")
    # FastAPI's own documentation pages load scripts from other hosts.
    app = FastAPI(
        title="Spieltisch", version=version("spieltisch"), lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.state.settings = settings
    app.state.meter = Meter(settings.client_limits)
    app.state.metrics = metrics.Metrics(app.state)
    app.state.gallery = asyncio.Lock()
    app.add_middleware(Guard, settings=settings)
    app.add_middleware(metrics.Observer, metrics=app.state.metrics)
    handle_failures(app)
    app.include_router(api.router)
    for pages in (lobby, table_page, actions, console, lessons, review, printing, metrics):
        app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", GZipMiddleware(StaticFiles(packages=[(PACKAGE, "static")])))

    @app.get("/healthz")
    async def health(visitor: AnyVisitor) -> dict[str, str]:
        """200 when the server can serve."""
        await visitor.club.check()
        return {"status": "ok"}

    return app
