import pytest

import spieltisch
from spieltisch.games.hera_and_zeus.rules.cards import NAMES
from spieltisch.games.hera_and_zeus.rules.side import is_face_up
from tests.games.hera_and_zeus.referee import field, names
from tests.games.hera_and_zeus.situations import GAME, after, draws, opened, situation
from tests.playing import played

HERA, ZEUS = 0, 1
HAND = "s3 s3 s3 s4 pegasus pegasus god pythia dionysus"
TWELVE = "s2 s2 s2 s2 s2 s3 s3 s3 s3 s4 s4 s4"


def side(state, seat):
    return state._position.side(seat)


def lane(state, seat, letter):
    own = side(state, seat)
    return " ".join(
        name + "!" * is_face_up(own.piece(place))
        for place, name in field(own).items()
        if "abc"[place // 4] == letter
    )


def hand(state, seat):
    return " ".join(names(side(state, seat).hand))


def top(state, seat):
    return NAMES[side(state, seat).top()]


def offered(state, verb):
    return [step.removeprefix(verb).strip() for step in state.legal_steps() if step.startswith(verb)]


def actions_left(state):
    return state._position.actions - state._position.spent


def end(state):
    return state.outcome and (*state.outcome.winners, state.outcome.reason)


def test_the_hostage_joins_the_deck_after_the_opening_hand():
    assert sum(GAME.new_state().odds().values()) == 42
    odds = opened(HAND, HAND, "draw").odds()
    assert (sum(odds.values()), odds["card hostage"]) == (34, 1)


def test_hera_opens_each_lane_in_order_and_then_zeus():
    state = played(GAME, [f"card {name}" for name in HAND.split() * 2])
    assert offered(state, "place") == ["s4 a1", "s3 a1", "pegasus a1", "pythia a1"]
    after(state, "place s3 a1, place s3 b1, place s3 c1")
    assert state.actor == ZEUS
    after(state, "place s3 a1, place s3 b1, place s3 c1")
    assert (state.actor, actions_left(state)) == (HERA, 3)


def test_nobody_challenges_or_sends_a_pegasus_in_their_first_turn():
    state = opened(HAND, HAND)
    for _ in (HERA, ZEUS):
        assert not offered(state, "challenge") + offered(state, "pegasus")
        assert offered(state, "pythia")
        after(state, draws("s2 s2 s2"))
    assert offered(state, "challenge") == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("zeus", "actions"),
    [({"a": "s2 s2"}, 1), ({"a": "s2", "c": "s2"}, 2), ({"a": "figure", "b": "s2"}, 4)],
)
def test_a_turn_has_an_action_for_each_lane_with_a_card_or_four_with_the_figure(zeus, actions):
    state = after(situation({"a": "s2"}, zeus, actions=1), draws("s5"))
    assert (state.actor, actions_left(state)) == (ZEUS, actions)


def test_a_new_lane_gives_no_action_until_the_next_turn():
    assert after(situation({"a": "s2", "hand": "s3"}, {"a": "s2"}, actions=1), "place s3 b1").actor == ZEUS


@pytest.mark.parametrize("zeus", [{}, {"b": "figure"}])
def test_an_empty_field_loses_only_when_the_turn_begins(zeus):
    state = after(situation({"a": "s5"}, {"a": "s2"} | zeus, actions=2), "challenge a")
    assert not end(state)
    assert end(after(state, draws("s2"))) == (HERA, "empty-field")


def test_an_action_that_cannot_be_spent_loses():
    state = situation({"a": "medusa", "hand": "s2 sirens", "deck": ""}, {"a": "s2"}, actions=2)
    assert end(after(state, "place s2 b1")) == (ZEUS, "no-action")


def test_drawing_needs_a_deck_and_fewer_than_twelve_in_hand():
    assert not offered(situation({"a": "s5", "hand": TWELVE}, {}), "draw")
    assert not offered(situation({"a": "s5", "hand": "s2", "deck": ""}, {}), "draw")


def test_a_card_is_placed_without_a_gap_and_never_before_the_figure():
    state = situation({"a": "s2 s2 s2 s2", "b": "figure s3", "hand": "s5 hades"}, {})
    assert offered(state, "place") == ["s5 b2", "s5 b3", "s5 c1"]
    assert lane(after(state, "place s5 b2"), HERA, "b") == "s5 s3"


@pytest.mark.parametrize(
    ("attacker", "defender", "left"),
    [
        ("s5", "s3", ("s5!", "")),
        ("s3", "s5", ("", "s5!")),
        ("s4", "stolen-s4", ("", "")),
        ("s7", "medusa", ("", "medusa!")),
        ("s7", "medusa!", ("", "medusa!")),
        ("stolen-s2", "medusa", ("stolen-s2!", "")),
        ("pythia", "s7", ("pythia!", "")),
        ("s7", "pythia", ("s7!", "")),
        ("pythia", "s6", ("", "s6!")),
        ("pythia", "pythia", ("", "")),
        ("pythia", "medusa", ("", "medusa!")),
    ],
)
def test_a_challenge(attacker, defender, left):
    state = after(situation({"a": attacker}, {"a": defender}), "challenge a")
    assert (lane(state, HERA, "a"), lane(state, ZEUS, "a")) == left


