"""Reviews on the server: what may be seen, what may be uploaded, and how much work is taken on."""

import asyncio
import json
import random
import re
from dataclasses import replace
from types import SimpleNamespace

import httpx2
import pytest

from spieltisch import Record
from spieltisch.analysis import uploads
from spieltisch.analysis.cursor import Cursor
from spieltisch.analysis.reviews import Review
from spieltisch.analysis.timeline import Timeline
from spieltisch.core.files import MEGABYTE
from spieltisch.live import review_queue as analysing
from spieltisch.live.replays import MOST_UPLOADS, Replay, ReplayCache
from spieltisch.live.review_queue import MOST_ANALYSES, ReviewQueue, ReviewStatus
from spieltisch.live.workers import WorkerError
from spieltisch.tables.errors import Code, TableError
from spieltisch.text.words import LANGUAGES, Words
from spieltisch.web.render.review import ReviewPage
from tests.analysis.records import finished, named
from tests.playing import played
from tests.running import complaint, run
from tests.test_every_game import every_game, referee_of
from tests.twins import twin_of
from tests.web.calling import Remote, bearer, failure

ROUTES = [
    ("GET", ""),
    ("GET", "/moment"),
    ("GET", "/analysis"),
    ("GET", "/record"),
    ("POST", "/analysis"),
    ("POST", "/command"),
    ("POST", "/play"),
]


def uploaded(http, record):
    reply = http.post("/review", content=record.to_json().encode())
    assert reply.status_code == 201, reply.text
    return reply.json()["go"]


def replay_of(record, name="a"):
    return Replay(name, Timeline(record), None)


def shown(record, move, language="en", all_open=False):
    replay = replay_of(record)
    cursor = Cursor(replay.timeline, 0, all_open=all_open).to(move)
    return ReviewPage(replay, cursor, ReviewStatus("waiting", Review(0, ())), Words(language)).moment()


@pytest.mark.parametrize("seats", [("human", "human"), ("human", "open")])
def test_a_running_table_is_not_reviewed_forked_or_exported(http, seats):
    table = Remote(http, seats=seats)
    for method, route in ROUTES:
        for token in (None, table.tokens[0]):
            path = f"/review/{table.id}{route}?open=1"
            reply = http.request(method, path, json={"text": "hand"}, headers=bearer(token))
            assert failure(reply) == (409, "not_over")


def test_a_table_is_reviewed_once_it_is_resigned_but_not_the_game_played_on_from_it(http):
    table = Remote(http)
    table.take_first_step()
    table.post("resignation", 0)
    for method, route in ROUTES:
        assert http.request(method, f"/review/{table.id}{route}", json={"text": ""}).is_success
    assert http.get(f"/review/{table.id}/record").json() == http.get(f"{table.path}/record").json()
    fork = http.post(f"/review/{table.id}/play?seat=0", json={"level": "easy"}).json()["go"]
    assert http.get(f"/api{fork}").json()["practice"]
    assert failure(http.get(fork.replace("tables", "review"))) == (409, "not_over")


def test_a_restored_table_is_reviewed_as_it_ends_the_second_time(own_server, tmp_path):
    options = (tmp_path / "copy", "--database", own_server.database)
    with httpx2.Client(base_url=own_server.url, trust_env=False, timeout=60) as http:
        table = Remote(http)
        table.take_first_step()
        assert run("backup", "--output", *options).exit_code == 0
        for loser in (0, 1):
            table.post("resignation", loser)
            record = http.get(f"/review/{table.id}/record").json()
            assert record == http.get(f"{table.path}/record").json()
            assert Record.from_json(json.dumps(record)).ended.seat == loser
            assert run("restore", *options, "--replace").exit_code == 0
            assert failure(http.get(f"/review/{table.id}")) == (409, "not_over")


