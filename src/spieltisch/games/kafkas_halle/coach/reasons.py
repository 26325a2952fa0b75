"""What speaks for a step: what it does to the ways to the exits, in this turn's plan, and to the hands."""

from collections.abc import Iterator, Sequence

from spieltisch.authoring.coach import SAMPLES, TELLING_GAP, Reason, ReasonFinder, percent
from spieltisch.core.bits import has, lowest
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.core.position import OVER
from spieltisch.games.kafkas_halle.bots.heuristics import is_idle_play
from spieltisch.games.kafkas_halle.coach.foresight import (
    Plan,
    best_plan,
    can_finish,
    lead,
    leading_nearer,
    most_held,
    possible_vetoers,
    resolved,
    route,
)
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules import actions
from spieltisch.games.kafkas_halle.rules.cards import (
    EXTRA,
    FORWARD,
    RUN_UP,
    SWAP,
    TURN,
    VETO_MOVE,
    category,
    copies,
    is_direction,
    kinds_in,
    one,
    shifts_pieces,
    total,
    veto_against,
)
from spieltisch.games.kafkas_halle.rules.hall import square_of
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition
from spieltisch.games.kafkas_halle.text.perspective import Perspective
from spieltisch.games.kafkas_halle.text.presenter import not_yet_seen

# From further away, a player seldom reaches the exit in one turn.
WITHIN_REACH = 3


