# mypyc: compiled
"""The kinds of event that the rules tell, each with its facts."""

from typing import Final

DEALT: Final = "dealt"  # seat; secret: card
TURN: Final = "turn"  # seat, number of the turn, actions
DRAWS: Final = "draws"  # seat
DREW: Final = "drew"  # seat; secret: card
PLACED: Final = "placed"  # seat, place, whether the card is stolen; secret: card
CHALLENGED: Final = "challenged"  # seat, lane, attacker, defender
GOD: Final = "god"  # seat, lane, actions left
RECALLED: Final = "recalled"  # seat, the Pegasus spent or NO_CARD, lane
PEGASUS_AT_FIGURE: Final = "pegasus-at-figure"  # seat, Pegasus, lane
PEGASUS_AT_CARD: Final = "pegasus-at-card"  # seat, Pegasus, lane, defender
PEGASUS_AT_HAND: Final = "pegasus-at-hand"  # seat, Pegasus
PICKED: Final = "picked"  # seat that held it, card, whether it is to be put in a lane
PUT: Final = "put"  # seat that picked it, lane, card
PYTHIA_AT_LANE: Final = "pythia-at-lane"  # seat, lane, the other's cards there, front first
PYTHIA_AT_HAND: Final = "pythia-at-hand"  # seat; secret: the other hand
EXPOSED: Final = "exposed"  # seat that held it, the 7 that Pythia saw
SIRENS: Final = "sirens"  # seat, card as its new holder names it
HADES: Final = "hades"  # seat, whether the card is stolen; secret: card
PERSEPHONE: Final = "persephone"  # seat, each Pegasus taken back
DIONYSUS: Final = "dionysus"  # seat, from which place, to which place
LANE_LOST: Final = "lane-lost"  # seat, lane, its cards there, front first
HAND_LOST: Final = "hand-lost"  # seat, its cards
TOPPED: Final = "topped"  # seat, card
EMPTY_FIELD: Final = "empty-field"  # seat that loses
NO_ACTION: Final = "no-action"  # seat that loses
