import random
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import spieltisch
from spieltisch.text.commands import (
    KEYWORDS,
    SAY,
    Answer,
    Chat,
    Command,
    Move,
    Mute,
    Narrowed,
    Quit,
    Refusal,
    Resign,
    Save,
    SetDetail,
    ShowHint,
    Undo,
)
from spieltisch.text.detail import Detail
from spieltisch.text.menu import choices, tokens
from spieltisch.text.parser import BARE_COMMANDS, Parser, refusal
from spieltisch.text.presenter import presenter_for
from spieltisch.text.questions import Questions
from spieltisch.text.words import LANGUAGES, Words, folded
from tests.games.twilight.situations import PLAIN_HANDS, dealt, trick
from tests.playing import play_on, played
from tests.text.moments import moments, speaker
from tests.twins import NAMES


def meaning(text, language="en", seat=0, offered=()):
    state = dealt(PLAIN_HANDS)
    return Parser(presenter_for(state.game, Words(language), NAMES), state.view(seat), 0, offered).parse(text)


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


def detonator(text, language="en", hand=("5", "6", "8", "10", "k"), top="2"):
    """Every hand and reserve holds these cards."""
    deals = [f"deal {rank}" for rank in hand * 4]
    state = played(spieltisch.load("detonator", players=2), [*deals, f"flip {top}"])
    return Parser(presenter_for(state.game, Words(language), NAMES), state.view(0), keywords=KEYWORDS).parse(
        text
    )


def test_a_number_that_is_also_a_card_at_hand_is_asked_about():
    assert detonator("5") == Move(
        "play k", "Choice 5 of the menu is “play king”, not your card 5. Do you mean: play king?"
    )
    assert detonator("2") == Move("play 6", None)
    assert detonator("2", hand=("2", "6", "8", "10", "k"), top="3").confirm.startswith("Choice 2 of the menu")
    assert detonator("10") == Move("play 10", "Do you mean: play 10?")
    assert detonator("9") == Refusal("Choose a number from 1 to 5.")


@pytest.mark.parametrize(("language", "corner"), [("en", "K"), ("de", "k"), ("fr", "R")])
def test_the_letter_in_a_cards_corner_names_it(language, corner):
    meant = detonator(corner, language)
    assert (meant.step, bool(meant.confirm)) == ("play k", True)
    assert isinstance(detonator(corner.upper(), language, hand=("3", "5", "6", "8", "10")), Refusal)


@pytest.mark.parametrize(
    ("language", "text", "step"),
    [
        ("en", "play the 5", "play 5"),
        ("en", "I play a king", "play k"),
        ("de", "spiele die 5", "play 5"),
        ("de", "den König legen", "play k"),
        ("fr", "je joue le roi", "play k"),
    ],
)
def test_a_move_may_have_articles(language, text, step):
    assert detonator(text, language) == Move(step, None)


@pytest.mark.parametrize("text", ["spiele Sonnen-3", "spiele sonne 3"])
def test_a_cult_may_be_typed_as_its_cards_spell_it_or_as_the_plain_word(text):
    state = dealt(PLAIN_HANDS)
    trick(state, "moon-3")
    assert Parser(speaker(state, "de"), state.view(1)).parse(text) == Move("play sun-3", None)


def test_a_shortened_or_reordered_move_may_have_articles_too():
    assert detonator("spiel die 5", "de").step == "play 5"
    assert meaning("play the moon 3") == Move("play moon-3", None)
    assert meaning("jouer lune 3", "fr").step == meaning("play 3 moon").step == "play moon-3"


@pytest.mark.parametrize(
    ("command", "texts"),
    [
        (Quit(), ("exit", "verlassen", "sortir")),
        (Save(), ("save", "Speichern", "sauvegarder")),
        (Undo(), ("take back", "Zug zurücknehmen", "reprendre")),
        (Resign(), ("give up", "ich gebe auf", "j’abandonne")),
        (Mute(True), ("mute", "stumm", "silence")),
        (Mute(False), ("unmute", "laut", "reactiver")),
    ],
    ids=repr,
)
def test_commands_have_their_everyday_names(command, texts):
    for language, text in zip(("en", "de", "fr"), texts, strict=True):
        for typed in (text, texts[0]):
            meant = offering_all(typed, language)
            assert (type(meant), meant) == (type(command), command)


