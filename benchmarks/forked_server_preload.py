"""What each forked server would otherwise import, build or compile for itself."""

import gc
from importlib import import_module
from multiprocessing.context import ForkContext

from fastapi.routing import iter_route_contexts
from jinja2 import PackageLoader

import spieltisch
from spieltisch.core import pool
from spieltisch.text.presenter import presenter_for
from spieltisch.text.seats import shown_names
from spieltisch.text.words import Words
from spieltisch.web import app, server
from spieltisch.web.render import templates
from spieltisch.web.settings import Settings

MODULES = """
    benchmarks.forked_server benchmarks.kills_clubs spieltisch.storage.postgresql pywebpush httpcore2
    sqlalchemy.dialects.sqlite.pysqlite anyio._backends._asyncio
    uvicorn.lifespan.on uvicorn.loops.auto uvicorn.protocols.websockets.auto
"""
# FastAPI works out a route when it is first asked for. Routes hold nothing of their application's state.
ROUTES = app.create_app(None, Settings()).routes


def create_app(store, settings):
    created = app.create_app(store, settings)
    created.router.routes = ROUTES
    return created


server.create_app = create_app
# Its workers are forked too.
pool._CountingContext = ForkContext

list(iter_route_contexts(ROUTES))
for module in MODULES.split():
    import_module(module)
for game in map(spieltisch.load, spieltisch.game_ids()):
    presenter_for(game, Words("en"), shown_names(["Anna"], game.players))
    game.new_state().view(None).observation()
for name in PackageLoader("spieltisch.web").list_templates():
    templates.environment().get_template(name)
gc.freeze()
