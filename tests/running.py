"""Running the command as a user would."""

import os
import subprocess
import sys

from typer.testing import CliRunner

from spieltisch.cli import app

COMMAND = [sys.executable, "-m", "spieltisch"]


def run(*arguments, typed=""):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], typed, catch_exceptions=False)


def run_apart(*arguments, typed=b"", **environment):
    """In a process of its own."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, input=typed, capture_output=True, env=os.environ | environment, timeout=120
    )


def complaint(*arguments):
    """The one line with which bad input is refused."""
    result = run(*arguments)
    assert result.exit_code == 2
    [line] = result.stderr.splitlines()
    return line
