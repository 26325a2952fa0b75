import itertools
import random
from dataclasses import replace

import pytest

import spieltisch
from spieltisch import Record
from spieltisch.analysis import reviews, verdicts
from spieltisch.analysis.commentary import BLUNDER, FINE, MISTAKE, Commentary, grade_of
from spieltisch.analysis.cursor import Cursor
from spieltisch.analysis.parser import COMMANDS, PLAY, ReviewParser
from spieltisch.analysis.reviews import Review, ReviewPlan
from spieltisch.analysis.timeline import Timeline
from spieltisch.analysis.verdicts import Verdict, judge
from spieltisch.authoring.coach import Reason
from spieltisch.bots.trials import Rating
from spieltisch.live.review_queue import STORED_REVIEW
from spieltisch.text.commands import Answer, Refusal
from spieltisch.text.words import LANGUAGES, Words
from tests.analysis.records import finished, with_blunder
from tests.playing import played, random_state
from tests.test_every_game import every_game, referee_of
from tests.twins import NAMES, twin_of


def reviewed(record, seat, effort=40, last=None):
    plan = ReviewPlan.of(Timeline(record), seat, effort)
    return plan.review(plan.verdicts(range(len(plan.moments))[-(last or 0) :]))


def parser(record, language="en", review=None, **place):
    cursor, names = Cursor(Timeline(record), 0, **place), NAMES[: record.game.players]
    return ReviewParser(Commentary(cursor, review or Review(0, ()), Words(language), names))


@every_game
def test_a_win_passed_over_is_the_costliest_decision(game_id):
    record, seat, winning = with_blunder(game_id)
    review = reviewed(record, seat, 100)
    worst = review.costliest()[0]
    assert len(review.verdicts) > 3
    assert (worst.at, worst.played) == (len(record.steps) - 1, record.steps[-1])
    assert worst.best.step in winning
    assert grade_of(worst) in (MISTAKE, BLUNDER)


@every_game
def test_a_verdict_does_not_depend_on_hidden_cards(game_id):
    record, rng = finished(game_id), random.Random(1)
    steps = record.steps[: Timeline(record).decisions(0)[3] + 1]
    state = played(record.game, steps)
    twin = twin_of(state, 0, referee_of(game_id), rng)
    assert twin.open_view().to_json() != state.open_view().to_json()
    ours, theirs = (reviewed(Record.of(each), 0) for each in (state, twin))
    assert len(ours.verdicts) == 4
    assert ours == theirs


@every_game
def test_later_steps_never_change_a_verdict(game_id):
    record = finished(game_id)
    decisions = Timeline(record).decisions(1)
    longer, shorter = (reviewed(replace(record, steps=record.steps[: decisions[n] + 1]), 1) for n in (4, 2))
    assert len(shorter.verdicts) == 3
    assert longer.verdicts[:3] == shorter.verdicts
    assert STORED_REVIEW.validate_json(STORED_REVIEW.dump_json(longer)) == longer


@pytest.mark.parametrize(
    ("best", "chance", "noise", "loss"),
    [(0.7, 0.5, 0.07, 0), (0.7, 0.5, 0.06, 0.2), (0.5, 0.49, 0, 0), (0.5, 0.6, 0, 0), (1, 0.9, 0.2, 0.1)],
)
def test_only_a_gap_beyond_the_noise_or_below_a_sure_win_is_a_loss(best, chance, noise, loss):
    verdict = Verdict(0, "b", (Rating("a", best, 0), Rating("b", chance, noise)))
    assert verdict.loss == pytest.approx(loss)
    assert (grade_of(verdict) is FINE) == (not loss and chance <= best)


def test_the_best_step_never_has_a_lower_chance_than_the_one_played():
    record = finished("detonator")
    at = Timeline(record).decisions(0)[0]
    step = record.steps[at]
    other = next(each for each in Timeline(record).view(at, 0).legal_steps() if each != step)
    verdict = Verdict(at, step, (Rating(other, 0.5, 0), Rating(step, 0.6, 0.04)), (Reason("twin"),))
    assert (verdict.best, verdict.noise, grade_of(verdict).kind) == (verdict.taken, 0, "best")
    told = Commentary(Cursor(Timeline(record), 0), Review(0, (verdict,)), Words("en"), NAMES[:2])
    assert "That is at least as good as the expert's" in told.judgement(verdict)
    assert told.reason(verdict) == ""


