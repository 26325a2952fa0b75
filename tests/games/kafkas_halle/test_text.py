"""Sentences, answers, refusals and the picture."""

import io
import random
import re

import pytest
from rich.console import Console

import spieltisch
from spieltisch.games.kafkas_halle.text.picture import draw
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import LANGUAGES, Words
from tests.games.kafkas_halle.situations import dealt, do, on_turn, pawns, until
from tests.playing import play_on, refusal, viewers
from tests.twins import NAMES

every_seat_and_turn = pytest.mark.parametrize(
    ("players", "seat", "quarters"),
    [(players, seat, quarters) for players in (2, 4) for seat in range(players) for quarters in range(4)],
)
AROUND = ("forward", "right", "back", "left")


def presenter(state, language="en", names=NAMES):
    return presenter_for(state.game, Words(language), names[: state.game.players])


def told(state, *steps, seat=None):
    since = len(state.steps)
    history = do(state, *steps).view(seat).memory.history.since(since)
    return " ".join(presenter(state).sentences(history, seat))


def answer(state, word, typed="", seat=0, language="en"):
    question = next(
        question for question in presenter(state, language).questions() if question.word.text == word
    )
    return question.answer(state.view(seat), typed)


def notes(state):
    view = state.view(state.actor)
    return {step: presenter(state).note(view, step) for step in view.legal_steps()}


def picture(state, seat, language="en", names=NAMES):
    console = Console(file=io.StringIO(), width=80)
    console.print(draw(presenter(state, language, names), state.view(seat)))
    return console.file.getvalue()


@pytest.mark.parametrize(
    ("start", "reason"),
    [
        ("h2 h8", "the wall is in the way"),
        ("c1 h8", "there is a block on d1"),
        ("c3 h8", "there is a light barrier on d3"),
        ("g5 h8", "there is a dark barrier on h5"),
        ("b2 c2", "Ben stands on c2"),
    ],
)
def test_a_failed_move_says_why(start, reason):
    state = on_turn("right", "", pawns=start)
    assert notes(state)["play right"] == f"no move, {reason}"
    assert told(state, "play right") == f"Anna plays Right. Anna stays on {start[:2]}: {reason}."


def test_a_leap_and_a_lost_run_up_are_told():
    assert "With the run-up, Anna leaps from a1 to c1." in told(
        on_turn("run-up right"), "play run-up", "play right"
    )
    assert "The turn is over, so Anna loses the run-up. Turn 2: Anna." in told(dealt("run-up"), "play run-up")


def test_a_slide_names_all_that_moved_or_says_that_nothing_did():
    state = on_turn("dark dark", pawns="b3", dark="b5 h4")
    assert notes(state)["play dark"] == "Anna goes 2 back to b1, barrier b5-b6 goes 3 back to b2-b3"
    assert told(state, "play dark") == (
        "Anna plays Dark Barriers. A dark barrier slides from b5-b6 to b2-b3. "
        "Anna is shoved along from b3 to b1."
    )
    assert "Nothing moves: neither dark barrier has room to slide." in told(state, "play dark")


def test_a_chain_of_vetoes_is_told_with_its_result_and_allowing_is_not():
    state = on_turn("right veto-manipulate", "veto-move veto-manipulate")
    assert told(state.copy(), "play right", "veto", "veto", "veto") == (
        "Anna plays Right. Ben plays Move Veto against Right from Anna. "
        "Anna plays Manipulation Veto against Move Veto from Ben. "
        "Ben plays Manipulation Veto against Manipulation Veto from Anna. "
        "After 3 vetoes the first one stands, so Right has no effect."
    )
    assert told(state, "play right", "veto", "veto").endswith(
        "The first veto is itself vetoed, so Right takes effect. Anna moves from a1 to b1."
    )


def test_an_answer_previews_the_fate_of_the_card_at_the_bottom_of_the_chain():
    state = until(on_turn("right veto-manipulate", "veto-move", pawns="g8"), "play right")
    assert notes(state) == {
        "allow": "Anna goes 1 left to h8 (seen from your side), Anna wins",
        "veto": "Right has no effect",
    }
    assert notes(until(state, "veto")) == {
        "allow": "Right has no effect",
        "veto": "Anna goes 1 right to h8, Anna wins",
    }
    assert (
        presenter(state).pending(state.view(0))[-1]
        == "If Right takes effect: Anna goes 1 right to h8, Anna wins."
    )


