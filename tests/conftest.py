import contextlib
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.storage.postgres import Postgres, programs
from tests.web.steady import steady_tables

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=1000)
settings.load_profile("seeded")
steady_tables()

# A suite started in the background or by nohup ignores these, and so would the programs that it stops.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture(autouse=True)
def surroundings(tmp_path, monkeypatch):
    """No test reads the user's language or writes to the user's data folder or database."""
    monkeypatch.setenv("SPIELTISCH_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("SPIELTISCH_DATABASE", raising=False)


@pytest.fixture(scope="session")
def postgres():
    """One for each of pytest-xdist's processes, started when a test first needs it."""
    if not programs():
        required = os.environ.get("SPIELTISCH_REQUIRE_POSTGRESQL") == "1"
        (pytest.fail if required else pytest.skip)("needs PostgreSQL (scripts/postgresql.sh) and psycopg")
    with contextlib.closing(Postgres()) as server:
        yield server


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/tables.sqlite"


@pytest.fixture
def postgresql_url(postgres):
    return postgres.emptied()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def fast_registry(monkeypatch):
    """Workers start only in the tests that use them, and no test waits a second for the next round."""
    monkeypatch.setattr("spieltisch.live.workers.Workers.start", lambda self: None)
    monkeypatch.setattr("spieltisch.live.registry.POLL_SECONDS", 0.05)