class KafkaReasonFinder(ReasonFinder[KafkaKnowledge]):
    def __init__(self, view: View[KafkaKnowledge], action: int, rivals: Sequence[int], seed: int) -> None:
        super().__init__(view, action, rivals, seed)
        self.position = view.imagined
        self.seat = self.position.actor
        self.hand = self.position.hand(self.seat)
        self.others = [seat for seat in range(self.position.seats) if seat != self.seat]

    def reasons(self) -> Iterator[Reason]:
        action, rivals = self.action, self.rivals
        after = resolved(self.position, action)
        if has(after.winners, self.seat):
            yield Reason("exit-unless-vetoed" if possible_vetoers(self.view, action) else "exit")
            if actions.is_play(action) and self.others:
                yield Reason("vetoes-out", (self._vetoes_out(actions.card_of(action)),))
        elif after.actor == OVER:
            return
        elif action in (actions.ALLOW, actions.VETO):
            yield from self._of_answering(action)
        elif actions.is_trade(action):
            yield from self._of_trading(actions.given(action), actions.taken(action))
        elif action == actions.REDRAW:
            yield from self._of_redrawing()
        elif action == actions.END:
            if self.position.dispensable():
                yield Reason("keeps-permits", (total(self.hand),))
        else:
            yield from list(self._of_playing(action, after, rivals)) or self._of_idling(action, after)

    def _vetoes_out(self, card: int) -> int:
        """Those that another player may hold."""
        veto, knowledge = veto_against(card), self.view.knowledge
        about = not_yet_seen(self.view) + sum(knowledge.hands.certain(seat) for seat in self.others)
        return min(copies(about, veto), sum(most_held(knowledge, seat, veto) for seat in self.others))

    def _of_playing(self, action: int, after: KafkaPosition, rivals: Sequence[int]) -> Iterator[Reason]:
        position, seat, card = self.position, self.seat, actions.card_of(action)
        rest = self.hand - one(card)
        plan = best_plan(after, seat, rest, position.turns)
        enables = lead(plan.end, seat) > lead(best_plan(position, seat, rest, position.turns).end, seat)
        if has(plan.end.winners, seat):
            yield Reason("plan-exit", plan.actions)
        yield from self._of_threats(after)
        yield from self._changes(position, after)
        prepared = (
            list(self._of_plan(plan, after)) if plan.actions and enables and not plan.end.winners else []
        )
        yield from prepared
        if not actions.is_play(action):
            return
        if category(card) == TURN:
            turning = self._of_turning(after, rest)
            yield from (reason for reason in turning if reason.kind != "aligns" or not prepared)
        elif card == EXTRA:
            yield Reason("gains", (after.actions, position.actions))
        elif card == SWAP:
            yield from self._of_swapping(actions.target_of(action))
        elif card == RUN_UP and after.run_ups and not plan.actions:
            yield Reason("leap-hope", (after.run_ups + 1,))
        for rival in rivals:
            if (winners := resolved(position, rival).winners) and not has(winners, seat):
                yield Reason("rival-loses", (rival, lowest(winners)))

    def _of_idling(self, action: int, after: KafkaPosition) -> Iterator[Reason]:
        position, seat, card = self.position, self.seat, actions.card_of(action)
        if not actions.is_play(action):
            return
        kept = self._worth_keeping(after, self.hand - one(card))
        if is_idle_play(position, action):
            yield Reason("idles", (card, *kept))
        elif self._squares_off(after) < self._squares_off(position):
            yield Reason("closes-in", (square_of(after.pieces, seat), self._squares_off(after)))
        elif route(after, seat).is_as_good_as(route(position, seat)):
            yield Reason("cycles", (card, *kept))

    def _squares_off(self, position: KafkaPosition) -> int:
        perspective = Perspective(position, self.seat)
        return sum(squares for _, squares in perspective.offsets(perspective.goal))

    def _worth_keeping(self, position: KafkaPosition, hand: int) -> list[int]:
        useful = [*leading_nearer(position, self.seat), EXTRA]
        return [card for card in kinds_in(hand) if card in useful or (card >= VETO_MOVE and self.others)]

    def _changes(self, before: KafkaPosition, after: KafkaPosition) -> Iterator[Reason]:
        """Those that are good for the seat."""
        if before.pieces == after.pieces:
            return
        old, new = route(before, self.seat), route(after, self.seat)
        if new.is_shorter_than(old):
            yield Reason("nearer", (square_of(after.pieces, self.seat), new.steps, old.steps))
        elif new.clear and not old.clear:
            yield Reason("clears")
        for other in self.others:
            old, new = route(before, other), route(after, other)
            if old.clear and not new.clear:
                yield Reason("blocks", (other,))
            elif old.is_shorter_than(new):
                yield Reason("sets-back", (other, new.steps, old.steps))

    def _of_plan(self, plan: Plan, after: KafkaPosition) -> Iterator[Reason]:
        for kind, facts in self._changes(after, plan.end):
            if kind in ("nearer", "sets-back"):
                yield Reason(f"plan-{kind}", (*facts, *plan.actions))
                return

    def _of_threats(self, after: KafkaPosition) -> Iterator[Reason]:
        position = self.position
        # Despair buys actions, which `can_finish` leaves out.
        if (after.pieces, after.quarters) == (position.pieces, position.quarters) or position.may_despair:
            return
        for other in self.others:
            has_turn = position.turns + (other - self.seat) % position.seats < position.max_turns
            if has_turn and route(position, other).steps <= WITHIN_REACH:
                dice = Dice(("reasons", self.seed))
                samples = [self.view.knowledge.sample(dice) for _ in range(SAMPLES)]
                old, new = (
                    percent(can_finish(deal, hall, other) for deal in samples) for hall in (position, after)
                )
                if old - new >= TELLING_GAP:
                    yield Reason("averts", (other, new, old))

    def _of_turning(self, after: KafkaPosition, hand: int) -> Iterator[Reason]:
        old, new = leading_nearer(self.position, self.seat), leading_nearer(after, self.seat)
        held = [card for card in new if copies(hand, card)]
        if len(held) > sum(copies(hand, card) > 0 for card in old):
            yield Reason("aligns", held)
        elif new and FORWARD in old and FORWARD not in new:
            yield Reason("cheap-ways", new)
        for other in self.others:
            old, new = leading_nearer(self.position, other), leading_nearer(after, other)
            known = self.view.knowledge.hands.certain(other)
            if spoilt := [card for card in old if card not in new and copies(known, card)]:
                yield Reason("spoils", (other, spoilt[0]))
            elif FORWARD in new and FORWARD not in old:
                yield Reason("dear-ways", (other, len(new)))

    def _of_swapping(self, other: int) -> Iterator[Reason]:
        known = self.view.knowledge.hands.certain(other)
        if wanted := self._worth_keeping(self.position, known):
            yield Reason("knows", (other, wanted[0]))
        yield Reason("looks", (other,))

    def _of_redrawing(self) -> Iterator[Reason]:
        useful, unseen = leading_nearer(self.position, self.seat), not_yet_seen(self.view)
        if not any(copies(self.hand, card) for card in useful):
            yield Reason("no-way-on")
        elif (
            all(card == FORWARD for card in useful if copies(self.hand, card)) and self.position.actions == 1
        ):
            yield Reason("too-dear")
        if useful and (left := sum(copies(unseen, card) for card in useful)):
            yield Reason("fishes", (left, total(unseen), *useful))
        yield Reason("new-hand", (total(self.hand),))

    def _of_trading(self, give: int, take: int) -> Iterator[Reason]:
        position, other = self.position, self.position.target
        after = resolved(position, actions.trading(give, take))
        plan = best_plan(after, self.seat, after.hand(self.seat), position.turns)
        theirs = leading_nearer(position, other)
        if has(plan.end.winners, self.seat):
            yield Reason("plan-exit", plan.actions)
        if give == take:
            yield Reason("same-trade")
            return
        if take in leading_nearer(after, self.seat):
            yield Reason("takes-useful", (take,))
        if take in theirs:
            yield Reason("disarms", (other, take))
        if take >= VETO_MOVE or take == EXTRA:
            yield Reason("takes-strong", (other, take))
        if is_direction(give) and give not in theirs:
            yield Reason("gives-useless", (other, give))
        elif give not in self._worth_keeping(after, self.hand):
            yield Reason("gives-spare", (give,))

    def _of_answering(self, action: int) -> Iterator[Reason]:
        position, card, player = self.position, self.position.card, self.position.player
        after = resolved(position, action)
        otherwise = (
            resolved(position, actions.ALLOW + actions.VETO - action) if position.can_veto() else after
        )
        if otherwise.winners and not has(otherwise.winners, self.seat):
            yield Reason("stops-exit", (lowest(otherwise.winners),))
        elif position.is_forbidden() == (action == actions.ALLOW):
            if action == actions.VETO:
                yield from self._of_stopping(after, otherwise)
        else:
            yield from self._changes(position, after)
            if player == self.seat:
                if action == actions.VETO:
                    yield Reason("upholds", (card,))
            elif shifts_pieces(card) and after.pieces == position.pieces:
                yield Reason("harmless", (card,))
            elif shifts_pieces(card) and self._gains_nothing(player, after):
                yield Reason("no-gain", (player, card))
        if action == actions.ALLOW and position.can_veto():
            nearest = min(self.others, key=lambda other: route(after, other).steps)
            yield Reason(
                "saves-veto", (position.veto_card(position.vetoes), nearest, route(after, nearest).steps)
            )

    def _gains_nothing(self, player: int, after: KafkaPosition) -> bool:
        no_nearer = route(self.position, player).is_as_good_as(route(after, player))
        return no_nearer and route(after, self.seat).is_as_good_as(route(self.position, self.seat))

    def _of_stopping(self, after: KafkaPosition, otherwise: KafkaPosition) -> Iterator[Reason]:
        position, card, player = self.position, self.position.card, self.position.player
        now, then = route(position, player), route(otherwise, player)
        if then.is_shorter_than(now):
            yield Reason("stops-nearer", (player, now.steps, then.steps))
        now, then = route(position, self.seat), route(otherwise, self.seat)
        if now.is_shorter_than(then):
            yield Reason("stops-setback", (now.steps, then.steps))
        elif now.clear and not then.clear:
            yield Reason("stops-block")
        old, new = leading_nearer(after, self.seat), leading_nearer(otherwise, self.seat)
        if kept := [move for move in old if move not in new and copies(self.hand, move)]:
            yield Reason("stays-useful", kept)
        yield Reason("wastes", (player, card))
