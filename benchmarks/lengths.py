"""How long a game from the lobby lasts for one person among easy bots. Each game's `About` states the result.

From the repository's root: python -m benchmarks.lengths [GAMES [BOT [GAME...]]]

The bot also plays the person's seat, and the last column has a person in every seat.
Steps are counted, so any machine gives the same figures.
"""

import random
import statistics
import sys

import spieltisch
from spieltisch.tables.table import PACES, RESPONSE_SHARE
from spieltisch.text.presenter import presenter_class

# An assumption: no person was timed.
SECONDS_A_CHOICE, SECONDS_A_FORCED_STEP = 6, 2
# For bots that search.
EFFORT = 100


def played(game, seed, name):
    """The person's choices, the minutes, whether anyone won, and the minutes among people alone."""
    rng, person = random.Random(seed), seed % game.players
    state, bot = game.new_state(), spieltisch.bot(name, seed=seed, effort=EFFORT)
    choices = seconds = among_people = 0
    state.play_chance(rng)
    while not state.outcome:
        view = state.view(state.actor)
        paced = PACES["normal"] * (RESPONSE_SHARE if view.is_response else 1)
        has_choice = len(view.legal_steps()) > 1
        own = SECONDS_A_CHOICE if has_choice else paced if view.is_response else SECONDS_A_FORCED_STEP
        choices += has_choice and state.actor == person
        seconds += own if state.actor == person else paced
        among_people += own
        state.play(bot.choose(view))
        state.play_chance(rng)
    return choices, seconds / 60, bool(state.outcome.winners), among_people / 60


def forms(game_ids):
    for full in map(spieltisch.load, game_ids):
        if short := presenter_class(full.title).about.short_form:
            yield "short", spieltisch.load(full.id, **short.options(full.players))
        yield "full", full


def spread(minutes):
    low, *_, high = statistics.quantiles(minutes, n=10)
    return f"{low:.1f}, {statistics.median(minutes):.1f}, {high:.1f}"


def main(games=200, bot="easy", *game_ids):
    print("| game | median choices | minutes: 10th percentile, median, 90th | no winner | among people |")
    for form, game in forms(game_ids or spieltisch.game_ids()):
        results = [played(game, seed, bot) for seed in range(int(games))]
        choices, minutes, won, among_people = zip(*results, strict=True)
        unwon = won.count(False) / len(won)
        cells = f"{statistics.median(choices):.0f} | {spread(minutes)} | {unwon:.0%} | {spread(among_people)}"
        print(f"| {game.id}, {form} | {cells} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
