"""The secrets that open seats. Only their digests are stored."""

import base64
import hashlib
import hmac
import re
from typing import NamedTuple

# In place of a seat: a key that lets its holder claim an open one.
INVITED = -1
# A player's key has this and their id in place of a digest, so no secret that a client sends can match it.
PLAYER = "player:"


class Key(NamedTuple):
    digest: str
    seat: int
    # The ids of the devices that passed it on, between spaces. It goes when one of them is signed out.
    via: str = ""

    @property
    def player(self) -> str | None:
        return self.digest.removeprefix(PLAYER) if self.digest.startswith(PLAYER) else None


class DeviceSecret(str):
    """A secret that the server has found to be that of a player's device. It opens the player's seats."""

    player: str
    device: str
    digests: tuple[str, str]

    def __new__(cls, secret: str, player: str, device: str) -> "DeviceSecret":
        known = super().__new__(cls, secret)
        known.player, known.device = player, device
        known.digests = player_digest(player), digest(secret)
        return known


def is_id(text: str) -> bool:
    """Whether it could name a table, an upload or a player."""
    return re.fullmatch("[0-9a-f]{1,32}", text) is not None


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()


def player_digest(player: str) -> str:
    return PLAYER + player


def digests(secret: str | None) -> tuple[str, ...]:
    """Of the keys that it fits. A seat that it takes gets the first."""
    if isinstance(secret, DeviceSecret):
        return secret.digests
    return (digest(secret),) if secret else ()


def derived(secret: str, purpose: str) -> str:
    """Another secret that only this one's holder can work out, so a link can be shown again unstored."""
    mac = hmac.digest(secret.encode("utf-8", "replace"), purpose.encode(), "sha256")
    return base64.urlsafe_b64encode(mac[:24]).decode()
