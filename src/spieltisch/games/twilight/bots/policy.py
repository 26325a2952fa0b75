# mypyc: compiled
"""How `easy` and `search` play Twilight."""

from typing import final

from mypy_extensions import i64

from spieltisch.bots.policy import Policy
from spieltisch.core.bits import has
from spieltisch.core.dice import Dice
from spieltisch.core.position import CHANCE, OVER, Knowledge
from spieltisch.games.twilight.bots.heuristics import choose_card, does_harm, opponent_is_asked
from spieltisch.games.twilight.rules.actions import ASK, PLAY
from spieltisch.games.twilight.rules.cards import MOON
from spieltisch.games.twilight.rules.match import cult_at
from spieltisch.games.twilight.rules.position import TwilightPosition


@final
class TwilightPolicy(Policy[TwilightPosition]):
    def __init__(self, knowledge: Knowledge[TwilightPosition]) -> None:
        super().__init__(knowledge)
        self.exploration = 0.15

    def playout_action(self, position: TwilightPosition, dice: Dice) -> i64:
        """An asked opponent brings the least helpful card; all else is random."""
        if opponent_is_asked(position):
            return PLAY + choose_card(position, dice)
        return dice.member(position.choices())

    def easy_action(self, position: TwilightPosition, dice: Dice) -> i64:
        """Bring a card that is good for the cult, and with none ask someone else."""
        if position.playable() == 0:
            return ASK + dice.member(position.askable())
        card = choose_card(position, dice)
        if position.askable() and does_harm(position, card):
            return ASK + dice.member(position.askable())
        return PLAY + card

    def at_horizon(self, position: TwilightPosition) -> bool:
        return position.actor == CHANCE

    def value(self, position: TwilightPosition, seat: i64) -> float:
        """Half for the match and half for the deal just scored, so a lost match is still played well."""
        deal = position.deal if position.actor == OVER else position.deal - 1
        cult = cult_at(position.match.place_of(seat, deal))
        lead = position.moon_lead if cult == MOON else -position.moon_lead
        match = 0.5 if position.winners == 0 else 1.0 if has(position.winners, seat) else 0.0
        return 0.5 * match + 0.25 + float(lead) / max(1.0, 4.0 * float(position.match.best_score))
