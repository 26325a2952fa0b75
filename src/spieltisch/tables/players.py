"""A player, their devices, and the code that signs another device in."""

import hmac
import random
import re
from collections.abc import Mapping
from typing import NamedTuple

from spieltisch.core.errors import Phrase
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.keys import digest
from spieltisch.text.characters import one_line

# Crockford's base 32, which has no letter that looks like a digit.
SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
MISREAD = str.maketrans("OIL", "011")
CODE_LENGTH = 20
# A device that is no browser has one of these for a label.
PROGRAM, TERMINAL = "program", "terminal"
MOST_SETTINGS, SETTING_LENGTH = 100, 200


class Player(NamedTuple):
    id: str
    # Empty until they give one.
    name: str
    settings: Mapping[str, str]


class Device(NamedTuple):
    """A browser, terminal or program whose secret opens all of a player's seats."""

    id: str
    label: str
    created_at: float
    # To within an hour.
    seen_at: float


def new_code(rng: random.Random) -> str:
    return "".join(rng.choice(SYMBOLS) for _ in range(CODE_LENGTH))


def written_code(code: str) -> str:
    return "-".join(re.findall("....", code))


def read_code(text: str) -> str:
    """However it was typed. It need not be a valid one."""
    return re.sub(r"[\W_]", "", text).upper().translate(MISREAD)


def sealed(code: str, secret: str) -> str:
    """What is stored for a device, so that it can show the code again and nobody else can."""
    return _shifted(code, secret, digest(code), 1)


def unsealed(stored: str, secret: str, code_digest: str) -> str:
    return _shifted(stored, secret, code_digest, -1)


def _shifted(symbols: str, secret: str, code_digest: str, sign: int) -> str:
    pad = hmac.digest(secret.encode("utf-8", "replace"), f"seal {code_digest}".encode(), "sha256")
    places = (SYMBOLS.index(symbol) + sign * by for symbol, by in zip(symbols, pad, strict=False))
    return "".join(SYMBOLS[place % len(SYMBOLS)] for place in places)


def is_setting(name: str, value: str) -> bool:
    named = re.fullmatch(r"[a-z][a-z0-9_-]{0,63}", name) is not None
    return named and len(value) <= SETTING_LENGTH and value == one_line(value)


def with_settings(player: Player, name: str | None, changed: Mapping[str, str]) -> Player:
    """Beyond the limit, those that were set longest ago make way."""
    settings = [(key, value) for key, value in player.settings.items() if key not in changed]
    kept = dict([*settings, *changed.items()][-MOST_SETTINGS:])
    return Player(player.id, player.name if name is None else name, kept)


def unknown_code() -> TableError:
    return TableError(
        Code.unknown_token,
        Phrase(
            "This link or code is wrong, or has been replaced. "
            "A device that still has your games shows the current one."
        ),
    )


def signed_out() -> TableError:
    return TableError(Code.unknown_token, Phrase("This device is not signed in. Open your personal link."))
