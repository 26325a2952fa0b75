"""The user's data folder."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    moved = os.environ.get("SPIELTISCH_HOME")
    return Path(moved).expanduser() if moved else user_data_path("spieltisch", appauthor=False)
