"""What a player without sight needs of the words, in every game and language."""

from itertools import pairwise

import pytest

import spieltisch
from spieltisch.text.commands import Answer, Move, Narrowed
from spieltisch.text.menu import choices
from spieltisch.text.parser import Parser
from spieltisch.text.questions import Questions
from spieltisch.text.seats import short_names
from tests.games.hera_and_zeus.situations import opened
from tests.games.kafkas_halle.situations import dealt, until
from tests.playing import viewers
from tests.printing.louis import louis, needs_liblouis
from tests.text.moments import every_game, every_language, games, moments, speaker

ASKED_EVERYWHERE = ("turn", "hand", "table", "players", "score", "last", "moves", "card", "memory", "help")
LONG_NAMES = ("Maximiliane-Q. 1234 VON", "Maximiliane-Q. 1234 ZU", "Dr. WOLF 2000", "Zoë Übermut")
HAND = "s5 s6 s4 s3 s3 s2 pegasus medusa dionysus"


@every_game
@every_language
def test_everyone_gets_the_same_questions_answered_at_the_start_and_at_the_end(game_id, language):
    first, *_, last = games(game_id)[1]
    for state in (first, last):
        words = speaker(state, language)
        for view in (*map(state.view, viewers(state.game)[-2:]), state.open_view()):
            for english in ASKED_EVERYWHERE:
                answer = Parser(words, view).parse(words.say(english).upper())
                assert isinstance(answer, Answer)
                assert all(answer.lines)
                assert answer.lines


@every_game
@every_language
def test_every_card_is_explained_by_its_name_at_any_time(game_id, language):
    state = moments(game_id)[8]
    words = speaker(state, language)
    commands = Parser(words, state.view(state.actor))
    for name, text in words.cards():
        assert (
            words.say("{name}: {text}", name=name, text=text)
            in commands.parse(f"{words.say('card')} {name}").lines
        )


@pytest.mark.parametrize(("language", "typed"), [("en", "lane b"), ("de", "Reihe B"), ("fr", "colonne b")])
def test_a_lane_can_be_asked_for_on_ones_own_turn_and_chosen_where_a_menu_asks_for_one(language, typed):
    state = opened(HAND, HAND)
    words, view = speaker(state, language), state.view(0)
    assert Parser(words, view).parse(typed) == Answer([words.lane(view, 1)])
    placings = [step for step in view.legal_steps() if step.startswith("place s3")]
    assert Parser(words, view, 0, placings).parse(typed) == Narrowed(("place s3 b1", "place s3 b2"))


@every_game
@every_language
def test_a_shortened_move_is_always_confirmed(game_id, language):
    shortened = 0
    for state in moments(game_id, every=70):
        words, view = speaker(state, language), state.view(state.actor)
        for step in view.legal_steps()[:2]:
            first, *rest = words.step_text(view, step).split()
            typed = " ".join([first[:-1], *rest])
            if typed in words.synonyms(view, step):
                # The French "jouer" less one letter is a whole word, the imperative.
                typed = " ".join([first[:-2], *rest])
            meant = Parser(words, view).parse(typed)
            if isinstance(meant, Move):
                assert words.step_text(view, meant.step) in meant.confirm
                shortened += 1
    assert shortened


@every_game
def test_cards_that_stay_in_a_hand_keep_their_order(game_id):
    def order(state):
        cards = speaker(state).hand(state.view(0))[0].split(": ", 1)[1].rstrip(".").replace(" and ", ", ")
        return list(dict.fromkeys(cards.split(", ")))

    hands = [order(state) for state in games(game_id)[0]]
    assert len(set(map(tuple, hands))) > 4
    for before, after in pairwise(hands):
        assert [card for card in before if card in after] == [card for card in after if card in before]


def menus(words, view, steps):
    menu = choices(words, view, steps)
    yield menu
    for choice in menu[-2:]:
        if len(choice.steps) > 1:
            yield from menus(words, view, choice.steps)


def braille_lines(state, language):
    words, view = speaker(state, language, LONG_NAMES), state.view(state.actor)
    yield words.prompt(view) + "> "
    for menu in menus(words, view, view.legal_steps()):
        assert len({choice.short for choice in menu}) == len(menu)
        yield from (f"{number}. {choice.short}" for number, choice in enumerate(menu, 1))


def overlong(lines, language):
    lines = sorted(set(lines))
    return [line for line, cells in zip(lines, louis(lines, language), strict=True) if len(cells) > 40]


@needs_liblouis
@every_game
@every_language
def test_the_prompt_and_each_choice_fit_40_cells(game_id, language):
    lines = [line for state in moments(game_id, every=2) for line in braille_lines(state, language)]
    words, view = speaker(moments(game_id)[0], language, LONG_NAMES), moments(game_id)[0].view(0)
    # These come in stages.
    steps = (step for step in view.game.actions if not step.startswith(("trade", "dionysus", "despair")))
    lines += ["10. " + " ".join(words.short_labels(view, step)) for step in steps]
    assert overlong(lines, language) == []


@needs_liblouis
@every_language
def test_the_longest_permits_fit_in_an_answer_and_in_a_forced_trade(language):
    answering = until(dealt("anticlockwise left left left", "veto-turn back back back"), "play anticlockwise")
    hands = "swap anticlockwise anticlockwise anticlockwise", "back back back back"
    trading = until(dealt(*hands), "play swap 1", "card anticlockwise", "allow")
    assert trading.legal_steps() == ["trade anticlockwise back"]
    assert overlong([*braille_lines(answering, language), *braille_lines(trading, language)], language) == []


def test_the_prompt_carries_the_essentials_with_the_key_fact_first():
    state = spieltisch.load("detonator", players=2).new_state()
    for step in [*(f"deal {rank}" for rank in "qk8aj" * 4), "flip 9"]:
        state.play(step)
    assert speaker(state).prompt(state.view(0)) == "top 9, pile 1, your turn"
    assert Questions(speaker(state), 0, []).turn(state.view(0), "") == ["Your turn: equal or beat a 9."]


def test_a_short_choice_leaves_out_what_the_menu_has_in_common():
    state = opened(HAND, HAND)
    placings = [step for step in state.legal_steps() if step.startswith("place s3")]
    assert [choice.short for choice in choices(speaker(state), state.view(0), placings)] == [
        "lane a ...",
        "lane b ...",
        "lane c ...",
    ]
    assert short_names(LONG_NAMES) == ["maximi a", "maximi b", "dr. wolf", "zoë über"]
