"""Which results of the match are certain, whoever holds and plays the cards that are left."""

from collections.abc import Iterable

from spieltisch.bots.foresight import Foresight
from spieltisch.core.bits import has, listed
from spieltisch.core.position import CHANCE, OVER
from spieltisch.games.twilight.coach.foresight import may_bring, unplayed
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules.actions import ASK, PLAY
from spieltisch.games.twilight.rules.cards import MOON, of_cult
from spieltisch.games.twilight.rules.match import cult_at
from spieltisch.games.twilight.rules.position import TwilightPosition

# From so many cards on, every order of them is tried. Before, only the trick is finished.
ENDGAME = 8


def scored_with_the_rest(position: TwilightPosition, cult: int) -> TwilightPosition:
    """As if the cult took all cards that are not yet taken."""
    end = position.copy()
    if cult == MOON:
        end.moon_taken = end.match.deck & ~end.sun_taken
    else:
        end.sun_taken = end.match.deck & ~end.moon_taken
    end.score_deal()
    return end


class TwilightForesight(Foresight[TwilightKnowledge]):
    def wins(self, action: int) -> bool | None:
        knowledge = self.view.knowledge
        position = knowledge.position
        cards = listed(may_bring(knowledge, action - ASK)) if action >= ASK else [action - PLAY]
        return self._after_any(position, cards)

    def _after_any(self, position: TwilightPosition, cards: Iterable[int]) -> bool | None:
        results = set()
        for card in cards:
            after = position.copy()
            after.apply(PLAY + card)
            results.add(self._result(after))
            if None in results or len(results) > 1:
                return None
        return results.pop()

    def _result(self, position: TwilightPosition) -> bool | None:
        seat = self.view.knowledge.position.actor
        if position.actor in (OVER, CHANCE):
            return has(position.winners, seat) if position.actor == OVER else None
        if (result := self._by_the_scores(position, seat)) is not None:
            return result
        if position.cards_in_trick() == 0 and position.played < position.match.cards - ENDGAME:
            return None
        return self._after_any(position, listed(of_cult(unplayed(position), cult_at(position.turn))))

    def _by_the_scores(self, position: TwilightPosition, seat: int) -> bool | None:
        """A further card never lowers a score. With `exact`, a higher score can be worse."""
        match = position.match
        if match.exact:
            return None
        cult = cult_at(match.place_of(seat, position.deal))
        if has(scored_with_the_rest(position, 1 - cult).winners, seat):
            return True
        best = scored_with_the_rest(position, cult)
        if best.actor != OVER or has(best.winners, seat):
            return None
        # If the winner scores with this cult, fewer points could keep the match going.
        rivals = any(
            cult_at(match.place_of(winner, position.deal)) != cult for winner in listed(best.winners)
        )
        return False if rivals or position.deal + 1 == match.max_deals else None