def test_a_slip_gets_a_suggestion_and_a_card_that_the_game_lacks_is_named():
    assert meaning("hepl") == Refusal('That is not a command. Do you mean "help"?')
    assert "hilfe" in meaning("hlife", "de").text
    assert meaning("play moon 9").text.startswith("There is no “moon 9” here.")


@pytest.mark.parametrize(
    ("language", "texts", "step"),
    [
        ("en", ("move left", "left"), "play left"),
        ("en", ("go forward", "forward"), "play forward"),
        ("en", ("turn clockwise", "clockwise"), "play clockwise"),
        ("de", ("gehe nach links", "links"), "play left"),
        ("fr", ("avancer", "en avant"), "play forward"),
    ],
)
def test_a_direction_in_kafkas_halle_means_its_permit(language, texts, step):
    seen = set()
    for state in moments("kafkas-halle", 3):
        view = state.view(state.actor)
        if not any(legal.startswith("trade") for legal in view.legal_steps()):
            parser = Parser(speaker(state, language), view)
            seen.add(held := step in view.legal_steps())
            for meant in map(parser.parse, texts[: 1 if view.game.options["despair"] else 2]):
                assert meant.step == step if held else meant == Refusal(refusal(parser.presenter, view, step))
    assert seen == {True, False}


def test_take_back_during_a_trade_never_undoes():
    trades = [state for state in moments("kafkas-halle") if state.legal_steps()[0].startswith("trade")]
    assert trades
    for state in trades:
        parser = Parser(speaker(state), state.view(state.actor), keywords=KEYWORDS)
        assert not isinstance(parser.parse("take back"), Undo)


def test_a_bare_number_picks_from_the_menu_and_never_names_a_card():
    assert meaning("2") == Move("play moon-hierarch", None)
    assert meaning("3").step == "play moon-high-priest"
    assert "not your card 3" in meaning("3").confirm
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
    assert meaning("aufg", "de") == Resign()
    assert meaning("q") == Quit()


def test_an_ambiguous_beginning_lists_what_it_could_be():
    assert meaning("pl") == Refusal("That could begin several commands: players, play.")


def test_the_beginning_of_a_playable_cards_name_does_not_quit():
    state = played(
        spieltisch.load("detonator", players=2), [*(f"deal {rank}" for rank in "qk89j" * 4), "flip 2"]
    )
    commands = Parser(presenter_for(state.game, Words("en"), NAMES), state.view(0))
    assert commands.parse("q") == Move("play q", "Do you mean: play queen?")
    assert commands.parse("qu") == Refusal("That could begin several commands: quit, queen.")
    assert commands.parse("qui") == Quit()


def test_a_refused_move_names_its_rule():
    assert meaning("play sun 3") == Refusal("This turn counts for the Moon, so it needs a Moon card.")
    assert meaning("ask ben") == Refusal("You can only ask someone who holds a card of your cult.")
    assert meaning("play sun 3", seat=1) == Refusal("It is not your turn.")


def test_a_card_is_explained_by_the_beginning_of_its_name():
    [line] = meaning("card sun obel").lines
    assert line.startswith("Obelisk: A sanctuary")


@given(st.text(max_size=30), st.sampled_from([0, 1, None]))
def test_no_typed_text_is_a_crash(text, seat):
    assert isinstance(meaning(text, seat=seat), Answer | Command | Narrowed | Refusal)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_every_legal_step_can_be_reached_by_menu_by_words_and_by_notation(game_id, language):
    for presenter, view in decisions(game_id, language):
        legal = view.legal_steps()
        assert len(choices(presenter, view, legal)) <= 24
        assert len(presenter.status(view)) <= 24
        for step in random.Random(1).sample(legal, min(len(legal), 4)):
            for text in (step.upper(), folded(" ".join(presenter.labels(view, step)))):
                assert Parser(presenter, view).parse(text) == Move(step, presenter.warning(view, step))
            meant = Narrowed(tuple(legal))
            while isinstance(meant, Narrowed):
                menu = choices(presenter, view, meant.steps)
                [number] = [number for number, choice in enumerate(menu, 1) if step in choice.steps]
                meant = Parser(presenter, view, 0, meant.steps).parse(str(number))
            assert meant.step == step


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_every_question_is_answered_at_any_time(game_id, language):
    for presenter, view in decisions(game_id, language):
        for question in Questions(presenter, 0, view.legal_steps()).all():
            lines = question.answer(view, "")
            assert lines
            assert Parser(presenter, view).parse(presenter.words.phrase(question.word)) == Answer(lines)


