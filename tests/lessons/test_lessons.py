import re
from fnmatch import fnmatchcase

import pytest

import spieltisch
from spieltisch.core.errors import InputError
from spieltisch.lessons import LEARNER, LessonProgress, has_lesson, lesson_of
from spieltisch.lessons.tutor import Guidance, Tutor
from spieltisch.text.commands import Answer, Quit, Refusal
from spieltisch.text.parser import refusal
from spieltisch.text.words import LANGUAGES, Words

# The model of a learner that docs/learning.md states.
WORDS_A_SECOND, SECONDS_A_MOVE, SECONDS_A_MOMENT = 4, 3, 1.1
ENGLISH = Words("en")


@pytest.fixture(params=spieltisch.game_ids())
def lesson(request):
    return lesson_of(spieltisch.load(request.param).title)


def tutors(lesson, words=ENGLISH):
    """One for each task, and one for the end."""
    return [Tutor(lesson.at(done), words) for done in range(len(lesson.script.tasks) + 1)]


def typed(tutor, step):
    return tutor.presenter.step_text(tutor.view, step)


@pytest.mark.parametrize("language", LANGUAGES)
def test_typing_what_is_asked_wins_the_lesson(lesson, language):
    tutor = Tutor(LessonProgress(lesson), Words(language))
    while tutor.task:
        assert tutor.view.actor == LEARNER
        tutor = Tutor(tutor.meaning(typed(tutor, tutor.task.step)), Words(language))
    assert LEARNER in tutor.view.outcome.winners
    assert tuple(tutor.progress.state.steps) == lesson.record.steps


def test_equally_good_moves_win_too(lesson):
    steps = [task.step for task in lesson.script.tasks]
    for index, task in enumerate(lesson.script.tasks):
        for step in task.also:
            state = LessonProgress(lesson, (*steps[:index], step, *steps[index + 1 :])).state
            assert state.steps[lesson.stops[index]] == step
            assert LEARNER in state.outcome.winners


def test_once_the_lesson_has_begun_the_learner_makes_every_real_choice(lesson):
    state = lesson.record.game.new_state()
    for index, step in enumerate(lesson.record.steps):
        if state.actor == LEARNER and index > lesson.stops[0] and index not in lesson.stops:
            assert state.legal_steps() == [lesson.record.game.title.responses.pass_step]
        state.play(step)


def test_every_other_legal_move_gets_a_reply_and_every_reply_is_given(lesson):
    for tutor in tutors(lesson)[:-1]:
        others = [step for step in tutor.view.legal_steps() if not tutor.task.accepts(step)]
        replies = {step: tutor.meaning(step) for step in others}
        assert all(
            isinstance(reply, Guidance) and reply.step == tutor.task.step for reply in replies.values()
        )
        assert {reply.text for reply in replies.values()} >= set(map(str, tutor.task.replies.values()))
        for step, reply in replies.items():
            if not any(fnmatchcase(step, pattern) for pattern in tutor.task.replies):
                assert typed(tutor, step) in reply.text


def test_an_illegal_move_gets_the_refusal_of_the_rules(lesson):
    tutor = Tutor(LessonProgress(lesson), ENGLISH)
    steps = [step for step in tutor.view.game.actions if tutor.presenter.labels(tutor.view, step)]
    illegal = next(step for step in steps if step not in tutor.view.legal_steps())
    assert tutor.meaning(illegal) == Refusal(refusal(tutor.presenter, tutor.view, illegal))


def test_no_lesson_asks_for_a_move_that_a_real_game_warns_of(lesson):
    for tutor in tutors(lesson)[:-1]:
        assert tutor.presenter.warning(tutor.view, tutor.task.step) is None


def test_questions_are_answered_throughout(lesson):
    for tutor in tutors(lesson):
        assert tutor.meaning("hand") == Answer(tutor.presenter.hand(tutor.view))
        assert tutor.text in tutor.meaning("turn").lines
        assert "quit: leave the lesson" in tutor.meaning("help").lines
        assert tutor.meaning("quit") == Quit()
        assert isinstance(tutor.meaning("resign"), Refusal)


def test_undo_and_hint(lesson):
    first, second, *_, last = tutors(lesson, Words("de"))
    assert second.meaning("rückgängig") == first.progress
    assert isinstance(first.meaning("undo"), Refusal)
    assert typed(first, first.task.step) in first.meaning("tipp").text
    assert isinstance(last.meaning("hint"), Refusal)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_lesson_is_short(lesson, language):
    told = tutors(lesson, Words(language))
    text = " ".join([told[0].goal, *(part for each in told for part in (each.recap, each.text, each.ask))])
    words, moves = len(re.findall(r"\S*\w\S*", text)), len(lesson.script.tasks)
    moments = sum(len(list(tutor.progress.moments())) for tutor in told)
    seconds = words / WORDS_A_SECOND + moves * SECONDS_A_MOVE + moments * SECONDS_A_MOMENT
    print(f"{lesson.record.game.id} {language}: {moves} moves, {words} words, {seconds:.0f} s")
    assert seconds <= (60 if lesson.record.game.id == "detonator" else 300)
    tips = len(" ".join(told[-1].tips).split())
    assert abs((seconds + tips / WORDS_A_SECOND) / 60 - lesson.script.minutes) < 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_lesson_ends_with_three_tips(lesson, language):
    *before, last = tutors(lesson, Words(language))
    assert len(set(last.tips)) == 3 and last.lines[-3:] == last.tips
    assert not any(tutor.tips for tutor in before)


def test_moves_of_another_lesson_are_refused(lesson):
    whole = lesson.at(len(lesson.script.tasks)).taken
    for taken in (("nonsense",), (*whole, whole[-1])):
        with pytest.raises(InputError, match="not the moves of this lesson"):
            LessonProgress(lesson, taken)


def test_a_game_without_a_lesson_says_so(monkeypatch):
    title = spieltisch.load("twilight").title
    monkeypatch.setattr(type(title), "lesson", None)
    assert not has_lesson(title)
    with pytest.raises(InputError, match="no lesson for twilight"):
        lesson_of(title)
