"""What makes the site an app: its manifest and service worker, and a device's consent to notifications."""

from importlib.resources import files

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from spieltisch.core.errors import Phrase
from spieltisch.live import web_push
from spieltisch.storage.players.subscriptions import Subscription
from spieltisch.tables.errors import Code, TableError
from spieltisch.web.middleware.rate_limits import spend
from spieltisch.web.routes.identity import CurrentPlayer
from spieltisch.web.schemas import Strict
from spieltisch.web.visitor import AnyVisitor, NamedRoom, Visitor

router = APIRouter()

ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable")]
UNKNOWN_SERVICE = Phrase("This browser's notification service is not one that Spieltisch sends to.")


class PushSubscription(Strict):
    endpoint: str
    p256dh: str
    auth: str


@router.get("/manifest.webmanifest")
async def manifest(visitor: AnyVisitor) -> Response:
    """Its addresses are relative to its own."""
    icons = [
        {"src": f"static/app/{name}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for name, size, purpose in ICONS
    ]
    content = {
        "name": "Spieltisch",
        "short_name": "Spieltisch",
        "lang": visitor.words.language,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#f3ede1",
        "theme_color": "#1f5f4b",
        "icons": icons,
        "shortcuts": [{"name": visitor.words.say("My games"), "url": "me", "icons": icons[:1]}],
    }
    return JSONResponse(content, media_type="application/manifest+json")


@router.get("/service-worker.js")
async def service_worker() -> Response:
    """A worker's scope is the folder that it is served from."""
    source = files("spieltisch.web") / "static" / "app" / "worker.js"
    return Response(source.read_bytes(), media_type="text/javascript")


def _checked(sent: PushSubscription, visitor: Visitor) -> Subscription:
    subscription = Subscription(sent.endpoint, sent.p256dh, sent.auth, visitor.words.language)
    if not web_push.is_known(sent.endpoint, visitor.settings.push.services):
        raise TableError(Code.bad_request, UNKNOWN_SERVICE)
    if not web_push.has_sound_keys(subscription):
        raise TableError(Code.bad_request, Phrase("This browser's keys for notifications are not valid."))
    return subscription


@router.post("/me/notifications/key")
async def server_key(_: CurrentPlayer, visitor: AnyVisitor) -> dict[str, str]:
    spend(visitor.connection, "changes")
    return {"key": await visitor.notifier.public_key()}


@router.post("/me/notifications/on")
async def subscribe(sent: PushSubscription, visitor: AnyVisitor) -> dict[str, bool]:
    device, subscription = visitor.device.device, _checked(sent, visitor)
    spend(visitor.connection, "changes")
    await visitor.notifier.subscribe(device, subscription)
    return {"on": True}


@router.post("/me/notifications/renew")
async def renew(sent: PushSubscription, visitor: AnyVisitor) -> dict[str, bool]:
    """A browser may change its address, or have been another player's. So this never subscribes anyone."""
    stored = visitor.player and await visitor.notifier.subscription_of(visitor.device.device)
    if stored and stored != (subscription := _checked(sent, visitor)):
        spend(visitor.connection, "changes")
        await visitor.notifier.renew(visitor.device.device, subscription)
    return {"on": bool(stored)}


@router.post("/me/notifications/off")
async def unsubscribe(visitor: AnyVisitor) -> dict[str, bool]:
    if visitor.player:
        await visitor.notifier.unsubscribe(visitor.device.device)
    return {"on": False}


@router.post("/tables/{table_id}/seen")
async def note_seen(room: NamedRoom, visitor: AnyVisitor) -> dict[str, bool]:
    """From a page that is in sight. It need not say so again if none of the player's devices is told."""
    if not visitor.player or not visitor.seats(room.table):
        return {"again": False}
    visitor.notifier.note_seen(visitor.secret, room.table)
    return {"again": await visitor.notifier.any_subscribed(visitor.player.id)}
