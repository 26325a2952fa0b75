"""How the levels play Twilight."""

from spieltisch.bots.levels import Level, Levels
from spieltisch.core.bits import listed
from spieltisch.games.twilight.bots.heuristics import cult_leads, opponent_is_asked, worth
from spieltisch.games.twilight.rules.actions import ASK, PLAY
from spieltisch.games.twilight.rules.position import TwilightPosition

# By the rules of thumb, a card may be worth so much less than the best. It is about two souls.
MARGIN = 2


class TwilightLevels(Levels[TwilightPosition]):
    table = (
        Level(0, forgets=0.7, overlooks=0.9),
        Level(0, forgets=0.55, overlooks=0.55),
        Level(0, forgets=0.35, overlooks=0.3),
        Level(0, forgets=0.15, overlooks=0.13),
        Level(2, forgets=0.03, overlooks=0.03),
        Level(100),
    )

    reach = 5

    def plausible(self, position: TwilightPosition) -> list[int]:
        """A partner bears every slip, so none is a card that plainly hurts the team."""
        sign = -1 if opponent_is_asked(position) else 1
        trick = position.rank_to_beat(), cult_leads(position), position.cards_in_trick()
        gains = {card: sign * worth(card, *trick) for card in listed(position.playable())}
        asks = [ASK + place for place in listed(position.askable())]
        least = 0 if asks else max(gains.values()) - MARGIN
        return [PLAY + card for card, gain in gains.items() if gain >= least] + asks
