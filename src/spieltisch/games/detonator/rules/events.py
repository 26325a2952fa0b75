# mypyc: compiled
"""The kinds of event that the rules tell, each with its facts."""

from typing import Final

DEALT: Final = "dealt"  # seat; secret: rank
FLIPPED: Final = "flipped"  # seat that begins, rank
PLAYED: Final = "played"  # seat, rank, top card before
DETONATED: Final = "detonated"  # seat, rank of the 7, victim
DUMPED: Final = "dumped"  # victim, the rank of each card
YIELDED: Final = "yielded"  # seat, top card
DREW: Final = "drew"  # seat, cards left in the stock; secret from everyone: rank
PUT_AWAY: Final = "put-away"  # seat; secret: rank
LAID_LOWEST: Final = "laid-lowest"  # seat, rank
TOOK_UP: Final = "took-up"  # seat, number of cards; secret: the rank of each