def test_a_page_that_is_loaded_at_a_moment_shares_that_moment(http):
    path = uploaded(http, finished("detonator"))
    for query in ("seat=1&move=7", "seat=0&move=3&open=1"):
        [link] = re.findall(r'id="link"[^>]* value="([^"]*)"', http.get(f"{path}?{query}").text)
        assert link.replace("&amp;", "&").endswith(f"{path}?{query}")


def test_bad_requests_get_one_message(http):
    path = uploaded(http, finished("detonator"))
    for level in ("human", "open", "os:abort"):
        assert "There is no bot" in http.post(f"{path}/play", json={"level": level}).json()["message"]
    assert failure(http.post(f"{path}/play?move=99999", json={})) == (409, "not_playing")
    for query in ("seat=2", "seat=-1", "move=x", "open=maybe"):
        assert failure(http.get(f"{path}?{query}")) == (422, "bad_request")
    assert http.get(f"{path}/moment?move=-5").json()["move"] == 1
    for unknown in ("0" * 32, "0" * 24, "x" * 32, "%00"):
        assert failure(http.get(f"/review/{unknown}")) == (404, "not_found")


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\x89PNG\r\n",
        b"[" * 100_000,
        b'{"format": 2}',
        b'{"format": 1, "game": "chess", "steps": []}',
        b'{"format": 1, "game": "twilight", "steps": ["deal sun-3", "deal sun-3"]}',
    ],
    ids=range(6),
)
def test_a_bad_upload_gets_the_message_of_replay(http, tmp_path, content):
    (tmp_path / "bad.json").write_bytes(content)
    reply = http.post("/review", content=content, headers={"accept-language": "de"})
    assert reply.status_code == 422
    assert reply.json()["message"] == complaint("replay", tmp_path / "bad.json", "--lang", "de")


def test_an_upload_may_have_one_megabyte_in_any_encoding_and_keeps_its_link(http):
    record = finished("twilight")
    text, path = record.to_json(), uploaded(http, record)
    for content in (
        text.encode("utf-16"),
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.ljust(MEGABYTE),
    ):
        assert http.post("/review", content=content).json()["go"] == path
    assert failure(http.post("/review", content=text.ljust(MEGABYTE + 1))) == (413, "too_large")
    assert Record.from_json(http.get(f"{path}/record").content) == record
    undealt = replace(record, steps=record.steps[:5]).to_json()
    assert "nothing to review" in http.post("/review", content=undealt).json()["message"]


def test_an_upload_s_texts_stay_text(http):
    data = json.loads(finished("detonator").to_json())
    data |= {"players": ["<script>x</script>", "\ud800\0{n}"], "seats": ["<b>os:abort", "x" * 5000]}
    path = http.post("/review", content=json.dumps(data)).json()["go"]
    html = http.get(f"{path}?move=4").text
    assert "&lt;script&gt;x" in html
    assert not re.search("<script>x|<b>os|x{100}", html)


def test_a_record_that_is_slow_to_read_is_refused(monkeypatch):
    data = finished("twilight").to_json().encode()
    assert Record.from_json(uploads.checked_upload(data)) == finished("twilight")
    monkeypatch.setattr(uploads, "READING_SECONDS", -1)
    assert uploads.checked_upload(data) is uploads.TOO_SLOW


@every_game
def test_a_seat_s_review_shows_nothing_that_it_could_not_see(game_id):
    record = finished(game_id)
    timeline = Timeline(record)
    state = played(record.game, record.steps[: timeline.decisions(0)[3]])
    twin = twin_of(state, 0, referee_of(game_id), random.Random(1))
    ours, theirs = named(state), named(twin)
    assert shown(ours, 9999) == shown(theirs, 9999)
    assert shown(ours, 9999, all_open=True) != shown(theirs, 9999, all_open=True)


