"""liblouis, asked directly."""

import shutil
import subprocess

import pytest

TABLES = {"en": "en-ueb-g1.ctb", "de": "de-g0-detailed.utb", "fr": "fr-bfu-comp6.utb"}

needs_liblouis = pytest.mark.skipif(not shutil.which("lou_translate"), reason="liblouis is not installed")


def louis(lines, language, direction="--forward", display="unicode.dis"):
    source = "".join(line.replace("\\", "\\\\") + "\n" for line in lines)
    command = ["lou_translate", direction, f"{display},{TABLES[language]}"]
    answers = subprocess.run(
        command, input=source.encode(), capture_output=True, check=True, timeout=60
    ).stdout
    assert answers.count(b"\n") == len(lines)
    return answers.decode().splitlines()
