"""What a finished table says."""

import html
import re
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.core.record import Ending
from spieltisch.live.room import system_context
from spieltisch.tables import playing
from spieltisch.tables.dialog import Dialog
from spieltisch.tables.rematch import rematch
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import END_ISOLATE, ISOLATE, Words
from spieltisch.web.render.ending import Result, pauses
from tests.playing import played, random_state
from tests.storage.databases import prepared
from tests.test_every_game import every_game
from tests.web.in_process import Device, serving
from tests.web.positions import begun

NAMES = ["Anna", "Ben", "Cleo", "Dora"]


def presenter(table):
    return presenter_for(table.game, Words("en"), table.names(Words("en")))


def seated(state):
    return prepared(state, ["human"] * state.game.players, NAMES[: state.game.players])[0]


def ending_in(page):
    [section] = re.findall(r'<section[^>]* id="result".*?</section>', page, re.DOTALL)
    return " ".join(html.unescape(re.sub(f"<[^>]*>|{ISOLATE}|{END_ISOLATE}", "", section)).split())


@every_game
def test_after_a_resignation_nobody_has_a_task_and_the_hidden_cards_are_told(game_id):
    table = replace(seated(begun(spieltisch.load(game_id))), ended=Ending("resigned", 0))
    answers = [Dialog().meaning(word, table, 0, presenter(table)).lines for word in ("turn", "score")]
    assert answers[0] == ["The game is over."]
    assert not re.search("must|to reach|game ends|actions? left", " ".join(answers[1]))
    result = Result(table, presenter(table), [0])
    assert (result.why, result.why_first, result.won) == ("Anna resigns.", True, False)
    [bens] = [row for row in result.standings() if 1 in row.seats]
    held = [line for line in presenter(table).hand(table.open_view) if line.startswith("Ben")]
    assert all(card in held[0] for card in bens.hidden[0].items)


def test_a_tie_and_a_turn_limit_say_so_first():
    game = spieltisch.load("twilight", max_deals=1)
    tie = next(end for seed in range(200) if not (end := random_state(game, seed, 99)).outcome.winners)
    limit = random_state(spieltisch.load("kafkas-halle", max_turns=1), 1, 999)
    for table, first in ((seated(tie), "A tie"), (seated(limit), "The turn limit")):
        result = Result(table, presenter(table), [0])
        assert (result.why.startswith(first), result.why_first) == (True, True)


def test_a_series_is_counted_by_person_with_ties_and_stand_ins_apart():
    game = spieltisch.load("detonator", players=3)
    won = random_state(game, 1, 100_000)
    [seat] = won.outcome.winners

    def finish(table):
        return replace(table, state=won)

    first = finish(seated(begun(game)))
    assert Result(first, presenter(first), []).series == []
    second = replace(rematch(first, system_context()), ended=Ending("stopped", 0))
    third = finish(playing.resign(rematch(second, system_context()), seat))
    left = third.names(Words("en"))[seat]
    wins = {name: int(name == NAMES[seat]) for name in NAMES[:3]}
    assert dict(Result(third, presenter(third), []).series) == wins | {
        f"{left}'s stand-in": 1,
        "No winner": 1,
    }


def test_a_series_survives_a_restart_and_goes_on_with_stronger_bots(sqlite_url, fast_registry):
    table, secrets = prepared(begun(spieltisch.load("twilight")), ["human", *["easy"] * 3], ["Anna"], "slow")
    with serving(sqlite_url) as client:
        client.portal.call(client.app.state.registry.create_table, playing.resign(table, 0))
        reply = Device(client, secrets[0]).post(table.id, "command", text="stronger", seat=0, version=0)
        address = reply.json()["go"]
    with serving(sqlite_url) as client:
        anna = Device(client, secrets[0])
        client.post(f"/api{address}/resignation", headers={"authorization": f"Bearer {anna.secret}"})
        text = ending_in(anna.get(address).text)
        kinds = [seat["kind"] for seat in client.get(f"/api{address}").json()["seats"]]
    assert text.startswith("Anna resigns. Bravo and Delta win.")
    assert "Wins after 2 games: Anna and Charlie 0, Bravo and Delta 2." in text
    assert kinds == ["level-2", "easy", "level-2", "human"]


@pytest.mark.parametrize("players", [3, 4])
def test_twilight_pauses_on_the_sum_of_each_deal_but_the_last(players):
    end = random_state(spieltisch.load("twilight", players=players, max_deals=3), 1, 9999)
    table = seated(played(end.game, end.steps[:-1]))
    found = pauses(table, presenter(table), 0)
    assert [pause.heading for pause in found.values()] == ["Deal 1 is over", "Deal 2 is over"]
    scored = [event.facts for event in table.state.view(None).knowledge.sheet]
    figures = [row.figure for pause in found.values() for row in pause.standings]
    assert figures == [f"+{souls * factor}" for _, _, souls, factor in scored]
    assert pauses(table, presenter(table), max(found) + 1) == pauses(seated(end), presenter(table), 0) == {}
