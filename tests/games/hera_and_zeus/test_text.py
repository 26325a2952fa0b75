import io

import pytest
from rich.console import Console

from spieltisch.games.hera_and_zeus.text.picture import draw
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import LANGUAGES, Words
from tests.games.hera_and_zeus.situations import GAME, after, draws, eventful_game, opened, situation
from tests.playing import refusal

HERA, ZEUS = 0, 1
SEER = "s5 s6 s2 pythia pythia pegasus god hades dionysus"
PLAIN = "s3 medusa pandora s7 s2 s2 s4 sirens hades"


def presenter(language="en", game=GAME, names=("Anna", "Ben")):
    return presenter_for(game, Words(language), names)


def told(state, steps, language="en"):
    """All sentences of the steps, secrets too."""
    after(state, steps)
    return " ".join(presenter(language).sentences(state._events(), None))


def answer(view, word, rest=""):
    [question] = [question for question in presenter().questions() if question.word.text == word]
    return question.answer(view, rest)


def picture(view, language="en", names=("Anna", "Ben")):
    console = Console(file=io.StringIO(), width=80, legacy_windows=False)
    console.print(draw(presenter(language, view.game, names), view))
    return console.file.getvalue().replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize(
    ("attacker", "defender", "sentence"),
    [
        ("s5", "s3", "Hydra, 5, beats Centaur, 3."),
        ("s3", "stolen-s4", "Fury, 3, loses to Harpy, 4."),
        ("s6", "s6", "Artemis, 6, ties with Apollo, 6, so both are discarded."),
        ("s7", "medusa", "Nemesis, 7, loses to Medusa, whom only a 2 can beat."),
        ("s2", "medusa", "Amazon, 2, beats Medusa, as only a 2 can."),
        ("pythia", "s7", "Pythia beats Poseidon, 7, because she is the challenger."),
        ("s2", "hostage", "Amazon, 2, finds Argus, the hostage."),
        (
            "s2",
            "pandora",
            "Amazon, 2, meets Pandora, so the lane is lost on both sides. "
            "Ben loses lane a: Pandora. Anna loses lane a: Amazon 2.",
        ),
    ],
)
def test_a_challenge_is_told_with_its_cause(attacker, defender, sentence):
    assert (
        told(situation({"a": attacker}, {"a": defender}), "challenge a")
        == f"Anna challenges in lane a. {sentence}"
    )


@pytest.mark.parametrize(
    ("language", "sentence"), [("de", "Hydra 5 besiegt Zentaur 3."), ("fr", "Hydre (5) bat Centaure (3).")]
)
def test_cards_have_their_own_names_in_each_language(language, sentence):
    assert told(situation({"a": "s5"}, {"a": "s3"}), "challenge a", language).endswith(sentence)


def test_a_pick_is_told_step_by_step():
    assert told(
        situation({"a": "s2", "hand": "pegasus"}, {"hand": "s6"}), "pegasus hand, pick s6, put b"
    ) == (
        "Anna sends a Pegasus to Ben's hand. Pegasus picks Apollo 6. "
        "Anna puts Apollo 6 face up at the front of Ben's lane b."
    )


def test_only_pythias_player_hears_the_hand_but_all_hear_of_the_seven():
    state = opened(SEER, PLAIN, "pythia hand")
    seven = "Pythia has seen a 7, so Ben discards Poseidon."
    assert presenter().sentences(state.view(HERA).memory.history, HERA)[-2:] == [
        "Anna plays Pythia and sees Ben's hand: Poseidon 7, Cyclops 4, Hero 2 (2 times), Sirens and Hades.",
        seven,
    ]
    assert presenter().sentences(state.view(None).memory.history, None)[-2:] == [
        "Anna plays Pythia and sees Ben's hand.",
        seven,
    ]


def test_the_table_is_read_lane_by_lane_front_first():
    view = opened(SEER, PLAIN, "place pegasus a1, pythia b, god c").view(HERA)
    assert presenter().table(view) == [
        "Lane a. Anna: Pegasus face down, Hydra 5 face down. Ben: a hidden card.",
        "Lane b. Anna: Artemis 6 face down. Ben: Medusa.",
        "Lane c, closed. Anna: the figure of Hera, Amazon 2 face down. Ben: a hidden card.",
        "Anna (Hera): 3 in hand, 34 in the deck, 2 discards with Hera on top.",
        "Ben (Zeus): 6 in hand, 34 in the deck, no discards.",
    ]
    assert answer(view, "lane", "b") == presenter().table(view)[1:2]


def test_what_pythia_showed_stays_in_reach():
    state = opened(SEER, PLAIN, "pythia hand, " + draws("s2 s2") + ", place s4 a1, place s2 a1")
    assert answer(state.view(HERA), "known") == [
        "Known to be in Ben's hand: Sirens and Hades.",
        "In Ben's hand or face down (a1, a2): Cyclops 4 and Hero 2 (2 times).",
    ]
    assert "Sirens and Hades" in picture(state.view(HERA))
    assert answer(state.view(None), "known") == ["No hidden card has been seen."]


