import pytest

from spieltisch.tables import club
from spieltisch.tables.workers import Workers


@pytest.fixture(autouse=True)
def brisk_clubs(monkeypatch):
    """Workers start only in the tests that use them, and no test waits a second for the next round."""
    monkeypatch.setattr(Workers, "start", lambda self: None)
    monkeypatch.setattr(club, "ROUND_SECONDS", 0.05)