def test_cards_behind_a_beaten_one_move_up_face_down():
    assert lane(after(situation({"a": "s5"}, {"a": "s2 s3 s4!"}), "challenge a"), ZEUS, "a") == "s3 s4!"


def test_medusa_pandora_and_the_hostage_cannot_challenge():
    state = situation({"a": "medusa", "b": "pandora", "c": "hostage"}, {"a": "s2", "b": "s2", "c": "s2"})
    assert not offered(state, "challenge")


@pytest.mark.parametrize("attack", ["challenge a", "pegasus a", "pegasus hand, pick hostage"])
def test_finding_the_hostage_wins_even_for_pythia(attack):
    zeus = {"hand": "hostage"} if "hand" in attack else {"a": "hostage"}
    assert end(after(situation({"a": "pythia", "hand": "pegasus"}, zeus), attack)) == (HERA, "hostage")


def test_pandora_takes_the_lane_and_the_attacker_chooses_the_top_card_second():
    state = after(situation({"a": "s5 s2", "b": "s2"}, {"a": "pandora s6"}), "challenge a")
    assert (state.actor, offered(state, "top")) == (ZEUS, ["s6", "pandora"])
    after(state, "top pandora")
    assert (state.actor, offered(state, "top")) == (HERA, ["s5", "s2"])
    after(state, "top s5")
    assert (top(state, HERA), top(state, ZEUS), actions_left(state)) == ("s5", "pandora", 2)
    assert lane(state, HERA, "a") == lane(state, ZEUS, "a") == ""


def test_lost_cards_of_one_name_need_no_choice():
    assert offered(after(situation({"a": "s5 s5"}, {"a": "pandora!"}), "challenge a"), "draw")


@pytest.mark.parametrize(
    ("hera", "zeus", "winner"),
    [
        ("s5", "pandora hostage", HERA),
        ("s5 hostage", "pandora", ZEUS),
        ("s5 hostage", "pandora hostage", ZEUS),
    ],
)
def test_a_hostage_lost_to_pandora_loses_and_with_both_the_attacker_does(hera, zeus, winner):
    assert end(after(situation({"a": hera}, {"a": zeus}), "challenge a")) == (winner, "pandora")


def test_beneath_the_top_card_lie_the_weaker_ones_and_a_plain_card_above_its_stolen_twin():
    hera = {"a": "s2", "hand": "pegasus sirens"}
    state = situation(hera, {"hand": "pandora s7 s3 stolen-s3 s5"})
    pile = side(after(state, "pegasus hand, pick pandora, top s7"), ZEUS)
    assert [NAMES[pile.take_top()] for _ in range(3)] == ["s7", "pandora", "s3"]


def test_the_god_costs_nothing_and_its_four_actions_include_those_spent():
    state = after(
        situation({"a": "s2", "b": "s3 s3 s3 s3", "hand": "god"}, {"a": "s2"}, actions=2), draws("s5")
    )
    assert offered(state, "god") == ["a"]
    assert (actions_left(after(state, "god a")), top(state, HERA)) == (3, "god")


def test_a_figure_closes_its_lane_on_both_sides():
    state = situation({"a": "figure s5", "b": "s5", "hand": "pegasus"}, {"a": "s2", "b": "figure s2"})
    assert (offered(state, "challenge"), offered(state, "pegasus")) == ([], ["b"])
    assert offered(after(state, "pegasus b"), "challenge") == ["b"]


def test_a_pegasus_drives_off_a_figure_that_faces_ones_own():
    state = after(situation({"a": "figure s5", "hand": "pegasus"}, {"a": "figure s2"}), "pegasus a")
    assert not side(state, ZEUS).figure


@pytest.mark.parametrize(
    ("recall", "held", "turn", "allowed"),
    [
        ("never", "pegasus", 3, False),
        ("action", "s2", 1, True),
        ("pegasus", "pegasus", 3, True),
        ("pegasus", "s2", 3, False),
        ("pegasus", "pegasus", 1, False),
    ],
)
def test_recalling_the_figure(recall, held, turn, allowed):
    state = situation({"a": "figure s5", "hand": held}, {"a": "s2"}, actions=4, turn=turn, recall=recall)
    assert bool(offered(state, "recall")) == allowed
    if allowed:
        after(state, "recall")
        assert (field(side(state, HERA)), actions_left(state)) == ({0: "s5"}, 3)
        assert hand(state, HERA) == ("" if recall == "pegasus" else held)


