"""Firefox and WebKit as the system has them. Playwright can drive only builds of its own."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx2
from PIL import ImageGrab

PATIENCE = 60
PATHS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
    "AddCookie": "cookie",
}


def until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.05)
    return result


class Browser(ExitStack):
    """It takes WebDriver's commands, by Firefox's names for them."""

    def launch(self, command, **options):
        process = subprocess.Popen(command, start_new_session=True, **options)
        self.enter_context(process)
        self.callback(os.killpg, process.pid, signal.SIGKILL)
        return process

    def dead_end(self):
        """A port that refuses connections. As the proxy, it keeps the browser on this machine."""
        reserved = self.enter_context(socket.socket())
        reserved.bind(("127.0.0.1", 0))
        return reserved.getsockname()[1]

    def go(self, url):
        self.send("Navigate", url=url)

    def evaluate(self, expression, *arguments):
        return self.send("ExecuteScript", script=f"return ({expression})", args=arguments)

    def wait_for(self, selector):
        until(lambda: self.evaluate("document.querySelector(arguments[0]) !== null", selector))

    def click_at(self, x, y):
        moves = [{"type": "pointerMove", "x": int(x), "y": int(y), "duration": 0}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": moves}
        self.send("PerformActions", actions=[mouse])

    def resize(self, width, height):
        """The page, not the window."""
        bars = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.send("SetWindowRect", width=width + bars[0], height=height + bars[1])
        until(lambda: self.evaluate("[innerWidth, innerHeight]") == [width, height])


class Firefox(Browser):
    """Headless, over its Marionette protocol, since Debian has no geckodriver."""

    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")

    def start(self, folder):
        proxy = self.dead_end()
        preferences = {
            "marionette.port": 0,
            "network.proxy.type": 1,
            **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
            **{f"network.proxy.{kind}_port": proxy for kind in ("http", "ssl")},
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "toolkit.legacyUserProfileCustomizations.stylesheets": True,
        }
        lines = [
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()
        ]
        (folder / "user.js").write_text("".join(lines))
        # Without its bars the window can be as narrow as a phone.
        (folder / "chrome").mkdir()
        (folder / "chrome/userChrome.css").write_text(
            "* { min-width: 0 !important } #navigator-toolbox { display: none !important }"
        )
        command = [self.program, "--headless", "--marionette", "--no-remote", "--profile", folder]
        self.launch(command, env=os.environ | {"HOME": str(folder), "MOZ_CRASHREPORTER_DISABLE": "1"})
        port = folder / "MarionetteActivePort"
        address = ("127.0.0.1", int(until(lambda: port.exists() and port.read_text())))
        self.line = self.enter_context(
            self.enter_context(socket.create_connection(address, PATIENCE)).makefile("rwb")
        )
        self.receive()
        self.send("NewSession")

    def save_picture(self, path):
        path.write_bytes(base64.b64decode(self.send("TakeScreenshot", full=False)))

    def receive(self):
        length = b""
        while (byte := self.line.read(1)) != b":":
            assert byte, "Firefox has gone"
            length += byte
        return json.loads(self.line.read(int(length)))

    def send(self, name, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
        self.line.write(b"%d:%s" % (len(message), message))
        self.line.flush()
        *_, error, result = self.receive()
        assert not error, error
        return (result or {}).get("value")


class WebKit(Browser):
    """WebKitGTK's MiniBrowser, on a screen of its own."""

    program = shutil.which("WebKitWebDriver")

    def start(self, folder):
        screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1100x24", "-nolisten", "tcp"]
        self.display = f":{int(self.launch(screen, stdout=subprocess.PIPE).stdout.readline())}"
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": self.display}
        environment |= {"NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        # With slim buttons in its bar the window can be as narrow as a phone.
        (folder / ".config/gtk-3.0").mkdir(parents=True)
        (folder / ".config/gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
        self.launch([self.program, f"--port={port}"], env=environment)
        self.http = self.enter_context(
            httpx2.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE)
        )
        until(self.listens)
        proxy = [f"--proxy=http://127.0.0.1:{self.dead_end()}", "--ignore-host=127.0.0.1"]
        binary = next(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser"))
        wanted = {"webkitgtk:browserOptions": {"binary": str(binary), "args": ["--automation", *proxy]}}
        self.session = self.post("/session", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]

    def save_picture(self, path):
        """From the screen, since the driver's own command hangs."""
        window = (0, 0, *self.evaluate("[outerWidth, outerHeight]"))
        ImageGrab.grab(window, xdisplay=self.display).save(path)

    def listens(self):
        with suppress(httpx2.ConnectError):
            return self.http.get("/status")

    def post(self, path, body):
        response = self.http.post(path, json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def send(self, name, **parameters):
        return self.post(f"/session/{self.session}/{PATHS[name]}", parameters)
