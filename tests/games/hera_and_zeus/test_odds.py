"""Samples against the exact odds, which come from trying every run of steps under the real rules."""

from collections import Counter
from functools import cache
from itertools import product
from math import comb

import pytest

from spieltisch.core.dice import Dice
from spieltisch.core.events import seen_by
from spieltisch.core.position import CHANCE
from spieltisch.games.hera_and_zeus.rules.cards import NAMES
from tests.games.hera_and_zeus.oracle import layout_of
from tests.games.hera_and_zeus.referee import glimpse, names
from tests.games.hera_and_zeus.situations import GAME, after, draws, eventful_game, opened

HERA, ZEUS = 0, 1
SEER = "s6 s6 s5 pythia pythia pegasus pegasus pegasus pegasus"
PLAIN = "s3 s3 s3 s2 s2 s4 s5 medusa dionysus"
FLIERS = "s3 s3 s3 pegasus pegasus s2 s2 s4 persephone"
WAIT = draws("s3 s3 s3")


def after_losses():
    """Zeus has lost two Centaurs and a Pegasus. It is his turn, and he has Hades."""
    state = opened(SEER, "s3 s3 pegasus hades sirens s3 s2 s4 s4", draws("s2 s2 s2"))
    return after(state, "place s4 a2, place s4 b2, place s2 c2, challenge a, challenge b, challenge c")


def thief():
    """Zeus has stolen a Pegasus and an Amazon. It is Hera's turn."""
    state = opened("s2 s6 s5 pegasus s3 s3 s3 s3 s3", "s4 s4 s4 sirens hades pegasus s5 s5 s5")
    after(state, "place s3 b2, place s3 b2, place s3 b2, " + draws("s2 s2 s2"))
    return after(state, "challenge a, pegasus b, place s3 a1, sirens, hades sirens, sirens")


# How the game began, which the viewer is told in full, and how it went on.
CASES = {
    "placing": (lambda: opened(SEER, PLAIN, WAIT), "place s2 a2, place s4 b2, place s5 c2"),
    "a twin shows itself": (
        lambda: opened(SEER, PLAIN, WAIT),
        f"place s4 a2, {draws('s2')}, place s2 b1, pegasus b",
    ),
    "pythia's look": (
        lambda: opened(SEER, PLAIN, WAIT),
        f"place s4 a2, {draws('s4')}, place s2 b2, pythia hand, {draws('s2 s2')}, {draws('s6')}",
    ),
    "picks": (
        lambda: opened(SEER, FLIERS, WAIT),
        f"{draws('s2')}, place s4 a2, {draws('pegasus')}, pegasus hand, pick pegasus, pegasus hand, pick s2",
    ),
    "pegasi spent": (
        lambda: opened(SEER, FLIERS, f"{WAIT}, place s2 a2, place s2 a2, place s4 a2, {draws('s2 s2 s2')}"),
        f"{draws('pegasus')}, place pegasus b2, pegasus a, place s3 a2, place s3 b2, place s3 c2, "
        "pegasus b, persephone, place pegasus c2",
    ),
    "hades": (after_losses, f"hades s3, {draws('s6')}, place s3 a1, pegasus a"),
    "hades and a look": (after_losses, f"hades s3, place s3 a1, {draws('s6')}, pythia hand"),
    "between two looks": (
        lambda: opened(SEER, PLAIN, WAIT),
        f"{draws('s6')}, place s4 a2, place s2 b2, pythia hand, {draws('s2 s2')}, "
        f"place s5 c2, {draws('s5')}, place s2 a2, pythia hand",
    ),
    "stolen cards": (
        thief,
        f"place s3 a2, {draws('s4 s4')}, place stolen-s2 a2, {draws('s6')}, place s5 b2",
    ),
}


def exact_odds(start, steps, viewer):
    """The weight of each layout of Zeus's cards. Hera's steps are taken as they were."""
    truth, runs = start.copy(), {layout_of(start, ZEUS): (start, 1)}
    for step in steps:
        before, later = truth.copy(), {}
        truth.apply(GAME.actions[step])
        seen = glimpse(before, step, truth, viewer), truth.actor
        hidden = before.own.seat == ZEUS and step.split()[0] in ("card", "place", "hades")
        for position, weight in runs.values():
            for action in position.legal():
                other = GAME.notation[action]
                if other != step and not (hidden and other.split()[::2] == step.split()[::2]):
                    continue
                then = position.copy()
                then.apply(action)
                if (glimpse(position, other, then, viewer), then.actor) == seen:
                    key, odds = (
                        layout_of(then, ZEUS),
                        position.odds(action) if position.actor == CHANCE else 1,
                    )
                    later[key] = then, later.get(key, (then, 0))[1] + weight * odds
        runs = later
    return {layout: weight for layout, (_, weight) in runs.items()}


