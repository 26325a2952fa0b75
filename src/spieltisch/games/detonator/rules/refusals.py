"""Which rule forbids a step."""

from spieltisch.core.errors import Phrase
from spieltisch.core.position import CHANCE
from spieltisch.games.detonator.rules.actions import DEAL, DETONATE, DRAW, FLIP, PLAY, YIELD, rank_of, verb_of
from spieltisch.games.detonator.rules.cards import JOKER, copies
from spieltisch.games.detonator.rules.position import DetonatorPosition


def refusal(position: DetonatorPosition, action: int) -> Phrase:
    verb, rank = verb_of(action), rank_of(action)
    if action < DETONATE and not copies(position.variant.deck, rank):
        if rank == JOKER:
            return Phrase("This game is played without jokers.")
        return Phrase("This game is played without that card.")
    if position.actor == CHANCE:
        if action < DETONATE and verb == position.chance_verb:
            return Phrase("No such card is left in the stock.")
        return _chance_is_due(position.chance_verb)
    if action == YIELD:
        return _no_yielding(position)
    if action >= DETONATE:
        return _no_detonating(position, action - DETONATE)
    if verb == PLAY:
        return _no_playing(position, rank)
    if verb == DRAW:
        return Phrase("A card is drawn only after a player yields.")
    return Phrase("Cards are dealt and turned up only before the first turn.")


def _chance_is_due(verb: int) -> Phrase:
    if verb == DEAL:
        return Phrase("Everyone must be dealt their cards first.")
    if verb == FLIP:
        return Phrase("A card must be turned up first, to start the pile.")
    return Phrase("A card must be drawn first, for the player who yielded.")


def _no_yielding(position: DetonatorPosition) -> Phrase:
    if not position.pile:
        return Phrase("The pile is empty, so you must lead a card.")
    if position.high_enough():
        return Phrase("You may yield only if you hold no card as high as the top card.")
    return Phrase("Your lowest card is a 7 and the pile is armed, so you must detonate.")


def _no_detonating(position: DetonatorPosition, victim: int) -> Phrase:
    if not position.armed():
        return Phrase(
            "Only an armed pile, one of {n} or more cards, can be detonated.", n=position.variant.fuse
        )
    if not position.may_detonate():
        return Phrase("You need a 7 to detonate.")
    if victim == position.turn:
        return Phrase("You cannot dump the pile on yourself.")
    return Phrase("Nobody sits in that seat.")


def _no_playing(position: DetonatorPosition, rank: int) -> Phrase:
    if not copies(position.hand(position.turn), rank):
        return Phrase("That card is not in your hand.")
    if rank == position.variant.seven and position.armed():
        return Phrase("On an armed pile a 7 always detonates: say who gets the pile.")
    return Phrase("Your card must be at least as high as the top card.")
