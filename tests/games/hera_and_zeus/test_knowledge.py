import random

import pytest

from spieltisch.core.dice import Dice
from spieltisch.games.hera_and_zeus.knowledge.seen_cards import seen_cards
from spieltisch.games.hera_and_zeus.rules.cards import NAMES
from tests.games.hera_and_zeus.oracle import Oracle, layout_of
from tests.games.hera_and_zeus.referee import field, names
from tests.games.hera_and_zeus.situations import after, draws, eventful_game, opened

HERA, ZEUS = 0, 1
SEER = "s6 s6 s5 pythia pythia pegasus pegasus pegasus sirens"
PLAIN = "s3 s3 s3 s2 s2 s4 s5 medusa dionysus"


def samples(state, viewer=HERA, seat=ZEUS, number=300):
    knowledge, dice = state.view(viewer).memory.knowledge, Dice(1)
    return [knowledge.sample(dice).side(seat) for _ in range(number)]


def at(state, place, **how):
    index = 4 * "abc".index(place[0]) + int(place[1]) - 1
    return {field(side)[index] for side in samples(state, **how)}


def in_hand(state, name, **how):
    """The numbers of such cards that the hand may hold."""
    return {names(side.hand).count(name) for side in samples(state, **how)}


def test_the_hostage_is_in_the_deck_until_the_first_draw_and_then_seldom_out():
    state = opened(SEER, PLAIN, draws("s2 s2 s2"))
    assert all("hostage" in names(side.deck) for side in samples(state))
    after(state, "place s2 a2, " + draws("s2") + ", place s2 b2")
    assert "hostage" not in at(state, "a2", number=2000)
    assert "hostage" in at(state, "b2", number=2000)
    out = sum("hostage" not in names(side.deck) for side in samples(state, number=3400))
    assert 70 < out < 130


def test_a_card_on_the_field_has_a_strength():
    assert at(opened(SEER, PLAIN), "a1", number=1000) == set(NAMES[: NAMES.index("hostage")])


def test_what_pythia_showed_can_only_be_in_the_hand_or_in_slots_filled_later():
    state = opened(SEER, PLAIN, "pythia hand, " + draws("s2 s2") + ", place s4 a2")
    assert at(state, "a2") == {"s2", "s4", "s5", "medusa"}
    assert in_hand(state, "dionysus") == {1}
    after(state, draws("s6") + ", place s2 b2")
    assert at(state, "a2") == {"s2", "s4", "s5", "medusa"}
    assert "s3" in at(state, "b2")


def test_a_second_look_tells_what_was_placed_in_between():
    state = opened(SEER, PLAIN, "pythia hand, " + draws("s2 s2") + ", place s4 a2, place s5 b2, place s2 c2")
    after(state, "pythia hand")
    lanes = {tuple(field(side)[place] for place in (1, 5, 9)) for side in samples(state)}
    assert {tuple(sorted(cards)) for cards in lanes} == {("s2", "s4", "s5")}
    assert len(lanes) == 6


def test_a_card_that_shows_itself_may_be_the_twin_of_the_one_that_was_seen():
    start = "pythia hand, " + draws("s2 s2") + ", place s4 a2, "
    without_draw = opened(SEER, PLAIN, start + "place s5 b1, place s2 c2, pegasus b")
    with_draw = opened(SEER, PLAIN, start + draws("s2") + ", place s5 b1, pegasus b")
    assert "s5" not in at(without_draw, "a2")
    assert "s5" in at(with_draw, "a2")


def test_a_spectator_knows_that_pythia_left_no_seven():
    state = opened(SEER, PLAIN, "pythia hand, " + draws("s2 s2"))
    assert in_hand(state, "s7", viewer=None) == {0}
    assert "s7" in at(state, "a1", viewer=None)
    assert in_hand(after(state, draws("s2")), "s7", viewer=None) == {0, 1}


def test_one_draw_is_not_both_the_hostage_and_the_seven():
    state = opened(SEER, PLAIN, "pythia hand, " + draws("s2 s2 s7") + ", place s7 a1, place s2 b2")
    assert in_hand(state, "hostage", viewer=None) == {0, 1}
    assert in_hand(after(state, "pegasus a"), "hostage", viewer=None, number=1000) == {0}


def after_hades():
    """Zeus has lost a Pegasus and a Centaur, and Hades has taken back the Pegasus."""
    state = opened(SEER, "pegasus s3 s3 hades persephone s4 s4 s4 s4", draws("s2 s2 s2"))
    after(state, "place s4 c2, place s4 c2, place s4 c2, challenge a, challenge b, place s2 a2")
    return after(state, "hades pegasus, place s2 a2, place s2 b2, place pegasus b2")


def piles(state):
    return {" ".join(names(side.pile)) for side in samples(state)}


def test_hades_took_one_of_the_discards():
    assert piles(after_hades()) == {"s3 hades", "pegasus hades"}


def test_what_persephone_finds_tells_whether_hades_took_a_pegasus():
    assert piles(after(after_hades(), "persephone")) == {"s3 hades persephone"}


def test_a_card_discarded_once_too_often_was_what_hades_took():
    state = opened(SEER, "s3 s3 s3 god dionysus hades s4 s4 s4", draws("s2 s2 s2"))
    after(state, "dionysus a1 b1, god b, hades god, place s4 a1, place s4 a1, pegasus b")
    assert len(piles(state)) == 2
    after(state, "place s2 a2, place s2 a2, god a")
    assert piles(state) == {"god hades dionysus"}


