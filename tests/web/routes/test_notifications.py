"""Web Push, against a push service on loopback. No server here is allowed any other."""

import asyncio
import email.utils
import json
import time
from urllib.parse import urljoin

import pytest

from spieltisch.live.notifier import PushSettings
from spieltisch.live.web_push import PUSH_SERVICES, is_known, pause_of
from spieltisch.storage.players import outbox
from tests.live.registries import sql, store_at
from tests.running import run
from tests.web.calling import failure
from tests.web.clubs import Member
from tests.web.in_process import serving
from tests.web.players import Browser, Program

pytestmark = pytest.mark.usefixtures("fast_registry")

NEVER = 3600
TURN = "It is your turn."


@pytest.fixture
def pushing(push_service):
    """A server that sends only when `flush` says so, unless it is given an interval."""

    def pushing(url, delay=0, interval=NEVER, services=(push_service.origin,)):
        return serving(url, push=PushSettings(services, delay, interval))

    return pushing


@pytest.fixture
def client(pushing, sqlite_url):
    with pushing(sqlite_url) as client:
        yield client


def flush(client):
    async def one_round():
        await client.app.state.notifier._take(100)
        await asyncio.gather(*client.app.state.notifier._sending)

    client.portal.call(one_round)


def subscribed(player, service):
    """Another device of this player, and its inbox."""
    phone = Browser(player.client).sign_in(player.token)
    inbox = service.inbox(phone.send("/me/notifications/key").json()["key"])
    assert phone.send("/me/notifications/on", **inbox.subscription).json() == {"on": True}
    return phone, inbox


def pass_turn(table, player):
    while player.get(f"/api/tables/{table['id']}").json()["legal"]:
        player.move(table)


class Game:
    """Anna's phone takes notifications. It is Ben's turn, and nothing waits to be sent."""

    def __init__(self, client, service):
        self.anna, self.ben = Program(client, "Anna"), Program(client, "Ben")
        self.table = self.anna.lay("human", "open", game="hera-and-zeus")
        self.id = self.table["id"]
        self.ben.claim(self.table)
        pass_turn(self.table, self.anna)
        self.phone, self.inbox = subscribed(self.anna, service)

    def ben_moves(self):
        pass_turn(self.table, self.anna)
        pass_turn(self.table, self.ben)

    def move_to(self, client):
        self.anna.client = self.ben.client = self.phone.client = client


@pytest.fixture
def game(client, push_service):
    return Game(client, push_service)


def test_a_friend_a_turn_and_the_end_are_told_once_each(pushing, push_service, database_url):
    with pushing(database_url) as client:
        anna, ben = Program(client, "Anna"), Program(client, "Ben")
        (phone, annas), (_, bens) = subscribed(anna, push_service), subscribed(ben, push_service)
        table = anna.lay("human", "open", game="hera-and-zeus")
        ben.claim(table)
        ben.post(f"/api/tables/{table['id']}/chat", text="I hold Zeus").raise_for_status()
        flush(client)
        body = f"Ben has taken a seat. {TURN}"
        assert annas.next() == {
            "title": "Hera and Zeus · Ben",
            "body": body,
            "lang": "en",
            "tag": table["id"],
        }
        assert table["id"] not in str(annas.headers)
        anna.move(table)
        flush(client)
        assert annas.bodies() == []
        pass_turn(table, anna)
        flush(client)
        flush(client)
        assert (annas.bodies(), bens.bodies()) == ([], [TURN])
        pass_turn(table, ben)
        phone.post(table["id"], "seen")
        flush(client)
        ben.post(f"/api/tables/{table['id']}/resignation").raise_for_status()
        flush(client)
        assert (annas.bodies(), bens.bodies()) == (["The game is over. You won."], [])


def test_every_device_is_told_in_the_players_language(client, game, push_service):
    _, tablet = subscribed(game.anna, push_service)
    game.phone.send("/me/settings", name="language", value="de")
    game.ben_moves()
    flush(client)
    assert game.inbox.bodies() == tablet.bodies() == ["Du bist dran."]


def test_a_clubs_new_round_is_told_to_whoever_begins(client, push_service):
    anna = Member(client, "Anna").found()
    inboxes = []
    for member in (anna, anna.bring("Ben")):
        inboxes.append(push_service.inbox(member.send("/me/notifications/key").json()["key"]))
        member.send("/me/notifications/on", **inboxes[-1].subscription).raise_for_status()
    anna.draw(1)
    flush(client)
    assert sorted(inbox.bodies() for inbox in inboxes) == [[], [TURN]]


