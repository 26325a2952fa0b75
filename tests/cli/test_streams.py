import os
import subprocess
from pathlib import Path

import pytest

from spieltisch.core.home import home
from tests.running import COMMAND, run

ARENA = ["arena", "twilight", "-o", "max_deals=1", "--bots", "easy,easy", "--games", "4", "--jobs", "1"]
needs_full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def said(arguments, output):
    done = subprocess.run([*COMMAND, *arguments], stdout=output, stderr=subprocess.PIPE, timeout=60)
    assert done.returncode == 2
    return done.stderr.decode()


@needs_full_disk
def test_a_full_disk_gets_one_message_and_the_arena_keeps_its_result():
    with Path("/dev/full").open("wb") as full:
        for arguments in (["--help"], ARENA):
            assert said(arguments, full) == "Cannot write the output: the disk is full.\n"
    assert len([*home().glob("arena/*")]) == 1
    assert "4 games" in run(*ARENA).stdout


@pytest.mark.skipif(os.name == "nt", reason="Windows gives another cause")
def test_a_closed_pipe_gets_one_message_in_the_commands_language():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        [line] = said(["games", "--lang", "Deutsch"], pipe).splitlines()
    assert line.startswith("Die Ausgabe lässt sich nicht schreiben: das Programm")