def offering_all(text, language="en", seat=0):
    state = dealt(PLAIN_HANDS)
    presenter = presenter_for(state.game, Words(language), NAMES)
    return Parser(presenter, state.view(seat), keywords=KEYWORDS).parse(text)


def test_help_lists_only_the_commands_that_the_front_end_offers():
    listed = {line.split(":")[0] for line in meaning("help").lines}
    assert {"rules", "resign", "quit", "memory"} <= listed
    further = {line.split(":")[0] for line in offering_all("help").lines} - listed
    assert further == {"hint", "undo", "detail", "say", "mute"}


def test_a_command_that_is_not_offered_is_refused_by_name_and_takes_no_beginning():
    assert meaning("hint") == Refusal('"hint" is not available here.')
    assert meaning("sage hallo", "de") == Refusal("„sage“ gibt es hier nicht.")
    assert meaning("hi") == Narrowed(("play moon-hierarch", "play moon-high-priest"))
    assert offering_all("hi") == Refusal("That could begin several commands: hint, Hierarch, High.")
    assert offering_all("hin") == ShowHint()


@pytest.mark.parametrize("word", ["say", "SAY:", " sa", "Sage", "sag"])
@pytest.mark.parametrize(
    "message", ["play moon 3", "1", ":-)", "Grüße,  <b>Zoë</b>! {x}", "so " * 500 + "long", "quit"]
)
def test_a_message_arrives_as_it_was_typed(word, message):
    assert offering_all(f"{word} {message}", "de", seat=1) == Chat(message)


def test_a_shortened_move_is_never_sent_to_the_chat():
    state = spieltisch.load("hera-and-zeus").new_state()
    state.play_chance(random.Random(1))
    commands = Parser(presenter_for(state.game, Words("fr"), NAMES), state.view(0), keywords=KEYWORDS)
    assert isinstance(commands.parse("di a1 b 1"), Refusal)
    assert commands.parse("dire a1 b 1") == Chat("a1 b 1")
    assert offering_all("say") == Refusal('Type your message after "say".')


def test_the_level_of_detail_is_named_in_the_players_language_or_in_english():
    assert (
        offering_all("detail b")
        == offering_all("Détail BREF", "fr")
        == offering_all("det k", "de")
        == SetDetail("brief")
    )
    assert (
        offering_all("detail teaching", "de")
        == offering_all("detail peda", "fr")
        == SetDetail(Detail.TEACHING)
    )
    assert offering_all("detail").lines[0] == "Detail: normal, every event with its cause."
    assert offering_all("detail loud").text.endswith("The levels: brief, normal, teaching.")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_every_command_works_in_any_case_without_accents_and_by_an_unambiguous_beginning(game_id, language):
    for presenter, view in islice(decisions(game_id, language), 0, None, 6):
        commands = Parser(presenter, view, keywords=KEYWORDS)
        words = [*(question.word for question in commands.questions.all()), *KEYWORDS]
        spoken = [folded(presenter.words.phrase(word)) for word in words]
        labels = [" ".join(presenter.labels(view, step)) for step in view.game.actions]
        taken = {token for text in labels for token in tokens(text)}
        assert len(set(spoken)) == len(spoken)
        for word, own in zip(words, spoken, strict=True):
            rest = " Hello" if word is SAY else ""
            meant = commands.parse(presenter.words.phrase(word) + rest)
            assert isinstance(meant, Answer) or meant == BARE_COMMANDS.get(word, Chat(rest.strip()))
            others = (taken | set(spoken)) - {own}
            beginnings = (own[:length] for length in range(1, len(own)))
            short = next((text for text in beginnings if not any(o.startswith(text) for o in others)), own)
            assert commands.parse(short.upper() + rest) == commands.parse(own + rest) == meant
