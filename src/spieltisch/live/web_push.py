"""Web Push (RFC 8030, 8291 and 8292): which addresses may be sent to, and one message to one of them."""

import asyncio
import base64
import contextlib
import email.utils
import hashlib
import json
import re
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx2
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from spieltisch.storage.players.subscriptions import Subscription

# A browser names the address, so without this list anyone could have the server call any other.
PUSH_SERVICES = (
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)
PATH = r"/[!-\[\]-~]{1,2000}"
AUTH_BYTES = 16
TIMEOUT_SECONDS = 15.0
# A token may last a day, but the service's clock may differ.
TOKEN_SECONDS = 12 * 3600
USUAL_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 60.0, 24 * 3600.0
# The status of a request that has surely not arrived, and of one that may have.
UNSENT, UNANSWERED = -1, 0


class Answer(NamedTuple):
    status: int
    pause: float = USUAL_PAUSE_SECONDS


def is_known(endpoint: str, services: Sequence[str]) -> bool:
    """The whole address is matched, so no parser can read another host out of it."""
    origins = "|".join(re.escape(origin).replace(r"\*", "[a-z0-9-]{1,63}") for origin in services)
    return bool(services) and re.fullmatch(f"(?:{origins}){PATH}", endpoint) is not None


def _encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    return base64.b64decode(text.rstrip("=") + "=" * (-len(text.rstrip("=")) % 4), b"-_", validate=True)


def has_sound_keys(subscription: Subscription) -> bool:
    try:
        point = _decoded(subscription.p256dh)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return point[0] == 4 and len(_decoded(subscription.auth)) == AUTH_BYTES
    except ValueError:
        return False


def new_key() -> str:
    return _encoded(ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value.to_bytes(32))


def public_key(private_key: str) -> str:
    """What a browser subscribes with."""
    key = ec.derive_private_key(int.from_bytes(_decoded(private_key)), ec.SECP256R1())
    return _encoded(key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def request_for(
    subscription: Subscription, private_key: str, contact: str, message: Mapping[str, str], seconds: int
) -> httpx2.Request:
    """The service keeps it for so many seconds, or until one with the same `tag` replaces it."""
    # They bring two HTTP libraries with them, which a server without subscribers need not load.
    from py_vapid import Vapid
    from pywebpush import WebPusher

    endpoint, p256dh, auth, _ = subscription
    pusher = WebPusher({"endpoint": endpoint, "keys": {"p256dh": p256dh, "auth": auth}})
    parts = urlsplit(endpoint)
    claims = {
        "sub": contact,
        "aud": f"{parts.scheme}://{parts.netloc}",
        "exp": int(time.time()) + TOKEN_SECONDS,
    }
    signer = Vapid.from_raw(private_key.encode())
    # Its own check refuses a contact whose host has no dot.
    signer.conf["no-strict"] = True
    headers = signer.sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(seconds),
        "Urgency": "high",
        # The service can read it, and the tag is a table's id, which lets anyone watch.
        "Topic": hashlib.sha256(f"{auth} {message['tag']}".encode()).hexdigest()[:32],
    }
    body = pusher.encode(json.dumps(message, ensure_ascii=False).encode())["body"]
    return httpx2.Request("POST", endpoint, headers=headers, content=body)


async def send(client: httpx2.AsyncClient, request: httpx2.Request) -> Answer:
    """No redirect is followed, and the answer's body is not read."""
    request.extensions["timeout"] = httpx2.Timeout(TIMEOUT_SECONDS).as_dict()
    try:
        async with asyncio.timeout(3 * TIMEOUT_SECONDS):
            response = await client.send(request, stream=True, follow_redirects=False)
            await response.aclose()
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError):
        return Answer(UNSENT)
    except (httpx2.HTTPError, TimeoutError):
        return Answer(UNANSWERED)
    return Answer(response.status_code, pause_of(response.headers.get("retry-after", "")))


def pause_of(retry_after: str) -> float:
    """The header gives seconds or a date."""
    seconds = USUAL_PAUSE_SECONDS
    with contextlib.suppress(ValueError, OverflowError):
        if retry_after.isdecimal():
            seconds = float(retry_after)
        else:
            seconds = email.utils.parsedate_to_datetime(retry_after).timestamp() - time.time()
    return min(max(seconds, 1.0), LONGEST_PAUSE_SECONDS)
