import io
import random

import pytest
from rich.console import Console

import spieltisch
from spieltisch.games.detonator.rules.cards import unpack
from spieltisch.games.detonator.text.picture import draw
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import LANGUAGES, Words
from tests.games.detonator.oracle import minus
from tests.games.detonator.situations import dealt, play, set_up
from tests.playing import play_on, refusal, viewers
from tests.twins import NAMES

HANDS = "2 3 3 5 7 8 8 8 j k", "4 4 6 9 9 10 10 j q a"
ARMING = "play 3, play 4, play 5, play 9"


def presenter(state, language="en", names=NAMES):
    return presenter_for(state.game, Words(language), names[: state.game.players])


def told(state, steps, seat=0, language="en"):
    before = len(state.steps)
    history = play(state, steps).view(seat).history.since(before)
    return presenter(state, language).sentences(history, seat)


def pictured(state, view, language="en", names=NAMES):
    console = Console(file=io.StringIO(), width=80)
    console.print(draw(presenter(state, language, names), view))
    return console.file.getvalue()


def test_an_equal_card_is_told_with_its_victim():
    assert told(dealt(*HANDS, flip="8"), "play j, play j, play 8") == [
        "Anna plays a jack on an 8.",
        "Ben plays a jack on a jack: equal cards dump the pile!",
        "Anna must take 3 cards into the reserve.",
        "Anna leads an 8 to start a new pile.",
    ]


def test_a_detonation_that_leaves_the_7():
    assert told(dealt(*HANDS, flip="2", then=ARMING, dump="under"), "detonate 1") == [
        "Anna detonates the armed pile with a 7!",
        "Ben must take 5 cards into the reserve. The card just played stays as the new pile.",
    ]


def test_a_yield_names_the_drawn_card_only_in_an_open_view():
    state = dealt(*HANDS, flip="a")
    assert told(state, "yield, draw q") == [
        "Anna cannot equal or beat an ace, and yields.",
        "Anna draws a card into the reserve, unseen.",
        "Anna lays a 2 on the pile, the lowest card in hand.",
    ]
    everything = presenter(state).sentences(state.open_view().history, None)
    assert "Anna draws a queen into the reserve, face down." in everything


@pytest.mark.parametrize(
    ("language", "sentence", "status"),
    [
        ("en", "Anna plays a king on a jack.", "top king, pile 2"),
        ("de", "Anna legt einen König auf einen Buben.", "oben König, Stapel 2"),
        ("fr", "Anna joue un roi sur un valet.", "dessus roi, pile 2"),
    ],
)
def test_court_cards_have_their_names(language, sentence, status):
    state = dealt(*HANDS, flip="j")
    assert told(state, "play k", language=language) == [sentence]
    assert presenter(state, language).status(state.view(0)) == status


def test_the_choices_say_what_they_do():
    state = dealt(*HANDS, flip="2", then="play 3, play 4, play 5, play j")
    words, view = presenter(state), state.view(0)
    assert words.task(view) == "Your turn: equal or beat a jack, or detonate with your 7."
    assert [(*words.labels(view, step), words.note(view, step)) for step in view.legal_steps()] == [
        ("play jack", "dumps 6 cards on Ben, who has 8"),
        ("play king", ""),
        ("detonate on Ben", "dumps 6 cards on Ben, who has 8"),
    ]


def test_hand_and_table_are_enough_to_play():
    state = dealt(*HANDS, flip="2", then=ARMING)
    assert presenter(state).hand(state.view(0)) + presenter(state).table(state.view(0)) == [
        "Your hand: 2, 3, 7, 8 three times, jack and king.",
        "Top card: 9. The pile has 5 cards and is armed.",
        "The stock has 31 cards.",
        "Anna: 8 in hand, 0 in reserve.",
        "Ben: 8 in hand, 0 in reserve.",
    ]


def test_what_is_known_of_the_others_can_be_asked_for():
    state = dealt(*HANDS, flip="j", then="play j, play a, yield, draw 2")
    state = play(state, "play 4")
    answers = {
        str(question.word): question.answer(state.view(None), "") for question in presenter(state).questions()
    }
    assert answers["pile"] == ["Top card: 4. The pile has 3 cards.", "From low to high: 2, 4 and ace."]
    assert answers["known"] == [
        "Anna, hand: 8 unknown cards, at least 2, at most king.",
        "Anna, reserve: 1 unknown card.",
        "Ben, hand: 8 unknown cards.",
        "Ben, reserve: jack twice.",
    ]


