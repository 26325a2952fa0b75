"""Consent and the service worker. The browser's own push service is replaced, so it is never called."""

import json
import sys

import pytest

from tests.live.registries import sql
from tests.web import serving_with_push
from tests.web.browsing import PHONE, live
from tests.web.players import Program
from tests.web.push_service import Inbox
from tests.web.serving import Server

STAND_IN = """
const stored = () => JSON.parse(localStorage.subscription ?? "null");
const found = () => stored() && { toJSON: stored, unsubscribe: async () => localStorage.clear() };
PushManager.prototype.getSubscription = async () => found();
PushManager.prototype.subscribe = async () => { localStorage.subscription = %r; return found(); };
const request = Notification.requestPermission;
Notification.requestPermission = () => { window.asked = true; return request(); };
"""


@pytest.fixture
def server(tmp_path, push_service):
    """It holds news back for longer than the test runs."""
    server = Server(
        tmp_path, command=[sys.executable, serving_with_push.__file__, push_service.origin, "3600"]
    )
    yield server
    server.kill()


def until(page, found):
    for _ in range(300):
        if result := found():
            return result
        page.wait_for_timeout(200)
    raise AssertionError("it did not happen")


def test_a_tap_turns_notifications_on_and_the_worker_shows_them(server, http, visit, push_service):
    anna, ben = Program(http, "Anna"), Program(http, "Ben")
    table = anna.lay("human", "open", game="hera-and-zeus")
    keys = Inbox(push_service.origin, "/0", "").subscription
    page = visit("about:blank", anna.token, **PHONE, permissions=["notifications"])
    page.add_init_script(STAND_IN % json.dumps({"endpoint": keys.pop("endpoint"), "keys": keys}))
    page.goto(f"{server.url}/tables/{table['id']}")
    offer = live(page).get_by_role("button", name="Notify me when someone comes")
    offer.wait_for()
    assert (
        page.evaluate("async () => [window.asked, await navigator.serviceWorker.getRegistration()]")
        == [None] * 2
    )
    offer.tap()
    page.wait_for_selector("html[data-notifications=on]")
    page.locator("#waiting-room").get_by_text("This device will be notified.").wait_for()

    ben.claim(table)
    until(page, lambda: not sql(server.database, "SELECT * FROM outbox"))

    devtools = page.context.new_cdp_session(page)
    workers = []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda news: workers.extend(news["registrations"]))
    devtools.send("ServiceWorker.enable")
    assert devtools.send("Page.getAppManifest")["errors"] == []
    until(page, lambda: workers)
    message = {"title": "Hera and Zeus · Ben", "body": "It is your turn.", "lang": "en", "tag": "0123"}
    push = {"origin": server.url, "registrationId": workers[0]["registrationId"], "data": json.dumps(message)}
    devtools.send("ServiceWorker.deliverPushMessage", push)
    listed = (
        "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map((one) => one.body)"
    )
    assert until(page, lambda: page.evaluate(listed)) == [message["body"]]

    page.goto(f"{server.url}/me/devices")
    page.wait_for_selector("html[data-notifications=on]")
    page.get_by_role("checkbox", name="Notify me on this device").tap()
    page.wait_for_selector("html[data-notifications=off]")
    assert sql(server.database, "SELECT * FROM subscriptions") == []