def two_stolen():
    """Zeus holds a stolen Pegasus and a stolen Amazon, and has placed one of them at a2."""
    state = opened("s2 s6 s5 pegasus s3 s3 s3 s3 s3", "s4 s4 s4 sirens hades pegasus s5 s5 s5")
    after(state, "place s3 b2, place s3 b2, place s3 b2, " + draws("s2 s2 s2"))
    after(state, "challenge a, pegasus b, place s3 a1, sirens, hades sirens, sirens")
    return after(state, "place s3 a2, " + draws("s4 s4") + ", place stolen-s2 a2")


def test_a_stolen_back_hides_only_a_stolen_card():
    assert at(two_stolen(), "a2") == {"stolen-s2", "stolen-pegasus"}
    assert not any(name.startswith("stolen") for name in at(two_stolen(), "c1"))


def test_a_plain_pegasus_flies_only_when_no_stolen_one_is_held():
    state = two_stolen()
    assert at(after(state.copy(), "pegasus a"), "a2") == {"stolen-s2"}
    steps = [step.replace("place stolen-s2", "place stolen-pegasus") for step in state.steps]
    assert at(after(state.game.new_state(), ", ".join([*steps, "pegasus a"])), "a2") == {"stolen-pegasus"}


def test_an_open_view_and_a_seats_own_side_leave_nothing_to_guess():
    for state in list(eventful_game(3))[::10]:
        for seat in (HERA, ZEUS):
            truth = layout_of(state._position, seat)
            assert layout_of(state.view(seat).imagined, seat) == truth
            assert layout_of(state.open_view().imagined, seat) == truth


def onlookers(seed):
    return [(HERA, ZEUS), (ZEUS, HERA), (None, seed % 2)]


@pytest.mark.parametrize("seed", range(12))
def test_every_sample_could_have_come_about_and_the_truth_is_never_ruled_out(seed):
    states = list(eventful_game(seed))
    for state in [*random.Random(seed).sample(states[24:], 2), states[-2], states[-1]]:
        for viewer, seat in onlookers(seed):
            oracle, knowledge = Oracle(state, viewer, seat), state.view(viewer).memory.knowledge
            for deal in (knowledge.sample, knowledge.guess):
                assert all(oracle.allows(layout_of(deal(Dice(n)), seat)) for n in range(2))
            told = knowledge.copy()
            told.learn(seat, state._position.own_cards(seat))
            assert layout_of(told.sample(Dice(0)), seat) == oracle.truth


@pytest.mark.parametrize("seed", [0, 15, 18, 34])
def test_late_in_a_long_game_the_samples_are_exactly_what_could_have_come_about(seed):
    compared = 0
    states = list(eventful_game(seed, drawn_out=True))
    for state in (states[-7], states[-2], states[-1]):
        for viewer, seat in onlookers(seed):
            oracle, knowledge, dice = (
                Oracle(state, viewer, seat),
                state.view(viewer).memory.knowledge,
                Dice(1),
            )
            if oracle.unseen() <= 4:
                possible = set(filter(oracle.allows, oracle.all_layouts()))
                assert {layout_of(knowledge.guess(dice), seat) for _ in range(40 * len(possible))} == possible
                # By their odds, some deals come once in ten thousand.
                sampler, missing = knowledge.sampler(dice), set(possible)
                for _ in range(200_000):
                    layout = layout_of(sampler.next(), seat)
                    assert layout in possible
                    missing.discard(layout)
                    if not missing:
                        break
                assert not missing
                compared += 1
    assert compared


def test_a_seen_card_is_always_where_it_is_said_to_be():
    claims = 0
    for seed in range(8):
        for state in list(eventful_game(seed))[::3]:
            side = state._position.side(ZEUS)
            for seen_card in seen_cards(state.view(HERA), ZEUS):
                held = names(side.hand) if seen_card.in_hand else []
                assert NAMES[seen_card.card] in held + [field(side)[place] for place in seen_card.places]
                claims += 1
    assert claims > 100


def test_the_tensor_forgets_a_card_that_a_second_look_shows_gone():
    def in_zeus_hand(state):
        return names(state.view(HERA).memory.knowledge.hand_log(ZEUS).seen())

    state = opened("s3 s3 s3 pythia pythia s6 s5 s4 s4", "s2 s2 s2 s6 s3 s3 s4 s4 s4", "pythia hand")
    after(state, f"{draws('s2 s2')}, place s6 a2, {draws('s5 s5')}")
    assert "s6" in in_zeus_hand(state)
    after(state, "pythia hand")
    assert in_zeus_hand(state) == names(state._position.side(ZEUS).hand)


def whereabouts(state):
    return {(NAMES[seen.card], seen.in_hand, *seen.places) for seen in seen_cards(state.view(HERA), ZEUS)}


def test_the_memory_aid_follows_a_second_look():
    state = opened(SEER, PLAIN, f"pythia hand, {draws('s2 s2')}, place s4 a2, {draws('s6 s6')}")
    assert ("s4", True, 1) in whereabouts(state)
    assert {seen for seen in whereabouts(after(state, "pythia hand")) if len(seen) > 2} == {("s4", False, 1)}


def test_the_memory_aid_knows_when_a_stolen_card_has_left_the_hand():
    assert whereabouts(two_stolen()) == {("stolen-s2", True, 1), ("stolen-pegasus", True, 1)}
    assert whereabouts(after(two_stolen(), "pegasus a")) == {("stolen-s2", False, 1)}
    both = after(two_stolen(), "place stolen-pegasus b2")
    assert whereabouts(both) == {("stolen-s2", False, 1, 5), ("stolen-pegasus", False, 1, 5)}
