import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import spieltisch
from spieltisch.kit.commands import Answer, Commands, Move, Narrowed, Refusal, Wish
from spieltisch.kit.menu import choices
from spieltisch.kit.presenter import presenter_for
from spieltisch.kit.questions import QUIT, RESIGN, Questions
from spieltisch.kit.words import LANGUAGES, Words, folded
from tests.games.twilight.deals import PLAIN_HANDS, dealt
from tests.playing import play_on, played
from tests.twins import NAMES


def meaning(text, language="en", seat=0, offered=()):
    state = dealt(PLAIN_HANDS)
    return Commands(presenter_for(state.game, Words(language), NAMES), state.view(seat), 0, offered).meaning(
        text
    )


def decisions(game_id, language):
    """A presenter and the actor's view, at moments all through a few games."""
    game, rng = spieltisch.load(game_id), random.Random(language)
    presenter = presenter_for(game, Words(language), NAMES[: game.players])
    state = game.new_state()
    for _ in range(12):
        play_on(state, rng, rng.randint(1, 20))
        state = state if state.actor is not None else game.new_state()
        state.play_chance(rng)
        if state.actor is not None:
            yield presenter, state.view(state.actor)


def test_a_bare_number_picks_from_the_menu_and_never_names_a_card():
    assert meaning("3") == Move("play moon-high-priest", None)
    assert meaning("play moon 3") == Move("play moon-3", None)
    assert meaning("9") == Refusal("Choose a number from 1 to 8.")


def test_a_shortened_move_is_confirmed_first():
    assert meaning("pl hier") == Move("play moon-hierarch", "Do you mean: play Moon Hierarch?")


def test_a_whole_word_beats_a_beginning_and_what_stays_open_is_asked():
    assert meaning("play moon priest").step == "play moon-priest"
    assert meaning("play h") == Narrowed(("play moon-hierarch", "play moon-high-priest"))
    assert (
        meaning("2", offered=("play moon-hierarch", "play moon-high-priest")).step == "play moon-high-priest"
    )


def test_commands_work_in_the_players_language_in_any_case_and_without_accents():
    assert meaning("JOUER hierarque de lune", "fr") == Move("play moon-hierarch", None)
    assert meaning("zuge", "de") == meaning("ZÜG", "de") == meaning("moves", "de")
    assert meaning("aufg", "de") == Wish(RESIGN)
    assert meaning("q") == Wish(QUIT)


def test_an_ambiguous_beginning_lists_what_it_could_be():
    assert meaning("pl") == Refusal("That could begin several commands: players, play.")


def test_the_beginning_of_a_playable_cards_name_does_not_quit():
    state = played(
        spieltisch.load("detonator", players=2), [*(f"deal {rank}" for rank in "qk89j" * 4), "flip 2"]
    )
    commands = Commands(presenter_for(state.game, Words("en"), NAMES), state.view(0))
    assert commands.meaning("q") == Refusal("That could begin several commands: quit, queen.")
    assert commands.meaning("qui") == Wish(QUIT)


def test_a_refused_move_names_its_rule():
    assert meaning("play sun 3") == Refusal("This turn counts for the Moon, so it needs a Moon card.")
    assert meaning("ask ben") == Refusal("You can only ask someone who holds a card of your cult.")
    assert meaning("play sun 3", seat=1) == Refusal("It is not your turn.")


def test_a_card_is_explained_by_the_beginning_of_its_name():
    [line] = meaning("card sun obel").lines
    assert line.startswith("Obelisk: A sanctuary")


@given(st.text(max_size=30), st.sampled_from([0, 1, None]))
def test_no_typed_text_is_a_crash(text, seat):
    assert isinstance(meaning(text, seat=seat), Answer | Move | Narrowed | Refusal | Wish)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_every_legal_step_can_be_reached_by_menu_by_words_and_by_notation(game_id, language):
    for presenter, view in decisions(game_id, language):
        legal = view.legal_steps()
        assert len(choices(presenter, view, legal)) <= 24
        assert len(presenter.status(view)) <= 24
        for step in random.Random(1).sample(legal, min(len(legal), 4)):
            for text in (step.upper(), folded(" ".join(presenter.labels(view, step)))):
                assert Commands(presenter, view).meaning(text) == Move(step, presenter.warning(view, step))
            meant = Narrowed(tuple(legal))
            while isinstance(meant, Narrowed):
                menu = choices(presenter, view, meant.steps)
                [number] = [number for number, choice in enumerate(menu, 1) if step in choice.steps]
                meant = Commands(presenter, view, 0, meant.steps).meaning(str(number))
            assert meant.step == step


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_every_question_is_answered_at_any_time(game_id, language):
    for presenter, view in decisions(game_id, language):
        for question in Questions(presenter, 0, view.legal_steps()).all():
            lines = question.answer(view, "")
            assert lines
            assert Commands(presenter, view).meaning(presenter.words.phrase(question.word)) == Answer(lines)
