"""How long a game from the lobby lasts for one person among easy bots. Each game's `About` states the result.

From the repository's root: python -m benchmarks.lengths [GAMES]

The easy bot also plays the person's seat. Steps are counted, so any machine gives the same figures.
"""

import random
import statistics
import sys

import spieltisch
from spieltisch.tables.table import PACES, RESPONSE_SHARE
from spieltisch.text.presenter import presenter_class

# An assumption: no person was timed.
SECONDS_A_CHOICE, SECONDS_A_FORCED_STEP = 6, 2


def played(game, seed):
    """The person's choices, the minutes, and whether anyone won."""
    rng, person = random.Random(seed), seed % game.players
    state, bot = game.new_state(), spieltisch.bot("easy", seed=seed)
    choices = seconds = 0
    state.play_chance(rng)
    while not state.outcome:
        view = state.view(state.actor)
        if state.actor == person and len(view.legal_steps()) > 1:
            choices += 1
            seconds += SECONDS_A_CHOICE
        elif state.actor == person and not view.is_response:
            seconds += SECONDS_A_FORCED_STEP
        else:
            seconds += PACES["normal"] * (RESPONSE_SHARE if view.is_response else 1)
        state.play(bot.choose(view))
        state.play_chance(rng)
    return choices, seconds / 60, bool(state.outcome.winners)


def forms():
    for full in map(spieltisch.load, spieltisch.game_ids()):
        if short := presenter_class(full.title).about.short_form:
            yield "short", spieltisch.load(full.id, **short.options(full.players))
        yield "full", full


def main(games):
    print("| game | median choices | minutes: 10th percentile, median, 90th | no winner |")
    for form, game in forms():
        choices, minutes, won = zip(*(played(game, seed) for seed in range(games)), strict=True)
        low, *_, high = statistics.quantiles(minutes, n=10)
        spread = f"{low:.1f}, {statistics.median(minutes):.1f}, {high:.1f}"
        unwon = won.count(False) / games
        print(f"| {game.id}, {form} | {statistics.median(choices):.0f} | {spread} | {unwon:.0%} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
