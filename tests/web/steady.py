"""Takes luck and the load of the machine out of live tables. As a script it is `spieltisch`, so changed."""

import random
from types import SimpleNamespace

from spieltisch import State
from spieltisch.bots import base
from spieltisch.live import bot_turns


def steady_tables():
    """Cards follow from the number of the step, whatever test ran before. Ids stay random."""
    play_chance = State.play_chance

    def seeded(state, rng=None):
        return play_chance(
            state, random.Random(state.step_count) if type(rng) is random.SystemRandom else rng
        )

    State.play_chance = seeded
    random.SystemRandom.shuffle = lambda _, items: random.Random(1).shuffle(items)
    bot_turns.GRACE_SECONDS = 60


# The second name is this file's in a worker process.
if __name__ in ("__main__", "__mp_main__"):
    base.secrets = SimpleNamespace(randbits=lambda _: 1)

if __name__ == "__main__":
    from spieltisch.cli import main

    steady_tables()
    main()
