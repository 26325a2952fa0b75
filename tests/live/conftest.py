import pytest

from spieltisch.live import registry
from spieltisch.live.workers import Workers


@pytest.fixture(autouse=True)
def brisk_registries(monkeypatch):
    """Workers start only in the tests that use them, and no test waits a second for the next round."""
    monkeypatch.setattr(Workers, "start", lambda self: None)
    monkeypatch.setattr(registry, "ROUND_SECONDS", 0.05)