def test_steps_that_are_all_alike_are_hardly_ever_called_mistakes(monkeypatch):
    """The search is replaced by pure noise, of which the luckiest of four steps is the choice."""
    rng, noise = random.Random(1), 0.05
    record = finished("detonator")
    view = Timeline(record).view(Timeline(record).decisions(0)[0], 0)

    def noisy(view, also, **_):
        chances = {step: rng.gauss(0.5, noise / 2**0.5) for step in view.legal_steps()}
        return [Rating(step, chances[step], noise) for step in rng.sample(list(chances), len(chances))]

    monkeypatch.setattr(verdicts, "ratings", noisy)
    monkeypatch.setattr(verdicts, "reasons", lambda *_: ())
    judged = [judge(view, view.legal_steps()[0], 1) for _ in range(3000)]
    assert sum(verdict.best.chance > verdict.taken.chance + noise for verdict in judged) > 100
    assert sum(verdict.loss > 0 for verdict in judged) <= 1


@every_game
def test_a_busy_machine_gives_the_same_verdict(game_id, monkeypatch):
    plan = ReviewPlan.of(Timeline(finished(game_id)), 0)
    idle = plan.verdict(1)
    monkeypatch.setattr("time.monotonic", itertools.count(step=10).__next__)
    assert plan.verdict(1) == idle


def test_a_very_long_game_has_a_bounded_budget_unless_an_effort_is_given():
    game = spieltisch.load("twilight", target=10_000, players=3)
    timeline = Timeline(Record.of(random_state(game, 1, 20_000)))
    decisions = timeline.decisions(0)
    plan = ReviewPlan.of(timeline, 0)
    assert len(plan.moments) == reviews.MOST_DECISIONS == len(decisions) - plan.skipped < len(decisions)
    assert plan.moments[-1] == decisions[-1]
    assert plan.effort * len(plan.moments) == reviews.usual_effort(game.title) * reviews.FULL_DECISIONS
    assert ReviewPlan.of(timeline, 0, effort=10).moments == decisions


@every_game
def test_a_timeline_shows_what_the_game_showed_in_any_order(game_id):
    record = finished(game_id)
    timeline = Timeline(record)
    stops = timeline.stops(1)
    assert set(timeline.decisions(1)) <= set(stops)
    for at in [stops[-1], *random.Random(1).sample(stops, 8), stops[0]]:
        state = played(record.game, record.steps[:at])
        assert timeline.view(at, 1).to_json() == state.view(1).to_json()
        assert timeline.view(at, None).to_json() == state.open_view().to_json()


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_command_is_known_by_its_word_and_its_number(game_id, language):
    typed = parser(finished(game_id), language, move=3)
    for number, word in enumerate(COMMANDS, 1):
        meaning = typed.meaning(str(number))
        assert typed.meaning(typed.words.phrase(word).upper()) == meaning
    for question in typed.asked.questions.all():
        assert isinstance(typed.meaning(typed.words.phrase(question.word)), Answer), question.word


def test_commands_move_about_in_the_game():
    record = finished("detonator")
    mistake = Verdict(Timeline(record).decisions(0)[0], "b", (Rating("a", 0.9, 0), Rating("b", 0.1, 0)))
    typed = parser(record, review=Review(0, (mistake,)), move=5)
    last = len(typed.cursor.stops)
    moves = {text: typed.meaning(text).move for text in ("", "ne", "prev", "jump to 9", "5 9", "mistake")}
    assert moves == {
        "": 6,
        "ne": 6,
        "prev": 4,
        "jump to 9": 9,
        "5 9": 9,
        "mistake": typed.cursor.move_at(mistake.at),
    }
    assert typed.meaning("decision").at in typed.cursor.timeline.decisions(0)
    assert typed.meaning("reveal").view.seat is None
    assert (typed.meaning("seat ben").seat, typed.meaning("seat").at) == (1, typed.cursor.at)
    assert typed.meaning("play") is PLAY
    for text in ("jump", "jump 0", f"jump {last + 1}", "jump " + "9" * 5000, "11", "seat x", "s", "yield"):
        assert isinstance(typed.meaning(text), Refusal), text
    at_end = parser(record, move=last)
    assert all(isinstance(at_end.meaning(text), Refusal) for text in ("next", "play", "decision", "mistake"))
