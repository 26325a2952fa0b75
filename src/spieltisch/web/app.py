"""The application, put together."""

import asyncio
import contextlib
import mimetypes
from collections.abc import AsyncIterator
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from spieltisch.live.clubs import Clubs
from spieltisch.live.notifier import Notifier
from spieltisch.live.players import Players
from spieltisch.live.registry import open_registry
from spieltisch.storage.store import Store
from spieltisch.web.middleware import metrics
from spieltisch.web.middleware.errors import add_error_handlers
from spieltisch.web.middleware.guard import GuardMiddleware
from spieltisch.web.middleware.methods import MethodsMiddleware
from spieltisch.web.middleware.rate_limits import RateLimiter
from spieltisch.web.middleware.root_path import RootPathMiddleware
from spieltisch.web.render.notification import notification
from spieltisch.web.routes import (
    actions,
    api,
    api_players,
    club_tables,
    club_tools,
    clubs,
    devices,
    join,
    lesson,
    lobby,
    my_data,
    my_games,
    notifications,
    printing,
    review,
    table,
    workshop,
)
from spieltisch.web.settings import Settings
from spieltisch.web.visitor import AnyVisitor


def create_app(store: Store, settings: Settings) -> FastAPI:
    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with open_registry(
            store, settings.workers, settings.own_bots, settings.table_limits
        ) as app.state.registry:
            app.state.players = Players(app.state.registry)
            app.state.clubs = Clubs(app.state.registry)
            lag_task = asyncio.create_task(app.state.metrics.measure_lag())
            notifier = Notifier(app.state.registry.async_store, settings.push, settings.contact, notification)
            async with notifier as app.state.notifier:
                yield
            lag_task.cancel()

    # Windows takes media types from its registry, where scripts are often plain text.
    mimetypes.add_type("text/javascript", ".js")
    # FastAPI's own documentation pages load scripts from other hosts.
    app = FastAPI(
        title="Spieltisch", version=version("spieltisch"), lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.state.settings = settings
    app.state.rate_limiter = RateLimiter(settings.client_limits)
    app.state.metrics = metrics.Metrics(app.state)
    app.state.spectator_lock = asyncio.Lock()
    app.add_middleware(GuardMiddleware, settings=settings)
    app.add_middleware(metrics.MetricsMiddleware, metrics=app.state.metrics)
    app.add_middleware(MethodsMiddleware)
    if settings.root_path:
        app.add_middleware(RootPathMiddleware, root_path=settings.root_path)
    add_error_handlers(app)
    app.include_router(api.router)
    app.include_router(api_players.router)
    for pages in (
        lobby,
        my_games,
        my_data,
        devices,
        table,
        actions,
        join,
        lesson,
        review,
        printing,
        workshop,
        metrics,
    ):
        app.include_router(pages.router, include_in_schema=False)
    app.include_router(notifications.router, include_in_schema=False)
    for pages in (clubs, club_tables, club_tools):
        app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", GZipMiddleware(StaticFiles(packages=[("spieltisch.web", "static")])))

    @app.get("/healthz")
    async def health(visitor: AnyVisitor) -> dict[str, str]:
        """200 when the server can serve."""
        await visitor.registry.check()
        return {"status": "ok"}

    return app