@cache
def case(name, viewer):
    begin, steps = CASES[name]
    return told(begin(), steps.split(", "), viewer)


def told(state, steps, viewer):
    """The knowledge of a viewer who is told all cards and then watches the steps, and the exact odds."""
    position, knowledge = state._position.copy(), state.view(viewer).knowledge.copy()
    start = position.copy()
    for seat in (HERA, ZEUS):
        knowledge.learn(seat, position.own_cards(seat))
    for step in steps:
        position.log = []
        position.apply(GAME.legal_action(position, step))
        knowledge.observe(seen_by(viewer, tuple(position.log)))
    return knowledge, exact_odds(start, steps, viewer)


def misfit(found, odds):
    """Chi-square as a normal deviate, after Wilson and Hilferty. The rarest outcomes are pooled."""
    assert set(found) <= set(odds)
    scale = found.total() / sum(odds.values())
    cells = [[0, 0]]
    for outcome in sorted(odds, key=odds.get):
        if cells[-1][1] >= 10:
            cells.append([0, 0])
        cells[-1][0] += found[outcome]
        cells[-1][1] += scale * odds[outcome]
    freedom = len(cells) - 1
    mean_square, variance = sum((seen - due) ** 2 / due for seen, due in cells) / freedom, 2 / (9 * freedom)
    return (mean_square ** (1 / 3) - 1 + variance) / variance**0.5


# A spectator who is shown nothing between two looks has too many deals to try.
@pytest.mark.parametrize(
    ("name", "viewer"), [case for case in product(CASES, (HERA, None)) if case != ("between two looks", None)]
)
def test_samples_come_by_their_odds(name, viewer):
    knowledge, odds = case(name, viewer)
    found = Counter(layout_of(knowledge.sample(Dice(seed)), ZEUS) for seed in range(1500))
    assert misfit(found, odds) < 3.5


@pytest.mark.parametrize("name", CASES)
def test_the_deals_of_a_search_come_by_their_odds(name):
    knowledge, odds = case(name, HERA)
    sampler = knowledge.sampler(Dice(0))
    deals = [sampler.next() for _ in range(8000)]
    assert misfit(Counter(layout_of(deal, ZEUS) for deal in deals[::8]), odds) < 3.5


@pytest.mark.parametrize("seed", [0, 15, 18, 34])
def test_samples_come_by_their_odds_when_the_deck_runs_out(seed):
    states = list(eventful_game(seed, drawn_out=True))
    start = next(state for state in states if len(layout_of(state._position, ZEUS).deck) <= 5)
    knowledge, odds = told(start, states[-1].steps[start.step_count :][:40], HERA)
    found = Counter(layout_of(knowledge.sample(Dice(number)), ZEUS) for number in range(1000))
    assert misfit(found, odds) < 3.5


def test_the_opening_comes_by_its_odds():
    """Three cards leave an unseen hand. A run's odds are the orders of the deck that let them be placed."""
    view = opened(SEER, PLAIN).view(HERA)
    deck = Counter(names(GAME.title.start(GAME.options).own.deck)) - Counter(["hostage"])
    kinds = NAMES[: NAMES.index("hostage")]

    @cache
    def hands(placed):
        """The number of hands of nine that hold these cards: a coefficient of a product of polynomials."""
        ways = [1] + [0] * 9
        for name, copies in deck.items():
            counts = range(placed.count(name), copies + 1)
            ways = [sum(comb(copies, n) * ways[size - n] for n in counts if n <= size) for size in range(10)]
        return ways[9]

    odds = Counter()
    for fronts in product(kinds, repeat=3):
        odds[fronts[0]] += hands(tuple(sorted(fronts)))
    found = Counter(layout_of(view.sample(seed)._position, ZEUS).face_down[0] for seed in range(1500))
    assert misfit(found, odds) < 3.5
