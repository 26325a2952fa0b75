# mypyc: compiled
"""The kinds of event that the rules tell, each with its facts."""

from typing import Final

DEALT: Final = "dealt"  # place, cult; secret: card
DEALT_OPEN: Final = "dealt-open"  # place, card
DEAL_BEGINS: Final = "deal-begins"  # deal, leading place
ASKED: Final = "asked"  # deal, asking place, asked place
PLAYED: Final = "played"  # deal, place it counts for, place that held it, card
TRICK_WAITS: Final = "trick-waits"  # deal, leading place, purgatory, number of the trick
TRICK_TAKEN: Final = "trick-taken"  # deal, place, top card, the trick's cards, the cards that waited
SCORED: Final = "scored"  # deal, cult, souls, multiplier
TOTALS: Final = "totals"  # each party's total
