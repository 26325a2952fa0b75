"""The levels err, but never absurdly, and neither the clock nor an effort changes them."""

import random
import time

import pytest

import spieltisch
from spieltisch.bots.learned.search import Search
from spieltisch.bots.levels import Decision, Level, Levels, levels_for
from spieltisch.bots.ratings import adviser_for
from spieltisch.core.registry import find_title
from spieltisch.live import bot_turns
from spieltisch.text.seats import LEVELS
from tests.analysis.records import finished, with_blunder
from tests.checking.installing import EXAMPLE, install
from tests.games.kafkas_halle.situations import on_turn, until
from tests.games.twilight import situations as twilight
from tests.playing import played
from tests.text.moments import every_game


def choices(view, name="level-1", seeds=12):
    return {spieltisch.bot(name, seed=seed).choose(view) for seed in range(seeds)}


def views(record, count):
    """Of decisions with a choice, spread over the game."""
    state, found = record.game.new_state(), []
    for step in record.steps:
        if state.actor != spieltisch.CHANCE and len(state.legal_steps()) > 1:
            found.append(state.view(state.actor))
        state.play(step)
    return found[:: len(found) // count][:count]


@every_game
def test_each_level_thinks_more_and_errs_less_than_the_one_below(game_id):
    thought, forgets, overlooks = zip(*levels_for(views(finished(game_id), 1)[0]).table, strict=True)
    assert len(thought) == len(LEVELS)
    assert list(thought) == sorted(thought)
    assert list(overlooks) == sorted(overlooks, reverse=True)
    assert forgets[-1] == overlooks[-1] == 0


@every_game
def test_effort_and_seconds_change_nothing(game_id):
    for view in views(finished(game_id), 6):
        settings = {}, {"effort": 1}, {"effort": 10**9}, {"seconds": 1e-9}
        assert len({spieltisch.bot("level-2", seed=3, **given).choose(view) for given in settings}) == 1


@every_game
def test_level_6_is_the_expert_at_its_effort(game_id, monkeypatch):
    some = views(finished(game_id), 3)
    monkeypatch.setattr(type(levels_for(some[0])), "table", [Level(2)] * 6)
    for view in some:
        expert = spieltisch.bot("expert", seed=5, effort=2 * adviser_for(view, 0, 1, None).effort_of_a_deal)
        assert spieltisch.bot("level-6", seed=5).choose(view) == expert.choose(view)


@pytest.mark.parametrize("game_id", ["hera-and-zeus", "kafkas-halle"])
def test_level_1_takes_a_win_in_plain_sight(game_id):
    record, seat, winning = with_blunder(game_id)
    assert choices(played(record.game, record.steps[:-1]).view(seat)) <= set(winning)


def test_level_1_vetoes_the_step_that_would_end_the_game_but_nothing_harmless():
    def response(card, **hall):
        return until(on_turn(card, "veto-move", **hall), f"play {card}").view(1)

    assert choices(response("right", pawns="g8 b1")) == {"veto"}
    assert choices(response("left")) == {"allow"}


def test_level_1_never_pushes_a_rival_out_or_walks_into_the_wall():
    state = on_turn("dark pull veto-move veto-turn", "", pawns="f2 b1", dark="c1 h4", quarters=3)
    assert not choices(state.view(0)) & {"play dark", "play pull 1"}
    assert not choices(on_turn("left back forward veto-move", "").view(0)) & {"play left", "play back"}


def test_level_1_errs_within_the_best_few_steps_and_never_with_an_implausible_one():
    erred = 0
    for view in views(finished("hera-and-zeus"), 8):
        levels = levels_for(view)
        for seed in range(3):
            player = spieltisch.bot("level-1", seed=seed)
            decision = Decision(player, view, player.begin(view))
            action = decision.action()
            erred += action != decision.ranking[0]
            assert action in (decision.ranking[0], *levels.plausible(view.imagined))
    assert erred > 5


@pytest.mark.parametrize(
    ("steps", "spoiler"),
    [("moon-hierarch sun-7", "moon-purgatory"), ("moon-novice sun-hierarch", "moon-obelisk")],
    ids=["a trick that is the partner's", "a trick that is lost"],
)
def test_level_1_does_not_spoil_its_partners_game(steps, spoiler):
    hands = ["moon-hierarch moon-novice", "sun-7 sun-hierarch", "moon-adept moon-3 moon-7 " + spoiler, ""]
    state = twilight.dealt(hands)
    twilight.trick(state, steps)
    found = choices(state.view(2))
    assert len(found) > 1
    assert f"play {spoiler}" in set(state.legal_steps()) - found


@pytest.mark.parametrize("policy", ["whist.bots:RulesOfThumb", None])
def test_a_game_without_an_expert_has_levels_that_never_move_at_random(monkeypatch, policy):
    monkeypatch.syspath_prepend(EXAMPLE)
    install(monkeypatch, "whist", "whist:Whist")
    monkeypatch.setattr(type(find_title("whist")), "policy", policy)
    monkeypatch.setattr(Levels, "table", [Level(1, forgets=1)] * 6)
    state = spieltisch.load("whist").new_state()
    state.play_chance(random.Random(1))
    view = state.view(state.actor)
    for seed in range(3):
        like = spieltisch.bot("easy" if policy else "search", seed=seed, effort=64)
        assert spieltisch.bot("level-1", seed=seed).choose(view) == like.choose(view)


def test_a_server_cuts_a_level_short_only_when_its_own_time_is_up(monkeypatch):
    view, rounds = views(finished("detonator"), 1)[0], []
    monkeypatch.setattr(Search, "narrow", lambda search, length: rounds.append(length))
    monkeypatch.setattr(type(levels_for(view)), "table", [Level(10)] * 6)
    for seconds, whole in ((600, True), (-1, False)):
        rounds.clear()
        monkeypatch.setattr(bot_turns, "LEVEL_SECONDS", seconds)
        assert bot_turns.think("level-6", view, 0, time.time() - 1) in view.legal_steps()
        assert (len(rounds) > 1) == whole