def test_only_ones_own_discards_can_be_searched():
    assert answer(opened(SEER, PLAIN, "pythia hand, god a").view(HERA), "discards") == [
        "Anna's top discard: Hera.",
        "The whole pile: Pythia and Hera.",
        "Ben's top discard: Poseidon 7.",
    ]


def test_a_spectator_sees_no_hand_and_an_open_view_both():
    state = opened(SEER, PLAIN, "pythia hand")
    assert presenter().hand(state.view(None)) == ["Both hands are hidden."]
    assert [line.split(":")[0] for line in presenter().hand(state.open_view())] == [
        "Anna's hand",
        "Ben's hand",
    ]
    assert "(Pandora)" in picture(state.open_view())
    assert "Pandora" not in picture(state.view(HERA))


def test_a_placing_is_chosen_by_card_lane_and_slot():
    view = opened(SEER, PLAIN).view(HERA)
    assert presenter().labels(view, "place pegasus b2") == ("place Pegasus", "lane b", "slot 2")
    assert presenter().note(view, "place pegasus b2") == "behind Artemis 6"
    assert presenter().note(view, "dionysus a1 c1") == "Hydra 5 in front of Amazon 2"


def test_a_challenge_is_foretold_only_against_a_card_that_is_face_up():
    view = opened(SEER, PLAIN, "pythia b, " + draws("s2 s2 s3 s3 s3")).view(HERA)
    assert presenter().note(view, "challenge a") == "Hydra 5 against a face-down card"
    assert presenter().note(view, "challenge b") == "Artemis 6 against Medusa: loses"


def test_a_step_that_exposes_or_loses_the_hostage_is_confirmed_first():
    state = opened(SEER, PLAIN, "pythia b, pythia c, " + draws("hostage s3 s3 s3"))

    def warned(*steps):
        view = state.view(HERA)
        return [step for step in steps if presenter().warning(view, step)]

    assert warned("place hostage a1", "place hostage a2", "challenge c") == ["place hostage a1"]
    after(state, "place hostage b2")
    assert warned("challenge a", "challenge b", "dionysus b1 a1", "dionysus a1 b1") == [
        "challenge b",
        "dionysus b1 a1",
    ]
    after(state, "dionysus b2 c2")
    assert warned("challenge c", "pegasus c", "pegasus a") == ["challenge c", "pegasus c"]


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("draw", "Your deck is empty."),
        ("place god c2", "without a strength"),
        ("place s7 c1", "not in your hand"),
        ("place s5 a1", "in front of a god's figure"),
        ("place s5 b1", "lane is full"),
        ("place s5 c3", "without gaps"),
        ("challenge a", "figure closes that lane"),
        ("challenge b", "cannot challenge"),
        ("challenge c", "opponent has no card"),
        ("pegasus a", "Your own figure"),
        ("pegasus hand", "hand is empty"),
        ("pythia a", "not in your hand"),
        ("god c", "already standing"),
        ("sirens", "strength 1 to 7"),
        ("hades s5", "not in your discard pile"),
        ("dionysus a1 c1", "cannot move a god's figure"),
        ("dionysus c2 c1", "no card at c2"),
        ("dionysus c1 c2", "without gaps"),
        ("recall", "only your opponent's Pegasus"),
    ],
)
def test_a_refusal_names_the_rule(step, reason):
    hera = {"a": "figure s2", "b": "medusa s3 s3 s3", "c": "s4", "deck": ""}
    hera["hand"] = "s5 pegasus sirens hades dionysus"
    assert reason in refusal(situation(hera, {"a": "s2", "b": "s2"}), step)


def test_the_first_turn_has_refusals_of_its_own():
    assert "first turn" in refusal(opened(SEER, PLAIN), "challenge a")
    assert "first turn" in refusal(opened(SEER, PLAIN), "pegasus hand")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_picture_cuts_no_name_and_suits_a_windows_console(language):
    for state in [state for state in eventful_game(1) if state.actor != -1][::12]:
        for view in (state.view(ZEUS), state.open_view()):
            drawn = picture(view, language, names=("[bold]Anna", "Ben"))
            assert "…" not in drawn and "[bold]Anna" in drawn
            "".join(letter for letter in drawn if not "\u2500" <= letter <= "\u257f").encode("cp1252")


def test_a_face_down_hostage_has_one_pair_of_brackets():
    view = opened(SEER, PLAIN, f"{draws('hostage')}, place hostage a2").view(HERA)
    assert "(Io, hostage)" in picture(view)
    assert "(Io, Geisel)" in picture(view, "de")
    assert "(Io, otage)" in picture(view, "fr")
