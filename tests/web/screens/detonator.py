import random

import spieltisch
from tests.games.detonator.situations import dealt
from tests.web.positions import begun


def after(turns, seed):
    """Four players with jokers. The limit is near enough to be counted down."""
    state = spieltisch.load("detonator", players=4, jokers=2, max_turns=turns + 30).new_state()
    rng = random.Random(seed)
    state.play_chance(rng)
    for _ in range(turns):
        state.play(rng.choice(state.legal_steps()))
        state.play_chance(rng)
    return state


def dumped_on():
    hands = ("2 2 3 5 7 9 10 j k a", "3 4 4 6 7 8 8 q k a", "2 3 5 6 7 9 10 j q k")
    return dealt(*hands, flip="2", then="play 3,play 3,play 5", max_turns=60)


POSITIONS = {
    "all-ranks": lambda: after(44, seed=127),
    "dumped-on": dumped_on,
    "many-known-cards": lambda: after(50, seed=12),
    "detonate-or-yield": lambda: after(69, seed=178),
    "two-players": lambda: begun(spieltisch.load("detonator", players=2, deck="numbers")),
}
