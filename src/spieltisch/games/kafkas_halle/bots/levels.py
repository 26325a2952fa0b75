"""How the levels play Kafkas Halle."""

from spieltisch.bots.levels import Level, Levels
from spieltisch.games.kafkas_halle.bots.heuristics import gain_by_veto, is_idle_play, merit
from spieltisch.games.kafkas_halle.rules.actions import VETO, card_of, is_despair, is_play, target_of
from spieltisch.games.kafkas_halle.rules.cards import RUN_UP
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition


class KafkaLevels(Levels[KafkaPosition]):
    table = (
        Level(0, forgets=0.68, overlooks=0.24),
        Level(0, forgets=0.48, overlooks=0.16),
        Level(0, forgets=0.26, overlooks=0.09),
        Level(0, forgets=0.08, overlooks=0.035),
        Level(2, forgets=0.045, overlooks=0.015),
        Level(25),
    )

    def plausible(self, position: KafkaPosition) -> list[int]:
        return [action for action in self.policy.candidates(position) if not is_absurd(position, action)]


def is_absurd(position: KafkaPosition, action: int) -> bool:
    """Nobody despairs by oversight, vetoes what helps them, or walks into a wall or away from the exit."""
    if action == VETO:
        return gain_by_veto(position) <= 0
    if not is_play(action):
        return is_despair(action)
    card = card_of(action)
    least = 1 if card == RUN_UP else 0
    return is_idle_play(position, action) or merit(position, card, target_of(action), True) < least
