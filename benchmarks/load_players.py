"""The simulated players of `benchmarks.load`."""

import asyncio
import contextlib
import json
import time

from websockets.asyncio.client import connect

from spieltisch.text.protocol import KEY_COOKIE

LANGUAGES = ("en", "de", "fr")


class Player:
    """As the page: its WebSocket brings the drawn table, and a line of the menu is picked.

    That goes over the socket if the server answers there. Version 0.1 takes a request.
    """

    socket = "/tables/{}/live"

    def __init__(self, port, number):
        self.port, self.table_id, self.secret = port, "", ""
        self.language = LANGUAGES[number % len(LANGUAGES)]
        self.headers = {
            "Accept-Language": self.language,
            # As a proxy would pass them on, so that the default limits count for each player.
            "X-Forwarded-For": f"10.0.{number // 256}.{number % 256}",
        }
        self.shown, self.news = {}, asyncio.Event()
        self.line = self.reply = None

    def hold(self, secret):
        self.secret = secret
        self.headers |= {"Cookie": f"{KEY_COOKIE}={secret}", "Authorization": f"Bearer {secret}"}

    async def enrol(self):
        """Version 0.1 has no players. There a seat's token has to do."""
        with contextlib.suppress(ConnectionError):
            self.hold((await self.post("/api/players", name=""))["token"])

    @property
    def phase(self):
        return self.shown["phase"]

    async def listen(self):
        address = f"ws://127.0.0.1:{self.port}{self.socket.format(self.table_id)}"
        async with connect(address, additional_headers=self.headers, proxy=None, ping_interval=None) as line:
            await line.send(json.dumps({"language": self.language, "token": self.secret}))
            self.line = line
            async for text in line:
                if "reply" not in (message := json.loads(text)):
                    self.shown |= message
                    self.news.set()
                elif not self.reply.done():
                    self.reply.set_result(message["reply"])

    async def until(self, condition):
        while not (self.shown and condition(self.shown)):
            self.news.clear()
            await self.news.wait()

    async def post(self, path, **fields):
        body = json.dumps(fields | ({"version": self.shown["version"]} if self.shown else {}))
        headers = self.headers | {"Host": "127.0.0.1", "Connection": "close", "Content-Length": len(body)}
        lines = [f"POST {path.format(self.table_id)} HTTP/1.1", "Content-Type: application/json"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        with contextlib.closing(writer):
            writer.write("\r\n".join([*lines, "", body]).encode())
            head, _, reply = (await reader.read()).partition(b"\r\n\r\n")
        if head.split()[1:2] not in ([b"200"], [b"201"]):
            raise ConnectionError(head[:12].decode())
        return json.loads(reply)

    async def command(self, **fields):
        if not self.shown.get("answers"):
            return await self.post("/tables/{}/command", **fields)
        self.reply = asyncio.get_running_loop().create_future()
        await self.line.send(json.dumps(fields | {"version": self.shown["version"]}))
        if (reply := await self.reply).get("failed"):
            raise ConnectionError(reply["status"])
        return reply

    async def take_step(self, rng):
        """Through the stages of the menu and any question. Returns when the last line was sent."""
        reply = {"menu": self.shown["menu"]}
        while not reply.get("taken"):
            lines = 1 if "pending" in reply else reply["menu"].count("<li") - ("offered" in reply)
            sent = time.monotonic()
            state = {name: reply[name] for name in ("offered", "pending") if name in reply}
            reply = await self.command(text=str(rng.randint(1, lines)), seat=self.shown["seat"], **state)
        return sent


class Program(Player):
    """By the JSON interface: its WebSocket brings sentences and legal steps."""

    socket = "/api/tables/{}/news"

    @property
    def phase(self):
        return "deciding" if self.shown["legal"] else self.shown["status"]

    async def take_step(self, rng):
        sent = time.monotonic()
        await self.post("/api/tables/{}/steps", step=rng.choice(self.shown["legal"]))
        return sent