def test_the_preview_of_another_players_turning_says_whose_exit_is_meant():
    state = until(on_turn("clockwise", "veto-turn"), "play clockwise")
    assert notes(state)["allow"].startswith("Ben's exit then lies")


def test_a_preview_tells_a_shoved_barrier_from_those_that_the_permit_names():
    note = notes(on_turn("light", light="b6 g7", dark="b3 h4"))["play light"]
    assert "dark barrier b3-b4 is shoved 2 back to b1-b2" in note


def test_each_witness_of_a_swap_is_told_their_own_part():
    def told_to(seat):
        state = dealt("swap left", "right right pull pull", "")
        return told(state, "play swap 1", "card back", "trade left pull", seat=seat)

    assert "Anna draws Back. Anna looks at Ben's hand: Right, Right, Pull and Pull. Anna gives" in told_to(0)
    assert "Anna looks at Ben's hand. Anna gives Ben Left and takes Pull." in told_to(1)
    assert told_to(2).startswith(
        "Anna plays Swap on Ben. Anna looks at Ben's hand. Anna trades a permit with Ben."
    )


def test_a_reshuffle_is_told_and_a_new_hand_is_one_sentence():
    state = dealt("left left left left", deck="left left left left right")
    assert told(state, "redraw", seat=0) == (
        "Anna hands in Left, Left, Left and Left to redraw. "
        "The deck is empty, so the 4 discards are shuffled into a new one. "
        "Anna gets Left, Left, Left and Right. Turn 2: Anna."
    )


def test_despair_is_confirmed_and_a_bare_allow_is_a_formality():
    state = dealt("right", "veto-move", "", despair=True)
    words = presenter(state)
    assert "only 3 permits" in words.warning(state.view(0), "despair right")
    assert words.warning(state.view(0), "play right") is None
    assert words.task(until(state, "play right").view(1)).endswith("or veto it.")
    assert words.task(until(state, "allow").view(2)).startswith("You hold no veto")


def about_to_move(players, seat, quarters):
    """The seat is on f2 with two actions and all four moves, and the other pawns are out of its way."""
    hands, places = [""] * players, ["g7", "g6", "f7", "g5"][:players]
    hands[seat], places[seat] = " ".join(AROUND), "f2"
    arguments = {"pawns": " ".join(places), "quarters": quarters}
    state = dealt(*hands, **arguments) if seat else on_turn(*hands, **arguments)
    while state.actor != seat:
        do(state, "redraw")
    return state


def where_moves_lead(state, seat):
    return {way: pawns(do(state.copy(), f"play {way}")).split()[seat] for way in AROUND}


@every_seat_and_turn
def test_neighbours_scans_and_effects_agree_with_the_moves(players, seat, quarters):
    state = about_to_move(players, seat, quarters)
    leads = where_moves_lead(state, seat)
    assert sorted(leads.values()) == ["e2", "f1", "f3", "g2"]
    assert answer(state, "neighbours", seat=seat) == [f"{way.title()}: {leads[way]} free." for way in AROUND]
    lines = {"g2": "g2 free, h2 free", "f1": "f1 free", "e2": "e2 free, d2 free, c2 free, b2 free, a2 block"}
    for way, end in leads.items():
        (line,) = answer(state, "scan", way[:2], seat)
        assert line.startswith(f"{way.title()}: {lines.get(end, 'f3 free, f4 free')}, ")
        assert line.endswith(", wall.")
        assert any(
            effect.startswith(f"{way.title()}: to {end}") for effect in answer(state, "effects", seat=seat)
        )


def walked(state, seat, start, legs):
    """The square reached by the legs, such as "2 forward", with directions learnt from real moves."""
    leads = where_moves_lead(state, seat)
    file, rank = map(ord, start)
    for distance, way in re.findall(r"\b(\d) (forward|right|back|left)", legs):
        file += int(distance) * (ord(leads[way][0]) - ord(start[0]))
        rank += int(distance) * (ord(leads[way][1]) - ord(start[1]))
    return chr(file) + chr(rank)


