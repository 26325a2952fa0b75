"""How a server is set up, and the addresses under which it may be reached."""

import ipaddress
import socket
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import ifaddr

from spieltisch.bots.expert import plays
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.title import Title
from spieltisch.live.notifier import PushSettings
from spieltisch.tables.limits import DEFAULT_LIMITS, Limits
from spieltisch.text.seats import BOT_LEVELS

Network = ipaddress.IPv4Network | ipaddress.IPv6Network
THIS_COMPUTER = (ipaddress.ip_network("127.0.0.1"), ipaddress.ip_network("::1"))


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8765
    public_url: str | None = None
    # Seconds that the others wait before they may let a bot sit in.
    patience: float = 90.0
    # Bots that the operator adds. Visitors can seat no others, since a bot's name can be code to run.
    own_bots: tuple[str, ...] = ()
    # The game that each file of weights among them was trained for.
    trained_for: Mapping[str, str | None] = field(default_factory=dict)
    workers: int | None = None
    # The id of the club that the lobby shows, which anyone may see and join.
    lobby_club: str | None = None
    # The limits for each client that the operator has changed.
    limits: Mapping[str, int] = field(default_factory=dict)
    table_limits: Limits = DEFAULT_LIMITS
    proxies: tuple[Network, ...] = THIS_COMPUTER
    metrics_from: tuple[Network, ...] = THIS_COMPUTER
    push: PushSettings = field(default_factory=PushSettings)

    @property
    def bots(self) -> list[str]:
        return [*BOT_LEVELS, *self.own_bots]

    def bots_for(self, title: Title) -> list[str]:
        return [
            bot for bot in self.bots if plays(bot, title) and self.trained_for.get(bot) in (None, title.id)
        ]

    @property
    def only_this_computer(self) -> bool:
        return is_loopback(self.host) and not self.public_url

    @property
    def client_limits(self) -> Mapping[str, int]:
        """Where nobody else can reach the server, the user's own programs may play as fast as they like."""
        return {"requests": 0, **self.limits} if self.only_this_computer else self.limits

    @property
    def root_path(self) -> str:
        return urlsplit(self.public_url or "").path

    @property
    def contact(self) -> str:
        """Push services want to know who sends."""
        return f"https://{hostname(self.public_url or '') or 'localhost'}"

    def shows_metrics_to(self, client: str) -> bool:
        found = address(client)
        return found is not None and any(found in network for network in self.metrics_from)

    def knows_host(self, host: str) -> bool:
        """A name that is not ours may be a stranger's, pointed at this machine. An address cannot be."""
        name = hostname(f"//{host}")
        if is_loopback(name) or (self.public_url and name == hostname(self.public_url)):
            return True
        machine = socket.gethostname().lower()
        own_names = (self.host.lower(), machine, machine.partition(".")[0] + ".local")
        return not is_loopback(self.host) and (address(name) is not None or name in own_names)

    def knows_origin(self, origin: str, host: str) -> bool:
        public = self.public_url and self.public_url.removesuffix(self.root_path)
        return origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}", public)

    def base_for_others(self, base: str) -> str:
        """The server's address for a friend, given the one under which it was just reached."""
        if self.public_url:
            return self.public_url
        if is_loopback(hostname(base)) and not is_loopback(self.host) and (found := network_address()):
            return f"http://{found}:{self.port}"
        return base


def networks(texts: Sequence[str] | None) -> tuple[Network, ...]:
    found = []
    for text in texts or ():
        try:
            found.append(ipaddress.ip_network(text, strict=False))
        except ValueError:
            phrase = Phrase("{text} is no address, and no network such as 10.0.0.0/8.", text=quoted(text))
            raise InputError(phrase) from None
    return tuple(found) or THIS_COMPUTER


def hostname(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    found = address(name)
    return found.is_loopback if found else name == "localhost"


def network_address() -> str | None:
    """This machine in its home network. Routers mostly hand out 192.168, and containers take 172."""
    own = [
        address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    usable = [str(ip) for ip in own if ip and not ip.is_loopback and not ip.is_link_local]
    return min(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")), default=None)
