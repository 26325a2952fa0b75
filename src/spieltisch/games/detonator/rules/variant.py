# mypyc: compiled
"""What the options settle for a whole game."""

from typing import final

from mypy_extensions import i64

from spieltisch.core.options import Options
from spieltisch.games.detonator.rules.cards import DECKS, deck_of
from spieltisch.games.detonator.rules.options import CARDS


@final
class Variant:
    def __init__(self, options: Options) -> None:
        self.players: i64 = int(options["players"])
        self.names = DECKS[str(options["deck"])]
        self.deck: i64 = deck_of([*CARDS.counts(options).values(), int(options["jokers"])])
        self.hand_size: i64 = int(options["hand"])
        # The pile is armed with so many cards or more.
        self.fuse: i64 = int(options["fuse"])
        self.seven: i64 = self.names.index("7")
        self.dumps_all = options["dump"] == "all"
        self.max_turns: i64 = int(options["max_turns"])
        self.fewest_wins = bool(options["fewest_wins"])
