"""What scripts ask for, when the site is served under a path."""

import random

from tests.web.browsing import FAR_AWAY, click_a_step, live


def play_under(site, visit, **device):
    """Two friends play, one of them by polling. Returns the host's page, and all that both asked for."""
    asked = []

    def opened(url, sockets=True):
        page = visit("about:blank", **device)
        page.context.on("request", lambda request: asked.append(request.url))
        page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
        if not sockets:
            page.route_web_socket("**/live*", lambda socket: socket.close())
        page.goto(url)
        return page

    host = opened(f"{site}/games/hera-and-zeus")
    host.select_option("[name=seat-1]", "open")
    host.click("main .primary")
    guest = opened(live(host).input_value("#invitation-url"), sockets=False)
    guest.click("main .primary")
    host.wait_for_selector("#waiting-room", state="detached")
    first = host if live(guest).get_attribute("#table", "data-phase") != "deciding" else guest
    click_a_step(first, random.Random(1))
    for page in (host, guest):
        page.wait_for_selector(f"#table[data-version='{first.get_attribute('#table', 'data-version')}']")
    guest.goto(f"{site}/me")
    guest.click("[data-open=settings]")
    guest.click("[data-prefer=language][value=de]")
    guest.wait_for_selector("html[lang=de] .my-games li")
    assert {cookie["path"] for cookie in guest.context.cookies()} == {"/" + site.split("/", 3)[3] + "/"}
    return host, asked


def test_friends_play_and_ask_for_nothing_outside_the_path(own_server, visit):
    site = f"http://{FAR_AWAY}:{own_server.port}/spiele"
    own_server.restart(f"--public-url={site}/")
    _, asked = play_under(site, visit)
    assert [url for url in asked if not url.startswith(f"{site}/")] == []
