"""Which rule forbids a step."""

from spieltisch.core.bits import has
from spieltisch.core.errors import Phrase
from spieltisch.core.position import CHANCE
from spieltisch.games.twilight.rules.actions import ASK, DEAL, PLAY
from spieltisch.games.twilight.rules.cards import MOON, cult_of
from spieltisch.games.twilight.rules.match import NOBODY, cult_at
from spieltisch.games.twilight.rules.position import TwilightPosition


def refusal(position: TwilightPosition, action: int) -> Phrase:
    card = action - (DEAL if action >= DEAL else PLAY)
    if not ASK <= action < DEAL and not has(position.match.deck, card):
        return Phrase("This game is played without that card.")
    if position.actor == CHANCE:
        if action < DEAL:
            return Phrase("All {n} cards must be dealt first.", n=position.match.cards)
        return Phrase("That card has already been dealt.")
    if action >= DEAL:
        return Phrase("Cards are dealt only before the first trick.")
    return _no_asking(position, action - ASK) if action >= ASK else _no_playing(position, card)


def _no_asking(position: TwilightPosition, place: int) -> Phrase:
    if position.asked != NOBODY:
        return Phrase("Whoever is asked must bring a card and cannot ask someone else.")
    if position.soloists_turn() and cult_at(place) == MOON:
        return Phrase("The soloist plays from both Moon hands without asking.")
    if place == position.turn:
        return Phrase("You can only ask someone else.")
    return Phrase("You can only ask someone who holds a card of your cult.")


def _no_playing(position: TwilightPosition, card: int) -> Phrase:
    if cult_of(card) != cult_at(position.turn):
        if cult_at(position.turn) == MOON:
            return Phrase("This turn counts for the Moon, so it needs a Moon card.")
        return Phrase("This turn counts for the Sun, so it needs a Sun card.")
    if position.asked != NOBODY:
        return Phrase("The card must come from the hand that was asked, and it is not there.")
    return Phrase("That card is not in your hand.")