def test_games_against_bots_and_turns_that_are_over_are_not_told(client, game):
    alone = game.anna.lay("human", "human")
    game.anna.move(alone)
    game.anna.lay("human", "easy", game="hera-and-zeus")
    game.ben_moves()
    pass_turn(game.table, game.anna)
    flush(client)
    assert game.inbox.bodies() == []


def test_what_was_seen_on_any_device_is_not_told(pushing, push_service, sqlite_url):
    with pushing(sqlite_url, delay=NEVER) as watched:
        game = Game(watched, push_service)
        laptop = Browser(watched).sign_in(game.anna.token)
        game.ben_moves()
        flush(watched)
        assert laptop.post(game.id, "seen").json() == {"again": True}
    with pushing(sqlite_url) as client:
        game.move_to(client)
        flush(client)
        assert game.inbox.bodies() == []
        game.ben_moves()
        with game.phone.socket(f"/tables/{game.id}/console/live") as terminal:
            terminal.receive_json()
        flush(client)
        assert game.inbox.bodies() == []
        game.phone.post(game.id, "seen")
        game.ben_moves()
        for other in (Browser(client), Browser(client).sign_in(game.ben.token)):
            assert other.post(game.id, "seen").json() == {"again": False}
        flush(client)
        assert game.inbox.bodies() == [TURN]


def test_news_outlasts_a_restart_and_two_processes_send_it_once(pushing, push_service, postgresql_url):
    with pushing(postgresql_url) as client:
        games = [Game(client, push_service) for _ in range(2)]
        for game in games:
            game.ben_moves()
    with pushing(postgresql_url, interval=0.05) as one, pushing(postgresql_url, interval=0.05) as other:
        for server in (one, other):
            for game in games:
                assert game.inbox.next()["body"] == TURN
                game.move_to(server)
                game.ben_moves()
        assert [game.inbox.next()["body"] for game in games] == [TURN] * 2
        while sql(postgresql_url, "SELECT * FROM outbox"):
            time.sleep(0.02)
    assert [game.inbox.bodies() for game in games] == [[]] * 2


def test_a_service_that_hangs_holds_up_no_step(pushing, push_service, sqlite_url):
    with pushing(sqlite_url, interval=0.05) as client:
        game = Game(client, push_service)
        push_service.answering.clear()
        game.ben_moves()
        assert game.inbox.next()["body"] == TURN
        game.ben_moves()
        push_service.answering.set()
        assert game.inbox.next()["body"] == TURN


def test_news_whose_sender_died_is_sent_when_its_lease_is_over(pushing, push_service, database_url):
    with pushing(database_url) as client, store_at(database_url) as dying:
        game = Game(client, push_service)
        game.ben_moves()
        assert len(outbox.take(dying.database, {}, 0, 100, NEVER)) == 1
        flush(client)
        assert game.inbox.bodies() == []
        sql(database_url, "UPDATE outbox SET leased_until = 1")
        flush(client)
        assert (game.inbox.bodies(), sql(database_url, "SELECT * FROM outbox")) == ([TURN], [])


def test_a_subscription_that_is_gone_is_forgotten(client, push_service):
    for status in (404, 410):
        game = Game(client, push_service)
        game.inbox.answers.append((status, {}))
        for _ in range(2):
            game.ben_moves()
            flush(client)
        assert game.inbox.bodies() == [TURN]
        assert game.phone.send("/me/notifications/renew", **game.inbox.subscription).json() == {"on": False}


def test_a_busy_service_is_left_alone_for_as_long_as_it_asks(client, sqlite_url, push_service):
    for status in (429, 503):
        game = Game(client, push_service)
        game.inbox.answers.append((status, {"retry-after": "5000"}))
        game.ben_moves()
        flush(client)
        flush(client)
        assert game.inbox.bodies() == [TURN]
        [(until,)] = sql(sqlite_url, "SELECT max(paused_until) FROM subscriptions")
        assert 4000 < until - time.time() <= 5000
        sql(sqlite_url, "UPDATE subscriptions SET paused_until = 0")
        flush(client)
        flush(client)
        assert game.inbox.bodies() == [TURN]


def test_news_is_kept_while_the_service_is_down(client, game, push_service, sqlite_url, caplog):
    push_service.stop_listening()
    game.ben_moves()
    flush(client)
    assert sql(sqlite_url, "SELECT kind FROM outbox") == [("your-turn",)]
    assert caplog.messages == ["The push service 127.0.0.1 could not be reached, or did not answer."]


