import importlib
import json
import pickle
import random

import pytest

import spieltisch
from spieltisch.analysis.hints import Hint, best_first, hint, hint_lines, reason_text, reasons
from spieltisch.authoring.coach import Reason
from spieltisch.bots.ratings import ratings
from spieltisch.bots.trials import Rating
from spieltisch.core.dice import Dice
from spieltisch.core.game import Game
from spieltisch.games.twilight import Twilight
from spieltisch.text.parser import Parser
from spieltisch.text.words import LANGUAGES
from tests.games.twilight.situations import PLAIN_HANDS, dealt, trick
from tests.playing import played
from tests.text.moments import every_game, moments, speaker
from tests.twins import twin_of


def choosing(game_id, every):
    return [state for state in moments(game_id) if len(state.legal_steps()) > 1][::every]


def coaching(view, advice):
    words = speaker(view)
    warnings = [words.warning(view, step) for step in view.legal_steps()]
    return hint_lines(words, view, advice), warnings, words.coach.memory(view)


def test_a_hint_names_the_step_its_reason_and_how_its_rivals_compare():
    state = dealt(PLAIN_HANDS)
    trick(state, "moon-hierarch sun-3")
    view, steps = state.view(2), ("play moon-obelisk", "play moon-7", "ask 0")
    rated = Rating(steps[0], 0.634, 0), Rating(steps[1], 0.6, 0.02), Rating(steps[2], 0.6, 0.01)
    why = (Reason("multiplies", (1 << 13, 0, 3, 14)),)
    assert hint_lines(speaker(state), view, Hint(rated, why)) == [
        "Hint: play Moon Obelisk. Your chance of winning is then 63%.",
        "It secures the trick with Moon Obelisk in it, so the multiplier of Moon rises from 0 to 3, "
        "on 14 souls so far.",
        "About as good: play Moon 7, 60%.",
        "Weaker: ask Anna, 60%.",
    ]
    sure = Hint((Rating(steps[0], 1, 0), Rating(steps[1], 0.997, 0.02), Rating(steps[2], 0.002, 0)), ())
    first, _, *rivals = hint_lines(speaker(state), view, sure)
    assert first.endswith("is then 100%.")
    assert rivals == ["Weaker: play Moon 7, over 99%.", "Weaker: ask Anna, under 1%."]


@pytest.mark.parametrize(
    ("chance", "noise", "first"), [(0.515, 0.01, "a"), (0.515, 0.001, "c"), (0.53, 0.1, "c"), (0.4, 0, "a")]
)
def test_the_experts_step_gives_way_to_one_with_a_clearly_higher_chance(chance, noise, first):
    rated = [Rating("a", 0.5, 0), Rating("c", chance, noise), Rating("b", 0.3, 0.01)]
    assert [rating.step for rating in best_first(rated)] == [first, "c" if first == "a" else "a", "b"]


@every_game
def test_a_hint_is_the_experts_step_and_travels_from_a_worker(game_id):
    state = choosing(game_id, 9)[1]
    view = state.view(state.actor)
    advice = hint(pickle.loads(pickle.dumps(view)), seed=3, effort=60)
    assert advice.step == best_first(ratings(view, seed=3, effort=60))[0].step
    assert pickle.loads(pickle.dumps(advice)) == advice == hint(view, seed=3, effort=60)
    assert 2 <= len(advice.ratings) <= 3


def test_only_the_seat_that_is_to_act_gets_a_hint():
    with pytest.raises(spieltisch.InputError):
        hint(dealt(PLAIN_HANDS).view(1), effort=10)


@every_game
def test_any_step_has_its_reasons_worded_in_every_language_also_after_json(game_id):
    rng, kinds = random.Random(1), set()
    for state in choosing(game_id, 3):
        view = state.view(state.actor)
        step, rival = rng.sample(view.legal_steps(), 2)
        for reason in json.loads(json.dumps(reasons(view, step, [rival]))):
            texts = {reason_text(speaker(state, language), view, [reason]) for language in LANGUAGES}
            assert len(texts) == 3, reason
            assert all(text.endswith(".") and "you" not in text.lower().split() for text in texts)
            kinds.add(reason[0])
    assert len(kinds) >= 9


@every_game
def test_a_reason_of_another_version_is_left_out(game_id):
    state = moments(game_id)[0]
    assert reason_text(speaker(state), state.view(state.actor), [Reason("unheard-of", (1,))]) == ""


@every_game
def test_hidden_cards_change_no_hint_no_warning_and_no_memory_aid(game_id):
    referee = importlib.import_module(f"tests.games.{game_id.replace('-', '_')}.referee")
    for state in choosing(game_id, 7)[:3]:
        twin = twin_of(state, state.actor, referee, random.Random(1), changes=3)
        assert twin.steps != state.steps
        views = state.view(state.actor), twin.view(state.actor)
        one, other = (coaching(view, hint(view, seed=1, effort=30)) for view in views)
        assert one == other


@every_game
def test_nothing_is_told_as_a_fact_that_is_only_a_guess(game_id):
    """`imagined` is one deal that fits. With the true deal in its place, the coach must say the same."""
    for number, state in enumerate(choosing(game_id, 4)):
        said = []
        for position in (state._position, state.view(state.actor).memory.knowledge.sample(Dice(number))):
            view = state.view(state.actor)
            view._imagined = position.copy()
            step = view.legal_steps()[number % len(view.legal_steps())]
            said.append(coaching(view, Hint((Rating(step, 0.5, 0),), reasons(view, step, []))))
        assert said[0] == said[1]


class Uncoached(Twilight):
    package = Twilight.__module__
    coach = expert = None


def test_a_game_without_a_coach_gets_plain_hints_and_a_plain_memory_aid():
    state = played(Game(Uncoached(), {}), dealt(PLAIN_HANDS).steps)
    trick(state, "moon-3 sun-3")
    words, view = speaker(state), state.view(2)
    advice = hint(view, seed=1, effort=50)
    assert advice.reasons == ()
    assert hint_lines(words, view, advice)[1] == f"What it does: {words.note(view, advice.step)}."
    assert Parser(words, view).parse("memory").lines[0].startswith("Players: Anna, Moon cult: holds 6 Moon")
    assert not any(words.warning(view, step) for step in view.legal_steps())


def test_a_solo_game_has_no_chances_and_a_forced_step_no_reasons():
    state = spieltisch.load("kafkas-halle", players=1).new_state()
    state.play_chance(random.Random(1))
    lines = hint_lines(speaker(state), state.view(0), hint(state.view(0), effort=40))
    assert len(lines) > 2
    assert "%" not in "".join(lines)
    state = next(state for state in moments("detonator") if state.legal_steps() == ["yield"])
    view = state.view(state.actor)
    [line] = hint_lines(speaker(state), view, hint(view, effort=40))
    assert line.startswith("Your only move: yield. Your chance of winning is then ")