@every_game
def test_every_moment_can_be_drawn(game_id):
    record = finished(game_id)
    moves = len(Timeline(record).stops(0))
    for move in {*range(1, moves, 1 + moves // 12), moves}:
        moment = shown(record, move, list(LANGUAGES)[move % 3], all_open=move % 2 == 0)
        assert (moment["move"], moment["playable"]) == (move, move < moves)
        assert moment["regions"]["board"]


class Workshop:
    """A registry whose workers wait for `gate`, and then work here with a small effort."""

    def __init__(self):
        self.stored, self.jobs, self.broken, self.gate = {}, 0, False, asyncio.Event()
        self.workers = SimpleNamespace(count=2, run_in_background=self.run_in_background)

    async def run_in_background(self, function, work, seconds):
        await self.gate.wait()
        self.jobs += 1
        if self.broken:
            raise WorkerError("killed")
        return function.__self__._replace(effort=1).verdicts(work)

    async def save_review(self, replay, name, text, steps):
        self.stored[replay, name] = text

    async def load_review(self, replay, name):
        return self.stored.get((replay, name))


async def settled(review_queue):
    await asyncio.gather(*review_queue._tasks)


def test_a_flood_of_analyses_queues_boundedly_and_the_results_are_kept(monkeypatch):
    monkeypatch.setattr(analysing, "ABANDONED_SECONDS", 600)
    record = finished("twilight")
    replays = [replay_of(record, str(number)) for number in range(MOST_ANALYSES + 1)]

    async def flood():
        registry = Workshop()
        review_queue = ReviewQueue(registry)
        for replay in replays[:-1] * 3:
            review_queue.begin(replay, 0)
        with pytest.raises(TableError) as refused:
            review_queue.begin(replays[-1], 0)
        assert refused.value.code is Code.too_many
        await asyncio.sleep(0)
        assert [(await review_queue.progress(each, 0)).stage for each in replays[:2]] == [
            "running",
            "waiting",
        ]
        registry.gate.set()
        await settled(review_queue)
        assert registry.jobs == MOST_ANALYSES * len(replays[0].timeline.decisions(0))
        after_restart = await ReviewQueue(registry).progress(replay_of(record, "0"), 0)
        assert after_restart == await review_queue.progress(replays[0], 0)
        assert after_restart.stage == "done"

    asyncio.run(flood())


def test_an_analysis_that_fails_or_is_abandoned_can_begin_again(monkeypatch):
    first, second = (replay_of(finished("twilight"), name) for name in "ab")

    async def trouble():
        registry = Workshop()
        review_queue, registry.broken = ReviewQueue(registry), True
        registry.gate.set()
        review_queue.begin(first, 0)
        await settled(review_queue)
        assert (await review_queue.progress(first, 0)).stage == "failed"
        registry.broken = False
        monkeypatch.setattr(analysing, "ABANDONED_SECONDS", -1)
        review_queue.begin(first, 0)
        review_queue.begin(second, 0)
        await settled(review_queue)
        assert (await review_queue.progress(first, 0)).stage == "unasked"
        review_queue.begin(first, 0)
        await settled(review_queue)
        assert (await review_queue.progress(first, 0)).stage == "done"

    asyncio.run(trouble())


def test_the_analysis_of_a_replaced_game_is_not_shown_for_its_successor():
    record = finished("twilight")
    old, new = replay_of(record), replay_of(replace(record, steps=record.steps[:-3]))

    async def replaced():
        review_queue = ReviewQueue(Workshop())
        review_queue.begin(old, 0)
        assert [(await review_queue.progress(each, 0)).stage for each in (old, new)] == ["waiting", "unasked"]
        await review_queue.close()

    asyncio.run(replaced())


def test_a_flood_of_uploads_is_refused_at_once_and_a_slow_one_is_given_up():
    async def flood():
        registry = Workshop()
        replays, registry.broken = ReplayCache(registry), True
        reading = [asyncio.create_task(replays.add(b"{}")) for _ in range(MOST_UPLOADS)]
        await asyncio.sleep(0)
        with pytest.raises(TableError, match="too busy"):
            await replays.add(b"{}")
        registry.gate.set()
        errors = await asyncio.gather(*reading, return_exceptions=True)
        assert all("takes too long" in str(error) for error in errors)

    asyncio.run(flood())