def test_a_pause_may_be_given_in_any_way():
    assert 3000 < pause_of(email.utils.formatdate(time.time() + 3600, usegmt=True)) <= 3600
    assert [pause_of(text) for text in ("", "soon", "-5", "0", "9" * 400)] == [60, 60, 60, 1, 86400]


def test_no_redirect_is_followed_and_nothing_doubtful_is_sent_again(client, sqlite_url, push_service):
    for status in (307, 500, None):
        game = Game(client, push_service)
        elsewhere = push_service.inbox("")
        game.inbox.answers.append((status, {"location": elsewhere.subscription["endpoint"]}))
        game.ben_moves()
        flush(client)
        assert (game.inbox.bodies(), elsewhere.bodies(), sql(sqlite_url, "SELECT * FROM outbox")) == (
            [TURN],
            [],
            [],
        )


def test_only_the_browsers_services_are_known():
    """Nothing is sent here: this is the function that decides."""
    for host in ("fcm.googleapis.com", "updates.push.services.mozilla.com", "web.push.apple.com"):
        assert is_known(f"https://{host}/send/a:B_c-1", PUSH_SERVICES)
    assert is_known("https://wns2-db5p.notify.windows.com/w/?token=A%2b", PUSH_SERVICES)
    others = [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example/a",
        "https://fcm.googleapis.com@games.example/a",
        "https://fcm.googleapis.com\\@games.example/a",
        "https://games.example/.push.apple.com/a",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/" + "a" * 2001,
    ]
    assert [endpoint for endpoint in others if is_known(endpoint, PUSH_SERVICES)] == []


def test_an_unknown_service_is_refused_and_not_sent_to(pushing, push_service, sqlite_url):
    with pushing(sqlite_url) as client:
        game = Game(client, push_service)
        for wrong in ({"p256dh": "BAAA"}, {"p256dh": ""}, {"auth": "AAAA"}, {"auth": "ä"}):
            reply = game.phone.send("/me/notifications/on", **game.inbox.subscription | wrong)
            assert failure(reply) == (422, "bad_request")
        game.ben_moves()
    with pushing(sqlite_url, services=()) as client:
        game.move_to(client)
        flush(client)
        assert game.inbox.bodies() == []
        refusal = game.phone.send("/me/notifications/on", **game.inbox.subscription).json()
        assert "not one that Spieltisch sends to" in refusal["message"]


def test_a_subscription_goes_with_its_device(client, sqlite_url, push_service):
    for way in ("off", "sign-out", "new-link", "deleted"):
        game = Game(client, push_service)
        game.ben_moves()
        if way == "new-link":
            Browser(client).sign_in(game.anna.token).send("/me/new-link")
        elif way == "deleted":
            sql(sqlite_url, f"DELETE FROM players WHERE id = '{game.anna.id}'")
        else:
            game.phone.send("/me/notifications/off" if way == "off" else "/me/sign-out")
        flush(client)
        assert game.phone.send("/me/notifications/renew", **game.inbox.subscription).json() == {"on": False}
        assert game.inbox.bodies() == sql(sqlite_url, "SELECT * FROM subscriptions") == []
        assert sql(sqlite_url, "SELECT * FROM outbox") == []


def test_a_browser_may_change_its_address(client, game, push_service):
    newer = push_service.inbox(game.inbox.server_key)
    assert game.phone.send("/me/notifications/renew", **newer.subscription).json() == {"on": True}
    game.ben_moves()
    flush(client)
    assert (game.inbox.bodies(), newer.bodies()) == ([], [TURN])


def test_the_key_and_the_subscriptions_come_back_from_a_backup(
    pushing, push_service, sqlite_url, postgresql_url, tmp_path
):
    with pushing(sqlite_url) as client:
        restored = Game(client, push_service)
        restored.ben_moves()
    with pushing(postgresql_url) as client:
        resident = Game(client, push_service)
        assert run("backup", "--output", tmp_path / "copy", "--database", sqlite_url).exit_code == 0
        assert run("restore", tmp_path / "copy", "--database", postgresql_url).exit_code == 0
        restored.move_to(client)
        flush(client)
        assert restored.inbox.bodies() == []
        for game in (restored, resident):
            game.ben_moves()
            flush(client)
            assert game.inbox.bodies() == [TURN]
        assert restored.phone.send("/me/notifications/key").json()["key"] == restored.inbox.server_key


def test_the_manifest_names_icons_of_the_sizes_that_it_says(client):
    assert 'rel="manifest" href="/manifest.webmanifest"' in client.get("/").text
    for icon in json.loads(client.get("/manifest.webmanifest").text)["icons"]:
        png = client.get(urljoin("/", icon["src"])).content
        assert f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}" == icon["sizes"]
