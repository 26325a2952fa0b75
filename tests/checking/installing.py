"""Games that are installed for one test."""

import shutil
import sys
from importlib.metadata import EntryPoint
from pathlib import Path

from spieltisch.checking.probe import Probe
from spieltisch.checking.suite import check
from spieltisch.core.registry import GAMES, installed
from spieltisch.text.words import Words

EXAMPLE = Path(__file__).parents[2] / "examples" / "whist"
# The example of the first release's manual, as it was.
RELEASED = Path(__file__).parent / "released"


def checked(game_id, games=6, **options):
    """In this process, and with fewer games than the command plays."""
    return check(Probe(Words("en")), game_id, lambda title: options, games)


def install(monkeypatch, game_id, value):
    monkeypatch.setitem(installed(GAMES), game_id, EntryPoint(game_id, value, GAMES))


def mutated(folder, name, file, *edits):
    """The example as the package and game `name` in this folder, with each old text replaced by a new one."""
    package = shutil.copytree(EXAMPLE / "whist", folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    text = (package / file).read_text("utf-8")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    (package / file).write_text(text, "utf-8")
    if not edits:
        (package / file).unlink()
    for source in package.rglob("*.py"):
        source.write_text(source.read_text("utf-8").replace("whist", name), "utf-8")
    info = folder / f"{name}-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[spieltisch.games]\n{name} = {name}:Whist\n")
    assert name not in sys.modules


def assert_sound(game_id, **settings):
    fault = checked(game_id, **settings).fault
    assert fault is None, f"{fault.method}: {fault.problem} {fault.viewer} {fault.options} {fault.steps}"
