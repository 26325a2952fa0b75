"""What speaks for a step: what it does to the piles of cards, to the next player, and to the hand."""

from collections.abc import Callable, Iterator, Sequence

from spieltisch.authoring.coach import SAMPLES, TELLING_GAP, Reason, ReasonFinder, percent
from spieltisch.core.bits import has
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.core.position import OVER
from spieltisch.games.detonator.coach.foresight import after, can_go_out, can_match, holdable
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.actions import DETONATE, YIELD, rank_of
from spieltisch.games.detonator.rules.cards import (
    NO_CARD,
    at_least,
    below,
    copies,
    count,
    lowest,
    nth_card,
    one,
    unpack,
)
from spieltisch.games.detonator.rules.position import DetonatorPosition


class DetonatorReasonFinder(ReasonFinder[DetonatorKnowledge]):
    def __init__(self, view: View[DetonatorKnowledge], action: int, rivals: Sequence[int], seed: int) -> None:
        super().__init__(view, action, rivals, seed)
        self.position = view.imagined
        self.seven = self.position.variant.seven
        # In a variant's deck, a card is low or strong only if it is so among the others too.
        deck = self.position.variant.deck
        middle = nth_card(deck, count(deck) // 2)
        self.low_below, self.strong_from = min(self.seven, middle), max(self.seven + 4, middle + 1)
        self.can_be_armed = count(deck) > self.position.variant.fuse
        self.hand = self.position.hand(self.position.turn)
        dice = Dice(("reasons", seed))
        self.samples = [view.knowledge.sample(dice) for _ in range(SAMPLES)]

    def reasons(self) -> Iterator[Reason]:
        end = after(self.position, self.action)
        if has(end.winners, self.position.turn):
            yield Reason("out" if end.reason == "out" else "fewest")
        if end.actor == OVER:
            return
        parts = self._of_dumping, self._of_the_next_player, self._of_not_dumping, self._of_the_hand
        found = [reason for part in parts for reason in part(end)]
        yield from found or [Reason("risk", (self._share(self.action, can_match),))]

    def _card(self, action: int) -> int:
        return lowest(self.hand) if action == YIELD else self.seven if action >= DETONATE else rank_of(action)

    def _victim(self, action: int) -> int | None:
        if action >= DETONATE:
            return None if action == YIELD else action - DETONATE
        return self.position.previous_seat() if rank_of(action) == self.position.top else None

    def _of_dumping(self, end: DetonatorPosition) -> Iterator[Reason]:
        position, victim = self.position, self._victim(self.action)
        if victim is None:
            return
        others = (seat for seat in range(position.seats) if seat != victim)
        leads = position.seats > 2 and all(
            position.cards_left(victim) < position.cards_left(seat) for seat in others
        )
        kind = "dumps-on-leader" if leads else "dumps"
        yield Reason(kind, (victim, position.cards_left(victim), end.cards_left(victim)))
        if count(low := below(position.dumped_with(self._card(self.action)), self.low_below)) > 1:
            yield Reason("low-load", (victim, *unpack(low)))

    def _share(self, action: int, holds: Callable[[DetonatorPosition], object]) -> int:
        ends = (after(sample, action) for sample in self.samples)
        return percent(end.actor != OVER and bool(holds(end)) for end in ends)

    def _less_often(self, kind: str, holds: Callable[[DetonatorPosition], object]) -> Iterator[Reason]:
        share = self._share(self.action, holds)
        worst, rival = max(((self._share(rival, holds), rival) for rival in self.rivals), default=(0, 0))
        if worst - share >= TELLING_GAP:
            yield Reason(kind, (share, rival, worst))

    def _of_the_next_player(self, end: DetonatorPosition) -> Iterator[Reason]:
        if end.cards_left(end.turn) == 1:
            yield from self._less_often("stops", can_go_out)
        if end.top == NO_CARD:
            return
        cards = holdable(self.view, end.turn)
        if not at_least(cards, end.top):
            yield Reason("too-high", (end.top,))
            return
        if copies(cards, end.top):
            yield from self._less_often("safer", can_match)
        else:
            yield Reason("no-match", (end.top,))
        stuck, *otherwise = (
            self._share(action, lambda end: not end.high_enough()) for action in (self.action, *self.rivals)
        )
        if stuck >= min(50, min(otherwise, default=50) + 2 * TELLING_GAP):
            yield Reason("forces", (end.top, stuck))

    def _of_not_dumping(self, end: DetonatorPosition) -> Iterator[Reason]:
        dumps = [(rival, victim) for rival in self.rivals if (victim := self._victim(rival)) is not None]
        if not dumps or self._victim(self.action) is not None:
            return
        rival, victim = dumps[0]
        load = self.position.dumped_with(self._card(rival))
        strong = at_least(load, self.strong_from) + copies(load, self.seven) * one(self.seven)
        if 2 * count(strong) >= count(load):
            yield Reason("no-gift", (victim, *unpack(strong)))
        if self.position.variant.dumps_all and end.top > self.seven:
            yield Reason("no-free-lead", (end.turn, end.top))

    def _of_the_hand(self, end: DetonatorPosition) -> Iterator[Reason]:
        seat, card = self.position.turn, self._card(self.action)
        if count(self.hand) == 1:
            return
        if end.cards_left(seat) == 1:
            yield Reason("one-left", (lowest(end.hand(seat)),))
        kept = [
            rank for rank in map(self._card, self.rivals) if rank != card and copies(end.hand(seat), rank)
        ]
        if self.seven in kept and self.can_be_armed:
            yield Reason("keeps-seven")
        if card < self.seven and all(card < rank for rank in kept):
            yield Reason("sheds", (card,))
        if higher := [rank for rank in kept if rank > max(card, self.seven)]:
            yield Reason("saves", (higher[0],))
        if copies(self.hand, card) > 1 and copies(end.hand(seat), card):
            yield Reason("twin")
