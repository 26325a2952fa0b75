"""What a page is sent: its log, its announcements and its command field's label."""

import html
import random
import re
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.live.room import system_context
from spieltisch.printing.braille import cells
from spieltisch.tables import playing, undo
from spieltisch.text.detail import Detail
from spieltisch.text.words import LANGUAGES
from spieltisch.web.render.frames import PageFrames
from spieltisch.web.render.table import TableRenderer
from spieltisch.web.schemas import Hello
from tests.games.twilight.situations import PLAIN_HANDS, dealt
from tests.storage.databases import prepared
from tests.web.positions import begun, short_game, with_bots
from tests.web.reading import reader, visitor

NOBODY = frozenset()


def logged(frame):
    return [html.unescape(line) for line in re.findall(r'<li class="\w+">(.*)</li>', frame.get("log", ""))]


def moments(table):
    rng = random.Random(1)
    yield table
    while table.actor is not None:
        table = table.after([rng.choice(table.state.legal_steps())])
        table.state.play_chance(rng)
        yield table


@pytest.fixture
def anna():
    """She leads against three bots: the table, and her secret."""
    table, secrets = prepared(dealt(PLAIN_HANDS), ["human", "easy", "easy", "easy"], ["Anna"])
    return table, secrets[0]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_each_event_is_logged_and_announced_once_and_a_burst_ends_with_the_task(game_id, language):
    state = begun(short_game(game_id))
    start, secrets = prepared(state, with_bots(state, 0))
    page, log, unannounced, labels = reader(secrets[0], language=language), [], [], set()
    shown = {}
    for table in moments(start):
        frame = page.frame(table, NOBODY)
        log += logged(frame)
        unannounced += logged(frame)
        shown |= frame
        labels.add(shown["prompt"])
        assert ("announce" in frame) == (table.deciding == 0 or table.actor is None)
        if "announce" in frame:
            assert frame["announce"] == " ".join([*unannounced, shown["status"]])
            unannounced = []
    renderer = TableRenderer(table, page.visitor, 0, NOBODY)
    assert log == renderer.presenter.sentences(table.state.view(0).memory.history, 0)
    assert [
        label for label, size in zip(labels, cells(list(labels), language), strict=True) if size > 40
    ] == []


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_the_levels_of_detail_change_the_log_and_leave_the_board_alone(game_id):
    state = begun(short_game(game_id))
    start, secrets = prepared(state, with_bots(state, 0))
    *_, table = moments(start)
    brief, normal, teaching = (reader(secrets[0], detail=level).frame(table, NOBODY) for level in Detail)
    assert len(brief["log"]) < len(normal["log"]) < len(teaching["log"])
    assert brief["board"] == teaching["board"]
    assert reader(secrets[0], detail="nonsense").frame(table, NOBODY)["log"] == normal["log"]


def test_a_reconnect_in_the_middle_of_a_burst_loses_no_announcement(anna):
    start, secret = anna
    middle = start.after(["play moon-3", "play sun-3"])
    page = PageFrames(visitor(secret, f"heard={start.version}"), Hello(version=middle.version, seat=0))
    assert not {"announce", "log"} & set(page.frame(middle, NOBODY))
    assert page.frame(middle.after(["ask 0"]), NOBODY)["announce"].startswith(
        "Anna plays Moon 3. Bravo plays"
    )


def test_chat_redraws_nothing_and_a_panel_is_drawn_only_when_open(anna, monkeypatch):
    table, secret = anna
    page, curious = reader(secret), reader(secret, "panel=memory&panel=../table&heard=-1")
    assert not {"memory", "words"} & set(page.frame(table, NOBODY))
    assert {"memory", "words"} & set(curious.frame(table, NOBODY)) == {"memory"}
    monkeypatch.delattr(TableRenderer, "game_regions")
    assert set(curious.frame(playing.chat(table, None, "Hi"), NOBODY)) == {"log", "announce", "notes", "now"}


def test_muted_chat_is_logged_and_other_news_is_still_announced(anna):
    table, secret = anna
    page = reader(secret, mute="true")
    page.frame(table, NOBODY)
    frame = page.frame(playing.chat(table, None, "Hi").with_note("back", 0), NOBODY)
    assert ("Hi" in frame["log"], frame["announce"]) == (True, "Anna is back.")


def test_after_undo_the_log_starts_afresh_also_for_a_page_that_was_away(anna):
    start, secret = anna
    later = start.after(["play moon-3", "play sun-3"])
    page, away = reader(secret), PageFrames(visitor(secret), Hello(version=later.version, seat=0))
    first = logged(page.frame(start, NOBODY))
    page.frame(later, NOBODY)
    back = undo.undo(later, [0], later.version, system_context())
    note = "Anna takes back a move. This game now counts as practice."
    frame = page.frame(back, NOBODY)
    assert (frame["afresh"], logged(frame)) == (True, [*first, note])
    assert frame["announce"] == f"{note} {frame['status']}"
    other_way = away.frame(back.after(["play moon-priest", "play sun-3", "ask 0"]), NOBODY)
    assert (other_way["afresh"], logged(other_way)[len(first) :][:2]) == (
        True,
        [note, "Anna plays Moon Priest."],
    )


def test_a_rematch_is_announced_once():
    table, secrets = prepared(dealt(PLAIN_HANDS), ["human"] * 4, ["Anna", "Ben"])
    page = reader(secrets[0])
    page.frame(table, NOBODY)
    over = playing.resign(table, 0)
    page.frame(over, NOBODY)
    assert page.frame(replace(over, rematch="ab"), NOBODY)["announce"] == "A rematch is ready."
    assert "announce" not in page.frame(replace(over, rematch="ab"), frozenset([2]))


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_a_sound_comes_only_with_words_and_never_from_catching_up(game_id):
    state = begun(spieltisch.load(game_id))
    table, secrets = prepared(state, ["human"] * state.game.players)
    page, away, heard = reader(secrets[0]), reader(secrets[0]), set()
    assert "sounds" not in away.frame(table, NOBODY)
    for _ in range(60):
        frame = page.frame(table, NOBODY)
        assert logged(frame) or "sounds" not in frame
        heard.update(frame.get("sounds", ()))
        if heard >= {"card", "capture"}:
            break
        table = table.after([random.Random(table.version).choice(table.state.legal_steps())])
        table.state.play_chance(random.Random(table.version))
    assert heard >= {"card", "capture"}
    back = PageFrames(visitor(secrets[0]), Hello(version=away.version, seat=0)).frame(table, NOBODY)
    assert logged(back) and "afresh" not in back and "sounds" not in back
