"""The Orca screen reader on a desktop of its own, with real keys, and what it speaks and brailles."""

import contextlib
import os
import re
import subprocess
import time
from pathlib import Path

# No voice and no display are attached: both outputs are read from the debug log, line by line.
CUSTOMISATIONS = """
from orca import debug, settings
debug.debugFile.reconfigure(line_buffering=True)
settings.speechServerFactory, settings.speechFactoryModules = "none", []
settings.enableKeyEcho = settings.sayAllOnLoad = settings.enableSound = False
"""
OUTPUT = re.compile(r"(SPEECH OUTPUT|VISIBLE): +'(.*)'(?: voice=\w+)?(?:\{.*|None|, cursor=.*| ?)$")
QUIET_SECONDS = 0.8
LONGEST_SECONDS = 15


class Orca:
    def __init__(self, environment, log):
        self.environment = environment
        self.log = log

    def xdotool(self, *arguments):
        return subprocess.check_output(["xdotool", *arguments], env=self.environment, text=True)

    def attend(self, page):
        """There is no window manager to hand the keyboard to the browser."""
        page.bring_to_front()
        window = self.xdotool("search", "--sync", "--onlyvisible", "--class", "chromium").split()[-1]
        self.xdotool("windowfocus", window)

    def listen(self):
        """Pairs of "speech" or "braille" and a text, until Orca falls silent."""
        lines, quiet, end = [], 0.0, time.monotonic() + LONGEST_SECONDS
        while quiet < QUIET_SECONDS and time.monotonic() < end:
            time.sleep(0.1)
            new = self.log.readlines()
            lines += new
            quiet = 0.0 if new else quiet + 0.1
        found = filter(None, map(OUTPUT.search, lines))
        return [("braille" if line[1] == "VISIBLE" else "speech", line[2].strip()) for line in found]

    def press(self, *keys):
        self.xdotool("key", "--delay=120", *keys)
        return self.listen()

    def type(self, text):
        self.xdotool("type", "--delay=60", text)
        return self.listen()


@contextlib.contextmanager
def orca_running(folder):
    """A browser that is started with its `environment` is read by it."""
    folder = Path(folder)
    (folder / "orca-customizations.py").write_text(CUSTOMISATIONS)
    (log := folder / "orca.log").touch()
    environment = os.environ | dict.fromkeys(("HOME", "XDG_RUNTIME_DIR"), str(folder))
    environment |= {"ACCESSIBILITY_ENABLED": "1", "GSETTINGS_BACKEND": "memory", "PATH": "/usr/bin:/bin"}
    with contextlib.ExitStack() as stack:

        def start(*command):
            process = subprocess.Popen(
                command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
            )
            stack.enter_context(process)
            stack.callback(process.kill if command[0] == "orca" else process.terminate)
            return process.stdout

        screen = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24")
        environment["DISPLAY"] = f":{screen.readline().strip()}"
        bus = start("dbus-daemon", "--session", "--print-address", f"--address=unix:dir={folder}")
        buses = ("DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS")
        environment |= dict.fromkeys(buses, bus.readline().strip())
        outputs = ("--disable=braille", "--enable=braille-monitor")
        start("orca", f"--user-prefs={folder}", f"--debug-file={log}", *outputs)
        orca = Orca(environment, stack.enter_context(log.open(errors="replace")))
        if not any(orca.listen() for _ in range(40)):
            raise RuntimeError("Orca did not start.")
        yield orca
