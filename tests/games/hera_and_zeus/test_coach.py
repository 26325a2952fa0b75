from itertools import islice

from spieltisch.games.hera_and_zeus.coach.foresight import sure_loss
from spieltisch.games.hera_and_zeus.knowledge.seen_cards import never_seen
from spieltisch.games.hera_and_zeus.rules.bags import PRINTED
from tests.coaching import memory, warnings, why
from tests.games.hera_and_zeus.situations import after, draws, eventful_game, opened, situation

HERA = "s5 s3 s2 pythia pythia pegasus s6 god persephone"
ZEUS = "s4 medusa s7 s3 s3 pegasus pegasus s2 hades"


def seen():
    """Hera's second turn, with Cyclops at a1 and Medusa at b1 face up."""
    return opened(HERA, ZEUS, "pythia a, pythia b, " + draws("hostage s2 s2 s2"))


def test_an_attack_is_explained_by_what_lies_or_can_lie_there():
    assert why(seen(), "challenge a") == (
        "Hydra 5 is sure to beat Cyclops 4. If lane a is emptied, Ben has one action fewer."
    )
    assert why(seen(), "challenge c").startswith("It turns up the hidden card and risks only Amazon 2")
    assert why(seen(), "place s6 c1").startswith("Artemis 6 beats about 75%")


def test_the_hostage_and_the_figure_have_their_reasons():
    assert why(seen(), "place hostage c2", "place hostage c1") == (
        "In a hand of 5 cards, a Pegasus could pick the hostage. In slot 2 it is covered. "
        'After "place Io lane c slot 1" the hostage would be at the front.'
    )
    assert why(after(seen(), "place hostage c2"), "god c") == (
        "It costs no action, and gives 4 a turn instead of 3. It closes lane c, where the hostage lies."
    )


def test_a_step_that_only_costs_a_card_is_warned_of():
    found = warnings(seen())
    idle = [step for step, warning in found.items() if "gain nothing" in warning]
    assert idle == ["challenge b", "pegasus a", "pegasus b", "persephone"]
    assert set(found) - set(idle) == {f"place hostage {lane}1" for lane in "abc"}


def test_the_sure_ways_to_lose_are_foreseen():
    def loss(state, step):
        return sure_loss(state._position, state.game.actions[step])

    alone, other = {"a": "s3", "hand": "god", "deck": ""}, {"a": "s5!", "b": "s2"}
    assert loss(situation(alone, other, actions=1), "challenge a") == "empty-field"
    assert loss(situation(alone, other, actions=1), "god a") == "no-action"
    assert loss(situation(alone, {"a": "s5"}, actions=1), "challenge a") is None
    assert loss(situation(alone, {"a": "s3!"}, actions=1), "challenge a") is None
    assert loss(situation({"a": "s3 hostage"}, {"a": "pandora!"}), "challenge a") == "pandora"


def test_the_memory_aid_keeps_what_pythia_showed():
    state = opened(HERA, ZEUS, "pythia hand, pythia a, " + draws("s2") + ", place s3 b2, " + draws("s6 s6"))
    aid = memory(state, 0)
    assert aid["Ben, surely in hand"] == "Hades"
    assert aid["Ben, in hand or at b2"] == "Centaur 3 (2 times), Hero 2, Pegasus (2 times)"
    assert aid["Ben, not yet seen"].startswith(
        "Poseidon 7, Apollo 6 (2 times), Giant 5 (3 times), Cyclops 4 (3"
    )
    assert aid["Anna, deck"].startswith("Nemesis 7, Artemis 6, Hydra 5 (2 times)")


def test_the_other_deck_is_always_among_the_cards_not_yet_seen_and_nothing_discarded_is():
    for seed in range(6):
        for state in islice(eventful_game(seed), 24, 200, 3):
            for seat in (0, 1):
                side, unseen = state._position.side(seat), never_seen(state.view(1 - seat), seat)
                twice = any("Hades took" in heading for heading in memory(state, 1 - seat))
                assert (side.deck & ~unseen).bit_count() <= twice
                assert unseen.bit_count() + (side.pile & PRINTED.deck).bit_count() <= PRINTED.deck.bit_count()
