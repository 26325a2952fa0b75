"""Which results are certain: those within this turn that no veto can change."""

from collections.abc import Sequence

from spieltisch.bots.foresight import Foresight
from spieltisch.core.bits import has
from spieltisch.core.position import OVER
from spieltisch.games.kafkas_halle.coach.foresight import most_held, plans, possible_vetoers, resolved
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules import actions
from spieltisch.games.kafkas_halle.rules.cards import VETO_MANIPULATE, copies, one, total, veto_against
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition
from spieltisch.games.kafkas_halle.text.presenter import not_yet_seen

# A permit, a veto and the veto of that are each replaced.
DRAWS_FOR_A_PERMIT = 3


class KafkaForesight(Foresight[KafkaKnowledge]):
    def turns_left(self) -> int:
        return self.view.imagined.max_turns - self.view.imagined.turns

    def wins(self, action: int) -> bool | None:
        position = self.view.imagined
        seat, after, hand = position.actor, resolved(position, action), self._kept(action)
        if after.actor == OVER and not has(after.winners, seat):
            # A veto gives no action back, so it cannot save a turn that is the last.
            ends_anyway = not after.winners and action not in (actions.ALLOW, actions.VETO)
            return False if ends_anyway or not possible_vetoers(self.view, action) else None
        for plan in plans(after, seat, hand, position.turns, despair=True):
            if has(plan.end.winners, seat) and self._is_unstoppable(action, after, hand, plan.actions):
                return True
        return None

    def _kept(self, action: int) -> int:
        """The permits that are in the hand after the step, without those that it draws."""
        position = self.view.imagined
        hand = position.hand(position.actor)
        if actions.is_trade(action):
            return hand - one(actions.given(action)) + one(actions.taken(action))
        if actions.is_play(action) or actions.is_despair(action):
            return hand - one(actions.card_of(action))
        if action == actions.VETO:
            return hand - one(position.veto_card(position.vetoes))
        return 0 if action == actions.REDRAW else hand

    def _is_unstoppable(self, action: int, after: KafkaPosition, hand: int, plan: Sequence[int]) -> bool:
        """Each permit that may be vetoed needs a veto of that veto. Who vetoes may draw any card."""
        position, knowledge = self.view.imagined, self.view.knowledge
        others = [seat for seat in range(position.seats) if seat != position.actor]
        traded = actions.is_trade(action)

        def may_hold(seat: int, veto: int) -> bool:
            if traded and seat == position.target:
                return copies(after.hand(seat), veto) > 0
            return most_held(knowledge, seat, veto) > 0

        about = not_yet_seen(self.view) + sum(knowledge.hands.certain(seat) for seat in others)
        if traded:
            about += position.hand(position.actor) - hand
        vetoed = int(bool(possible_vetoers(self.view, action)))
        for step in filter(actions.is_play, plan):
            veto = veto_against(actions.card_of(step))
            vetoed += copies(about, veto) > 0 if vetoed else any(may_hold(seat, veto) for seat in others)
        if not vetoed:
            return True
        reshuffles = total(position.deck) < DRAWS_FOR_A_PERMIT * (1 + len(plan))
        spare = copies(hand, VETO_MANIPULATE) - plan.count(actions.DESPAIR + VETO_MANIPULATE)
        return vetoed <= spare and not copies(about, VETO_MANIPULATE) and not reshuffles
