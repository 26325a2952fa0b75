"""Which rule forbids a step."""

from spieltisch.core.errors import Phrase
from spieltisch.core.position import CHANCE
from spieltisch.games.kafkas_halle.rules.actions import (
    ALLOW,
    END,
    NOBODY,
    REDRAW,
    VETO,
    card_of,
    given,
    is_despair,
    is_draw,
    is_play,
    is_trade,
    taken,
    target_of,
)
from spieltisch.games.kafkas_halle.rules.card_names import CARD_NAMES
from spieltisch.games.kafkas_halle.rules.cards import PULL, SWAP, copies, cost, total
from spieltisch.games.kafkas_halle.rules.position import ANSWERING, TRADING, KafkaPosition


def refusal(position: KafkaPosition, action: int) -> Phrase:
    if position.actor == CHANCE:
        if is_draw(action):
            return Phrase("No such permit is left in the deck.")
        return Phrase("A permit must be drawn first.")
    if is_draw(action):
        return Phrase("Permits are drawn only to replace those that were played or handed in.")
    if position.phase == ANSWERING:
        return _no_answer(position, action)
    if position.phase == TRADING:
        return _no_trade(position, action)
    if is_trade(action):
        return Phrase("To trade, first play the permit {card}.", card=CARD_NAMES[SWAP])
    if action in (ALLOW, VETO):
        return Phrase("No permit is waiting for your answer.")
    if action == END:
        return Phrase("All actions must be spent. If no permit suits you, redraw.")
    if action == REDRAW:
        return _no_actions()
    if is_despair(action):
        return _no_despair(position, card_of(action))
    return _no_play(position, card_of(action), target_of(action))


def _not_held(card: int) -> Phrase:
    return Phrase("You do not hold the permit {card}.", card=CARD_NAMES[card])


def _no_actions() -> Phrase:
    return Phrase("You have no action left in this turn.")


def _no_answer(position: KafkaPosition, action: int) -> Phrase:
    if action == VETO:
        return Phrase(
            "Only the permit {veto} stops {card}, and you do not hold it.",
            veto=CARD_NAMES[position.veto_card(position.vetoes)],
            card=CARD_NAMES[position.answered()],
        )
    if is_play(action) and cost(card_of(action)) == 0:
        return Phrase("Just answer with a veto: the fitting permit is played for you.")
    return Phrase("First allow or veto the permit {card}.", card=CARD_NAMES[position.answered()])


def _no_trade(position: KafkaPosition, action: int) -> Phrase:
    if not is_trade(action):
        return Phrase("You have seen the other hand, so you must now trade a permit.")
    if not copies(position.hand(position.player), given(action)):
        return _not_held(given(action))
    return Phrase("The other hand does not hold the permit {card}.", card=CARD_NAMES[taken(action)])


def _no_despair(position: KafkaPosition, card: int) -> Phrase:
    if not position.may_despair:
        return Phrase("This game is played without the option despair.")
    if total(position.hand(position.player)) < 2:
        return Phrase("You cannot give up your last permit.")
    return _not_held(card)


def _no_play(position: KafkaPosition, card: int, target: int) -> Phrase:
    if cost(card) == 0:
        return Phrase("A veto is played only in answer to another player's permit.")
    if not copies(position.hand(position.player), card):
        return _not_held(card)
    if card in (PULL, SWAP) and position.seats == 1:
        return Phrase("{card} needs another player, and you are alone in the hall.", card=CARD_NAMES[card])
    if position.actions == 0:
        return _no_actions()
    if position.actions < cost(card):
        return Phrase("{card} takes two actions, and you have only one left.", card=CARD_NAMES[card])
    if target == NOBODY:
        return Phrase("Say on which player you play {card}.", card=CARD_NAMES[card])
    if target == position.player:
        return Phrase("{card} can only be played on another player.", card=CARD_NAMES[card])
    return Phrase("Nobody has that seat in this game.")
