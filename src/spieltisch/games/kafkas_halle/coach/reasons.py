"""What speaks for a step: what it does to the ways to the exits, in this turn's plan, and to the hands."""

from collections.abc import Iterator, Sequence

from spieltisch.authoring.coach import SAMPLES, TELLING_GAP, Reason, percent
from spieltisch.core.bits import has, lowest
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.games.kafkas_halle.bots.heuristics import marks_time
from spieltisch.games.kafkas_halle.coach.plans import (
    Plan,
    best_plan,
    can_finish,
    distance,
    leading_nearer,
    standing,
    through,
)
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules import steps
from spieltisch.games.kafkas_halle.rules.cards import (
    EXTRA,
    FORWARD,
    RUN_UP,
    SWAP,
    TURN,
    VETO_MOVE,
    cards_in,
    category,
    copies,
    distinct,
    one,
    shifts_pieces,
    total,
    veto_against,
)
from spieltisch.games.kafkas_halle.rules.hall import square_of
from spieltisch.games.kafkas_halle.rules.position import KafkaPosition
from spieltisch.games.kafkas_halle.text.presenter import not_yet_seen
from spieltisch.games.kafkas_halle.text.ways import Sightlines

# From further away, a player seldom reaches the exit in one turn.
WITHIN_REACH = 3


