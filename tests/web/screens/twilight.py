import random

import spieltisch
from tests.games.twilight.situations import PLAIN_HANDS, dealt, trick
from tests.playing import random_state


def after(steps, **options):
    state = dealt(PLAIN_HANDS, **options)
    trick(state, steps)
    return state


def second_deal():
    state, rng = random_state(spieltisch.load("twilight", players=3), 1, 1), random.Random(1)
    while not state.view(None).knowledge.sheet:
        state.play_chance(rng)
        state.play(rng.choice(state.legal_steps()))
    state.play_chance(rng)
    return state


POSITIONS = {
    "full-hand": lambda: dealt(PLAIN_HANDS),
    "borrowed-cards": lambda: after(
        "moon-purgatory sun-3 moon-obelisk sun-temple ask-2 moon-4 ask-3 sun-7 ask-0"
    ),
    "borrowed-last-trick": lambda: after(
        "ask-2 moon-4 ask-3 sun-7 ask-0 moon-3 ask-1 sun-3 ask-2 moon-temple"
    ),
    "new-moon": lambda: after("moon-3 sun-3", players=3),
    "second-deal": second_deal,
}
