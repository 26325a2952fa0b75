"""Situations to test: laid out card by card, or played from the deal."""

import random

import spieltisch
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE
from spieltisch.games.hera_and_zeus.rules.bags import PRINTED
from spieltisch.games.hera_and_zeus.rules.base_position import ACTING
from spieltisch.games.hera_and_zeus.rules.cards import NAMES
from spieltisch.games.hera_and_zeus.rules.side import FACE_UP
from tests.games.hera_and_zeus.referee import field
from tests.playing import played, policy_of, rearranged

GAME = spieltisch.load("hera-and-zeus")


def cards(text):
    return tuple(NAMES.index(name) for name in text.split())


def situation(hera, zeus, *, actions=3, turn=3, recall="never"):
    """Hera's turn. A side has any of a, b and c (front first; "s5!" is face up), hand, pile and deck.

    The pile is written from the bottom up. The state has no past, so its views are of no use.
    """
    state = spieltisch.load("hera-and-zeus", recall=recall).new_state()
    position = state._position
    position.phase, position.actor, position.turn, position.actions = ACTING, 0, turn, actions
    for side, layout in ((position.own, hera), (position.other, zeus)):
        side.hand = PRINTED.bag_of(cards(layout.get("hand", "")))
        for card in cards(layout.get("pile", "")):
            side.discard(card)
        for lane, letter in enumerate("abc"):
            for name in reversed(layout.get(letter, "").split()):
                if name == "figure":
                    side.raise_figure(lane)
                else:
                    side.insert(4 * lane, NAMES.index(name.rstrip("!")) + FACE_UP * name.endswith("!"))
        for card in cards(" ".join([*field(side).values(), layout.get("hand", ""), layout.get("pile", "")])):
            side.deck = PRINTED.without(side.deck, card)
        if "deck" in layout:
            side.deck = PRINTED.bag_of(cards(layout["deck"]))
    return rearranged(state)


def after(state, steps):
    for step in filter(None, steps.split(", ")):
        state.play(step)
    return state


def opened(hera, zeus, steps="", game=GAME):
    """Each is dealt these cards and places the first three; then come the steps."""
    hands = hera.split(), zeus.split()
    deal = [f"card {name}" for hand in hands for name in hand]
    opening = [f"place {hand[lane]} {letter}1" for hand in hands for lane, letter in enumerate("abc")]
    return after(played(game, deal + opening), steps)


def draws(names):
    return ", ".join(f"draw, card {name}" for name in names.split())


POWER_CARDS = ("pythia", "hades", "sirens", "persephone")


def eventful_game(seed, drawn_out=False, **material):
    """Every state of a game that is rich in cards that are seen and hidden again.

    A game that is drawn out is mostly played sensibly, and tends to use up the decks.
    """
    rng, dice = random.Random(seed), Dice(seed)
    recall = rng.choice(["never", "pegasus", "action"])
    state = spieltisch.load("hera-and-zeus", **{"recall": recall} | material).new_state()
    liking = {
        "draw": rng.choice([1, 4]),
        "place": rng.choice([1, 4]),
        "pythia": 2,
        "hades": 2,
        "pegasus": 0.5,
    }
    while state.actor is not None:
        steps = state.legal_steps()
        if state.actor == CHANCE:
            weights = [odds * (8 if step[5:] in POWER_CARDS else 1) for step, odds in state.odds().items()]
        else:
            verbs = [step.split()[0] for step in steps]
            weights = [liking.get(verb, 1) / verbs.count(verb) for verb in verbs]
        sensible = None
        if drawn_out and state.actor != CHANCE:
            sensible = state.game.notation[policy_of(state).playout_action(state._position, dice)]
        for index, step in enumerate(steps):
            if step in ("pythia hand", "hades sirens", "hades pythia", "hades pegasus"):
                weights[index] *= 8
            elif step == sensible:
                weights[index] = 100
            elif step in ("pick hostage", "place hostage a1", "place hostage b1", "place hostage c1"):
                weights[index] /= 1000 if drawn_out else 20
        state.play(rng.choices(steps, weights)[0])
        yield state.copy()