@pytest.mark.parametrize(
    ("card", "left"), [("pythia", ""), ("stolen-pegasus", ""), ("medusa", "medusa!"), ("s2", "s2!")]
)
def test_a_pegasus_at_a_front_card(card, left):
    state = after(situation({"b": "s2", "hand": "pegasus"}, {"a": card}), "pegasus a")
    assert (lane(state, ZEUS, "a"), top(state, HERA)) == (left, "pegasus")


def test_a_stolen_pegasus_is_spent_first():
    state = after(situation({"a": "s2", "hand": "pegasus stolen-pegasus"}, {"a": "s2"}), "pegasus a")
    assert hand(state, HERA) == "pegasus"


def test_a_picked_fighter_is_put_face_up_in_a_lane_with_room_and_no_figure():
    zeus = {"a": "figure s2", "b": "s3 s3 s3 s3", "c": "s4", "hand": "s6 s6 hades"}
    state = after(situation({"a": "s2", "hand": "pegasus"}, zeus), "pegasus hand")
    assert (state.actor, state.odds()) == (spieltisch.CHANCE, {"pick s6": 2, "pick hades": 1})
    assert (after(state, "pick s6").actor, state.legal_steps()) == (HERA, ["put c"])
    assert lane(after(state, "put c"), ZEUS, "c") == "s6! s4"


@pytest.mark.parametrize(
    ("card", "room"), [("s6", "s4 s4 s4 s4"), ("medusa", ""), ("pegasus", ""), ("god", "")]
)
def test_any_other_picked_card_is_discarded(card, room):
    zeus = {"a": "figure s2", "b": "s3 s3 s3 s3", "c": room, "hand": card}
    state = after(situation({"a": "s2", "hand": "pegasus"}, zeus), f"pegasus hand, pick {card}")
    assert (top(state, ZEUS), actions_left(state)) == (card, 2)


def test_a_picked_pandora_takes_the_hand_and_the_hostage_in_it():
    state = situation({"a": "s2", "hand": "pegasus"}, {"hand": "pandora hostage s2"})
    assert end(after(state, "pegasus hand, pick pandora")) == (HERA, "pandora")


def test_pythia_at_the_hand_discards_every_seven_the_stolen_one_first():
    state = after(situation({"a": "s2", "hand": "pythia"}, {"hand": "s7 stolen-s7 hostage"}), "pythia hand")
    assert (hand(state, ZEUS), top(state, ZEUS), end(state)) == ("hostage", "s7", None)


def test_pythia_at_a_lane_only_turns_it_up():
    state = after(situation({"a": "s2", "hand": "pythia"}, {"a": "figure pandora hostage s7"}), "pythia a")
    assert (lane(state, ZEUS, "a"), end(state)) == ("pandora! hostage! s7!", None)


@pytest.mark.parametrize(
    ("card", "taken"), [("s6", "stolen-s6"), ("stolen-pegasus", "pegasus"), ("medusa", None)]
)
def test_the_sirens_take_the_top_discard_if_it_has_strength_one_to_seven(card, taken):
    state = situation({"a": "s2", "hand": "sirens"}, {"pile": f"s2 {card}"})
    assert bool(offered(state, "sirens")) == bool(taken)
    if taken:
        assert (hand(after(state, "sirens"), HERA), top(state, ZEUS)) == (taken, "s2")


def test_a_stolen_card_goes_to_the_thiefs_pile():
    assert top(after(situation({"a": "stolen-s2"}, {"a": "s5"}), "challenge a"), HERA) == "stolen-s2"


def test_hades_takes_back_any_discard_but_himself():
    state = situation({"a": "s2", "hand": "hades", "pile": "god s5"}, {})
    assert offered(state, "hades") == ["s5", "god"]
    assert (hand(after(state, "hades god"), HERA), top(state, HERA)) == ("god", "hades")


@pytest.mark.parametrize(
    ("pile", "others", "taken"),
    [
        ("", 0, []),
        ("pegasus pegasus pegasus pegasus", 0, ["pegasus"] * 3),
        ("stolen-pegasus pegasus", 0, ["pegasus", "stolen-pegasus"]),
        ("pegasus stolen-pegasus pegasus", 10, ["pegasus"] * 2),
    ],
)
def test_persephone_takes_as_many_pegasi_as_she_can_stolen_ones_last(pile, others, taken):
    held = TWELVE.split()[:others]
    state = after(
        situation({"a": "s5", "hand": " ".join([*held, "persephone"]), "pile": pile}, {}), "persephone"
    )
    assert sorted(hand(state, HERA).split()) == sorted(held + taken)


def test_dionysus_moves_a_card_within_its_lane_or_to_one_with_room():
    state = situation({"a": "s2! s3 s4 s5", "b": "figure s6", "hand": "dionysus"}, {})
    assert offered(state, "dionysus a1") == ["a2", "a3", "a4", "b2", "b3", "c1"]
    assert offered(state, "dionysus b") == ["2 c1"]
    assert lane(after(state, "dionysus a1 a3"), HERA, "a") == "s3 s4 s2! s5"
