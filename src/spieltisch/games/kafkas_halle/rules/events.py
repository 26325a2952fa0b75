# mypyc: compiled
"""The kinds of event that the rules tell, each with its facts."""

from typing import Final

TURN_BEGINS: Final = "turn-begins"  # number of the turn, seat
PLAYED: Final = "played"  # seat, card, target
REDREW: Final = "redrew"  # seat, the cards handed in
DESPAIRED: Final = "despaired"  # seat, card, number of cards left
ENDED: Final = "ended"  # seat
LAPSED: Final = "lapsed"  # seat, run-ups

DRAWN: Final = "drawn"  # seat; secret: the card that replaces a played one
DEALT: Final = "dealt"  # seat; secret: one card of a new hand
NEW_HAND: Final = "new-hand"  # seat; secret: the hand, once it is complete
RESHUFFLED: Final = "reshuffled"  # size of the new deck

ALLOWED: Final = "allowed"  # seat
VETOED: Final = "vetoed"  # seat, its veto card, the seat and the card that it answers
FORBIDDEN: Final = "forbidden"  # player, card, number of vetoes
UPHELD: Final = "upheld"  # player, card, number of vetoes

MOVED: Final = "moved"  # seat, from, to, run-ups
STUCK: Final = "stuck"  # seat, from, the square aimed at, its ground, the piece on it
SLID: Final = "slid"  # seat, card, target, then for each piece that slid: piece, from, to
RAN_UP: Final = "ran-up"  # seat, run-ups
TURNED: Final = "turned"  # card, the hall's quarter turns in all
GAINED: Final = "gained"  # seat, actions left
SHOWN: Final = "shown"  # seat, target; secret: the target's hand
TRADED: Final = "traded"  # seat, target; secret: the card given, the card taken
