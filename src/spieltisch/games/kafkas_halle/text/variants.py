"""A variant in words, and in the rules page."""

import re
from itertools import pairwise

from spieltisch.core.game import Game
from spieltisch.core.options import Options
from spieltisch.games.kafkas_halle.rules.cards import KINDS, NAMES
from spieltisch.games.kafkas_halle.rules.hall import BLOCK, CORNERS, FIRST_DARK, Hall, square_of
from spieltisch.games.kafkas_halle.rules.layout import BLOCKS, LIGHT_BARRIERS, Blocks
from spieltisch.games.kafkas_halle.rules.options import CARDS
from spieltisch.games.kafkas_halle.text.names import action_count, barrier_letters
from spieltisch.text.words import Words

# The first permit of each row in the rules' table.
ROWS = ("left", "forward", "run-up", "clockwise", "half-turn", "light", "pull", "extra", "swap", "veto-move")
RANK = re.compile(r"^([1-8])  ((?:\S ){7}\S)", re.MULTILINE)


def hall_differences(option: Blocks, options: Options, words: Words) -> list[str]:
    now, printed = str(options[option.name]).split(), option.default.split()
    if option is not BLOCKS:
        places = {"now": words.listing(now), "printed": words.listing(printed)}
        if option is LIGHT_BARRIERS:
            return [words.say("Light barriers: {now} instead of {printed}.", **places)]
        return [words.say("Dark barriers: {now} instead of {printed}.", **places)]
    if not now:
        return [words.say("There are no blocks.")]
    gone, new = sorted({*printed} - {*now}), sorted({*now} - {*printed})
    left_out = words.say_n(
        "The block on {squares} is left out.",
        "The blocks on {squares} are left out.",
        len(gone),
        squares=words.listing(gone),
    )
    added = words.say_n(
        "A block is added on {squares}.",
        "Blocks are added on {squares}.",
        len(new),
        squares=words.listing(new),
    )
    return [sentence for sentence, squares in ((left_out, gone), (added, new)) if squares]


def passages(game: Game, words: Words) -> dict[str, str]:
    changed, found = game.changed_options(), {}
    if "hand" in changed:
        found["hand"] = words.say_n("{n} secret permit", "{n} secret permits", int(changed["hand"]))
    if "actions" in changed:
        found["actions"] = action_count(words, int(changed["actions"]))
        if changed["actions"] == 1:
            found["first_turn"] = ""
    counts = list(CARDS.counts(game.options).values())
    for first, end in pairwise([*map(NAMES.index, ROWS), KINDS]):
        row = counts[first:end]
        alike = len(row) > 1 and len({*row}) == 1
        text = words.say("{n} each", n=row[0]) if alike else ", ".join(map(str, row))
        found[NAMES[first].replace("-", "_")] = text
    return found


def with_hall(page: str, hall: Hall, words: Words) -> str:
    """The rules page with this hall in its picture. The corners keep the page's signs."""
    letters = barrier_letters(words)
    barriers = {
        square_of(hall.opening, piece) + offset: letters["light" if piece < FIRST_DARK else "dark"]
        for piece in hall.barriers
        for offset in (0, hall.span(piece))
    }

    def redrawn(found: re.Match[str]) -> str:
        signs = (
            sign if square in CORNERS else "#" if hall.ground(square) == BLOCK else barriers.get(square, ".")
            for square, sign in enumerate(found[2].split(), 16 * (int(found[1]) - 1))
        )
        return f"{found[1]}  {' '.join(signs)}"

    return RANK.sub(redrawn, page)