@pytest.mark.parametrize(
    ("hand", "pile", "step", "rule"),
    [
        ("3 k", "9", "play 3", "at least as high as the top card"),
        ("3 k", "9", "play q", "not in your hand"),
        ("3 k", "9", "play joker", "without jokers"),
        ("3 9", "9", "yield", "no card as high as the top card"),
        ("3 k", "", "yield", "must lead"),
        ("3 k", "9", "draw 2", "only after a player yields"),
        ("7 k", "2 3 4 9", "detonate 1", "5 or more cards"),
        ("3 k", "2 3 4 5 6", "detonate 1", "need a 7"),
        ("7 k", "2 3 4 5 6", "play 7", "always detonates"),
        ("7 k", "2 3 4 5 6", "detonate 0", "on yourself"),
        ("7 k", "2 3 4 5 6", "detonate 2", "Nobody sits"),
        ("7 8", "2 3 4 5 9", "yield", "must detonate"),
    ],
)
def test_a_refusal_names_the_rule(hand, pile, step, rule):
    assert rule in refusal(set_up(hand, "2", pile=pile), step)


@pytest.mark.parametrize(
    ("step", "fewest_wins", "ending"),
    [
        ("play k", True, "Anna has the fewest cards: 9"),
        ("play k", False, "everyone still has cards"),
        ("play k, play a", True, "nobody is alone with the fewest cards"),
    ],
)
def test_the_turn_limit_is_explained(step, fewest_wins, ending):
    state = dealt(*HANDS, flip="2", then=step, max_turns=step.count("play"), fewest_wins=fewest_wins)
    assert ending in presenter(state).ending(state.view(0))


@pytest.mark.parametrize("seed", range(6))
def test_what_is_shown_as_known_is_true(seed):
    state, rng = spieltisch.load("detonator", players=2 + seed % 3).new_state(), random.Random(seed)
    while play_on(state, rng, 1).actor is not None and state.step_count < 250:
        for seat, holding in enumerate(state.view(None).knowledge.holdings):
            others = minus(unpack(state._position.hand(seat)), *unpack(holding.known_hand()))
            assert minus(unpack(state._position.reserve(seat)), *unpack(holding.known_reserve())) is not None
            assert all(holding.hand_span()[0] <= rank <= holding.hand_span()[1] for rank in others)
            assert state.view(seat).knowledge.holdings[seat].known_hand() == state._position.hand(seat)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_picture_and_the_status_fit_to_the_end_of_a_game(language):
    state, rng = spieltisch.load("detonator", players=4, jokers=2).new_state(), random.Random(1)
    names = ("[bold]Anna", "Maximiliane von Hohenstein", "Cleo", "Dora")
    while state.actor is not None:
        play_on(state, rng, 25).play_chance(rng)
        for view in [*map(state.view, viewers(state.game)[-2:]), state.open_view()]:
            picture = pictured(state, view, language, names)
            assert "[bold]Anna" in picture and "…" not in picture
            "".join(letter for letter in picture if not "─" <= letter <= "╿").encode("cp1252")
            assert len(presenter(state, language).status(view)) <= 24


def test_the_turn_limit_is_named_when_it_is_near_or_can_decide():
    def progress(**options):
        state = spieltisch.load("detonator", **options).new_state()
        state.play_chance(random.Random(1))
        return presenter(state).progress(state.view(0))

    assert progress() == "Turn 1."
    assert progress(max_turns=50) == "Turn 1 of at most 50."
    assert progress(fewest_wins=True) == "Turn 1 of at most 2000."


def test_the_bar_in_the_hand_is_explained_and_never_dangles():
    state = dealt(*HANDS, flip="8")
    assert pictured(state, state.view(0)).count("|") == 2
    state = dealt(*HANDS, flip="a")
    picture = pictured(state, state.view(0))
    assert "|" not in picture and "No card is as high as the top card." in picture