@every_seat_and_turn
def test_the_piece_list_and_the_way_lead_to_the_squares_that_they_name(players, seat, quarters):
    state = about_to_move(players, seat, quarters)
    goal = {2: ["h8", "a1"], 4: ["h8", "h1", "a1", "a8"]}[players][seat]
    own, _, *others, _ = answer(state, "pieces", seat=seat)
    assert walked(state, seat, "f2", own) == goal
    assert len(others) == players - 1 + 4
    for line in others:
        assert walked(state, seat, "f2", line) in re.findall(r"[a-h][1-8]", line)
    legs = answer(state, "way", seat=seat)[1].split(", ")
    for count in range(1, len(legs) + 1):
        assert f"to {walked(state, seat, 'f2', ' '.join(legs[:count]))}" in legs[count - 1]
    assert legs[-1].endswith(f"{goal}.")


@every_seat_and_turn
def test_the_picture_has_forward_up_and_names_the_squares(players, seat, quarters):
    state = about_to_move(players, seat, quarters)

    def spot(state):
        lines = [line[:30] for line in picture(state, seat).splitlines()[:11]]
        mark = f"({NAMES[seat][0]})"
        row = next(row for row, line in enumerate(lines) if mark in line)
        column = lines[row].index(mark) + 1
        assert sorted(lines[1][column] + lines[row][1]) == sorted(pawns(state).split()[seat])
        return row, column

    row, column = spot(state)
    spots = [spot(do(state.copy(), f"play {way}")) for way in AROUND]
    assert spots == [(row - 1, column), (row, column + 3), (row + 1, column), (row, column - 3)]


def test_a_turn_is_previewed_by_where_the_exit_will_lie():
    assert notes(dealt("clockwise", pawns="b3"))["play clockwise"] == "the exit then lies 6 back and 5 right"


def test_the_way_goes_round_pieces_and_says_when_it_cannot():
    assert answer(dealt("", "", pawns="g2 g5"), "way")[0] == "Anna is 9 steps from the exit."
    assert "No way is clear: Ben stands on g8." in answer(dealt("", "", pawns="g2 g8"), "way")[0]


@pytest.mark.parametrize(
    ("language", "typed", "beginning"),
    [
        ("de", "nach Rechts", "Rechts: b1"),
        ("de", "vorw", "Vorne: a2"),
        ("de", "zuruck", "Hinten: Wand"),
        ("fr", "a droite", "À droite\xa0: b1"),
        ("fr", "ARRIERE", "En arrière\xa0: mur"),
        ("fr", "right", "À droite\xa0: b1"),
        ("fr", "a", "Indiquez"),
        ("en", "up", "Name one of the directions"),
    ],
)
def test_a_scan_takes_its_direction_in_the_players_language(language, typed, beginning):
    (line,) = answer(dealt(""), "scan", typed, language=language)
    assert line.startswith(beginning)


@pytest.mark.parametrize(
    ("before", "step", "reason"),
    [
        ([], "play left", "You do not hold the permit Left."),
        ([], "play pull 1", "Pull takes two actions"),
        ([], "play swap", "Say on which player"),
        ([], "play swap 0", "only be played on another player"),
        ([], "play swap 3", "Nobody has that seat"),
        ([], "play veto-move", "only in answer"),
        ([], "end", "All actions must be spent"),
        ([], "despair swap", "without the option despair"),
        ([], "veto", "No permit is waiting"),
        ([], "trade swap left", "first play the permit Swap"),
        (["play right"], "veto", "Only the permit Move Veto stops Right"),
        (["play right"], "redraw", "First allow or veto the permit Right"),
        (["play swap 1", "allow"], "redraw", "must now trade"),
        (["play swap 1", "allow"], "trade pull extra", "other hand does not hold the permit Extra Action"),
    ],
)
def test_a_refusal_names_the_rule(before, step, reason):
    assert reason in refusal(until(dealt("right pull swap veto-move", ""), *before), step)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("players", [1, 4])
def test_everything_fits_a_plain_console(language, players):
    state = spieltisch.load("kafkas-halle", players=players, despair=True, max_turns=12).new_state()
    rng, names = (
        random.Random(players),
        ("[bold]Anna", "Alexandra-Maximiliane von Beispielhausen", "Élise", "4"),
    )
    while state.actor is not None:
        play_on(state, rng, 9).play_chance(rng)
        seat = rng.choice(viewers(state.game))
        drawn = picture(state, seat, language, names)
        assert "[bold]Anna" in drawn
        assert all(len(line) <= 80 for line in drawn.splitlines())
        re.sub("[╭╮╰╯│─]", "", drawn).encode("cp1252")
        assert len(presenter(state, language).status(state.view(seat))) <= 24
