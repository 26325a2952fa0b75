"""The secrets that open seats. Only their digests are stored."""

import base64
import hashlib
import hmac
import re
from typing import NamedTuple

# In place of a seat: a key that lets its holder claim an open one.
INVITED = -1


class Key(NamedTuple):
    digest: str
    seat: int


def is_id(text: str) -> bool:
    """Whether it could name a table or an upload."""
    return re.fullmatch("[0-9a-f]{1,32}", text) is not None


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()


def derived(secret: str, purpose: str) -> str:
    """Another secret that only this one's holder can work out, so a link can be shown again unstored."""
    mac = hmac.digest(secret.encode("utf-8", "replace"), purpose.encode(), "sha256")
    return base64.urlsafe_b64encode(mac[:24]).decode()
