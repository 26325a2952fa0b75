# mypyc: compiled
"""The options, in the form in which the rules use them."""

from typing import final

from mypy_extensions import i64

from spieltisch.core.options import Options
from spieltisch.games.kafkas_halle.rules.cards import heap_of
from spieltisch.games.kafkas_halle.rules.hall import Hall
from spieltisch.games.kafkas_halle.rules.layout import BLOCKS, DARK_BARRIERS, LAYOUT, LIGHT_BARRIERS
from spieltisch.games.kafkas_halle.rules.options import CARDS


@final
class Variant:
    def __init__(self, options: Options) -> None:
        self.hall = Hall(
            int(options["players"]),
            [place[0] for place in BLOCKS.places(options)],
            LIGHT_BARRIERS.places(options),
            DARK_BARRIERS.places(options),
            is_printed=all(options[option.name] == option.default for option in LAYOUT),
        )
        counts = list(CARDS.counts(options).values())
        self.deck: i64 = heap_of(tuple([card for card, copies in enumerate(counts) for _ in range(copies)]))
        self.most_copies: i64 = max(counts)
        self.hand_size: i64 = int(options["hand"])
        self.actions: i64 = int(options["actions"])
        self.may_despair = bool(options["despair"])
        self.max_turns: i64 = int(options["max_turns"])
