"""Commands that a message asks the user to type."""

import os
import shlex
import shutil
import subprocess
import sys

from spieltisch.text.words import printable


def shell_word(word: object) -> str:
    text = printable(str(word))
    if text != str(word) and isinstance(word, os.PathLike) and os.name != "nt":
        # A path that cannot be shown as it is must still be the right one when pasted.
        escaped = os.fsencode(word).decode("latin-1").encode("unicode_escape").decode()
        return "$'" + escaped.replace("'", "\\'") + "'"
    return subprocess.list2cmdline([text]) if os.name == "nt" else shlex.quote(text)


def own_command() -> str:
    """How to start Spieltisch again. After `make run` it is not on the PATH."""
    return "spieltisch" if shutil.which("spieltisch") else f"{shell_word(sys.executable)} -m spieltisch"
