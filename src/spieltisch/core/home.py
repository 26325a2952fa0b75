"""The user's data folder."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    moved = os.environ.get("SPIELTISCH_HOME")
    return _expanded(moved) if moved else user_data_path("spieltisch", appauthor=False)


def _expanded(folder: str) -> Path:
    """As in a shell, the ~ of an unknown user is part of the name."""
    try:
        return Path(folder).expanduser()
    except RuntimeError:
        return Path(folder)