class ReasonFinder:
    def __init__(self, view: View[KafkaKnowledge], seed: int) -> None:
        self.view, self.seed, self.table = view, seed, view.imagined
        self.seat = self.table.actor
        self.hand = self.table.hand(self.seat)
        self.others = [seat for seat in range(self.table.seats) if seat != self.seat]

    def reasons(self, action: int, rivals: Sequence[int]) -> Iterator[Reason]:
        after = through(self.table, action)
        if has(after.winners, self.seat):
            yield Reason("exit")
            if steps.is_play(action) and self.others:
                yield Reason("vetoes-out", (self._vetoes_out(steps.card_of(action)),))
        elif action in (steps.ALLOW, steps.VETO):
            yield from self._of_answering(action)
        elif action >= steps.TRADE:
            yield from self._of_trading(steps.given(action), steps.taken(action))
        elif action == steps.REDRAW:
            yield from self._of_redrawing()
        elif action == steps.END:
            if self.table.dispensable():
                yield Reason("keeps-permits", (total(self.hand),))
        elif not after.winners:
            yield from list(self._of_playing(action, after, rivals)) or self._of_marking_time(action, after)

    def _vetoes_out(self, card: int) -> int:
        """Those that another player may hold."""
        veto, hands = veto_against(card), self.view.knowledge.hands
        return copies(not_yet_seen(self.view) + sum(hands.certain(seat) for seat in self.others), veto)

    def _of_playing(self, action: int, after: KafkaPosition, rivals: Sequence[int]) -> Iterator[Reason]:
        table, seat, card = self.table, self.seat, steps.card_of(action)
        rest = self.hand - one(card)
        plan = best_plan(after, seat, rest, table.turns)
        enables = standing(plan.end, seat) > standing(best_plan(table, seat, rest, table.turns).end, seat)
        if has(plan.end.winners, seat):
            yield Reason("plan-exit", plan.actions)
        yield from self._of_threats(after)
        yield from self._changes(table, after)
        prepared = (
            list(self._of_plan(plan, after)) if plan.actions and enables and not plan.end.winners else []
        )
        yield from prepared
        if not steps.is_play(action):
            return
        if category(card) == TURN:
            turning = self._of_turning(after, rest)
            yield from (reason for reason in turning if reason.kind != "aligns" or not prepared)
        elif card == EXTRA:
            yield Reason("gains", (after.actions, table.actions))
        elif card == SWAP:
            yield from self._of_swapping(steps.target_of(action))
        elif card == RUN_UP and after.run_ups and not plan.actions:
            yield Reason("leap-hope", (after.run_ups + 1,))
        for rival in rivals:
            if (winners := through(table, rival).winners) and not has(winners, seat):
                yield Reason("rival-loses", (rival, lowest(winners)))

    def _of_marking_time(self, action: int, after: KafkaPosition) -> Iterator[Reason]:
        table, seat, card = self.table, self.seat, steps.card_of(action)
        if not steps.is_play(action):
            return
        kept = self._worth_keeping(after, self.hand - one(card))
        if marks_time(table, action):
            yield Reason("idles", (card, *kept))
        elif self._squares_off(after) < self._squares_off(table):
            yield Reason("closes-in", (square_of(after.pieces, seat), self._squares_off(after)))
        elif distance(after, seat).steps <= distance(table, seat).steps:
            yield Reason("cycles", (card, *kept))

    def _squares_off(self, position: KafkaPosition) -> int:
        sight = Sightlines(position, self.seat)
        return sum(squares for _, squares in sight.offsets(sight.goal))

    def _worth_keeping(self, position: KafkaPosition, hand: int) -> list[int]:
        useful = [*leading_nearer(position, self.seat), EXTRA]
        return [
            card for card in cards_in(distinct(hand)) if card in useful or (card >= VETO_MOVE and self.others)
        ]

    def _changes(self, before: KafkaPosition, after: KafkaPosition) -> Iterator[Reason]:
        """Those that are good for the seat."""
        if before.pieces == after.pieces:
            return
        old, new = distance(before, self.seat), distance(after, self.seat)
        if new.steps < old.steps:
            yield Reason("nearer", (square_of(after.pieces, self.seat), new.steps, old.steps))
        elif new.clear and not old.clear:
            yield Reason("clears")
        for other in self.others:
            old, new = distance(before, other), distance(after, other)
            if old.clear and not new.clear:
                yield Reason("blocks", (other,))
            elif new.steps > old.steps and old.clear >= new.clear:
                yield Reason("sets-back", (other, new.steps, old.steps))

    def _of_plan(self, plan: Plan, after: KafkaPosition) -> Iterator[Reason]:
        for kind, facts in self._changes(after, plan.end):
            if kind in ("nearer", "sets-back"):
                yield Reason(f"plan-{kind}", (*facts, *plan.actions))
                return

    def _of_threats(self, after: KafkaPosition) -> Iterator[Reason]:
        table = self.table
        if (after.pieces, after.quarters) == (table.pieces, table.quarters):
            return
        for other in self.others:
            if distance(table, other).steps <= WITHIN_REACH:
                dice = Dice(("reasons", self.seed))
                samples = [self.view.knowledge.sample(dice) for _ in range(SAMPLES)]
                old, new = (
                    percent(can_finish(deal, hall, other) for deal in samples) for hall in (table, after)
                )
                if old - new >= TELLING_GAP:
                    yield Reason("averts", (other, new, old))

    def _of_turning(self, after: KafkaPosition, hand: int) -> Iterator[Reason]:
        old, new = leading_nearer(self.table, self.seat), leading_nearer(after, self.seat)
        held = [card for card in new if copies(hand, card)]
        if len(held) > sum(copies(hand, card) > 0 for card in old):
            yield Reason("aligns", held)
        elif FORWARD in old and FORWARD not in new:
            yield Reason("cheap-ways", new)
        for other in self.others:
            old, new = leading_nearer(self.table, other), leading_nearer(after, other)
            known = self.view.knowledge.hands.certain(other)
            if spoilt := [card for card in old if card not in new and copies(known, card)]:
                yield Reason("spoils", (other, spoilt[0]))
            elif FORWARD in new and FORWARD not in old:
                yield Reason("dear-ways", (other, len(new)))

    def _of_swapping(self, other: int) -> Iterator[Reason]:
        known = self.view.knowledge.hands.certain(other)
        if wanted := self._worth_keeping(self.table, known):
            yield Reason("knows", (other, wanted[0]))
        yield Reason("looks", (other,))

    def _of_redrawing(self) -> Iterator[Reason]:
        useful, unseen = leading_nearer(self.table, self.seat), not_yet_seen(self.view)
        if not any(copies(self.hand, card) for card in useful):
            yield Reason("no-way-on")
        elif all(card == FORWARD for card in useful if copies(self.hand, card)) and self.table.actions == 1:
            yield Reason("too-dear")
        if useful and (left := sum(copies(unseen, card) for card in useful)):
            yield Reason("fishes", (left, total(unseen), *useful))
        yield Reason("new-hand", (total(self.hand),))

    def _of_trading(self, give: int, take: int) -> Iterator[Reason]:
        table, other = self.table, self.table.target
        after = through(table, steps.trading(give, take))
        plan = best_plan(after, self.seat, after.hand(self.seat), table.turns)
        theirs = leading_nearer(table, other)
        if has(plan.end.winners, self.seat):
            yield Reason("plan-exit", plan.actions)
        if give == take:
            yield Reason("same-trade")
            return
        if take in leading_nearer(table, self.seat):
            yield Reason("takes-useful", (take,))
        if take in theirs:
            yield Reason("disarms", (other, take))
        if take >= VETO_MOVE or take == EXTRA:
            yield Reason("takes-strong", (other, take))
        if give <= FORWARD and give not in theirs:
            yield Reason("gives-useless", (other, give))
        elif give not in self._worth_keeping(table, self.hand):
            yield Reason("gives-spare", (give,))

    def _of_answering(self, action: int) -> Iterator[Reason]:
        table, card, player = self.table, self.table.card, self.table.player
        after = through(table, action)
        otherwise = through(table, steps.ALLOW + steps.VETO - action) if table.choices() > 1 else after
        if otherwise.winners and not after.winners and not has(otherwise.winners, self.seat):
            yield Reason("stops-exit", (lowest(otherwise.winners),))
        elif table.is_forbidden() == (action == steps.ALLOW):
            if action == steps.VETO:
                yield from self._of_stopping(otherwise)
        elif not after.winners:
            yield from self._changes(table, after)
            if player == self.seat:
                if action == steps.VETO:
                    yield Reason("upholds", (card,))
            elif shifts_pieces(card) and after.pieces == table.pieces:
                yield Reason("harmless", (card,))
            elif shifts_pieces(card) and standing(after, self.seat) >= standing(table, self.seat):
                yield Reason("no-gain", (player, card))
        if action == steps.ALLOW and table.choices() > 1 and not after.winners:
            nearest = min(self.others, key=lambda other: distance(after, other).steps)
            yield Reason(
                "saves-veto", (table.veto_card(table.vetoes), nearest, distance(after, nearest).steps)
            )

    def _of_stopping(self, otherwise: KafkaPosition) -> Iterator[Reason]:
        table, card, player = self.table, self.table.card, self.table.player
        now, then = distance(table, player), distance(otherwise, player)
        if then.steps < now.steps:
            yield Reason("stops-nearer", (player, now.steps, then.steps))
        now, then = distance(table, self.seat), distance(otherwise, self.seat)
        if then.steps > now.steps:
            yield Reason("stops-setback", (now.steps, then.steps))
        elif now.clear and not then.clear:
            yield Reason("stops-block")
        old, new = leading_nearer(table, self.seat), leading_nearer(otherwise, self.seat)
        if kept := [move for move in old if move not in new and copies(self.hand, move)]:
            yield Reason("stays-useful", kept)
        yield Reason("wastes", (player, card))
