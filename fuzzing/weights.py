"""The target for files of weights. A changed byte would only fail a checksum, so archives are packed anew."""

import io
import tempfile
import zipfile
from pathlib import Path

import numpy as np

import spieltisch
from spieltisch.bots.learned.weights import Point, Weights, write_weights
from spieltisch.text.words import Words
from tests.bots.weights import random_weights
from tests.web.positions import begun

FOLDER = tempfile.TemporaryDirectory()
FILE = Path(FOLDER.name, "weights.npz")
STATE = begun(spieltisch.load("detonator", players=2, hand=3, max_turns=4))
SOUND = random_weights(STATE.game, width=1, lowest=0, highest=0)
ABOUT = SOUND.about.model_copy(update={"opponent": "easy", "curve": (Point(seconds=1, games=1, score=0.5),)})
write_weights(FILE, Weights(ABOUT, SOUND.arrays))
WHOLE = FILE.read_bytes()
with zipfile.ZipFile(FILE) as sound:
    MEMBERS = {name: sound.read(name) for name in sound.namelist()}
PARTS = ["the file", "the text of about", *MEMBERS]


def _file_with(part, data):
    if part == "the file":
        return data
    if part == "the text of about":
        np.save(array := io.BytesIO(), np.frombuffer(data, np.uint8))
        changed = {"about.npy": array.getvalue()}
    else:
        changed = {part: data + MEMBERS[part][len(data) :]}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in (MEMBERS | changed).items():
            archive.writestr(name, content)
    return file.getvalue()


def play_by_weights(data):
    """The first byte picks the part of the file, and the rest is written over its start."""
    FILE.write_bytes(_file_with(PARTS[(data[0] if data else 0) % len(PARTS)], data[1:]))
    view = STATE.view(STATE.actor)
    try:
        step = spieltisch.bot(str(FILE), seed=1, effort=8).choose(view)
    except spieltisch.InputError as error:
        assert Words("de").phrase(error.phrase)
    else:
        assert step in view.legal_steps()


def some_weights():
    starts = [WHOLE, ABOUT.model_dump_json().encode(), *(content[:200] for content in MEMBERS.values())]
    yield from (bytes([number]) + start for number, start in enumerate(starts))
