"""What speaks for a card or an ask, by counting the cards and by trying it out."""

from collections.abc import Iterator, Sequence
from itertools import islice

from spieltisch.authoring.coach import SAMPLES, Reason, ReasonFinder, percent
from spieltisch.core.bits import bit, listed, lowest, size
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.games.twilight.coach.foresight import (
    TrickOutlook,
    actors_cult,
    in_last_trick,
    is_safe_for,
    loses_match,
    may_bring,
    trick_with,
)
from spieltisch.games.twilight.coach.trials import PolicyTrials
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules.actions import ASK, PLAY
from spieltisch.games.twilight.rules.cards import (
    MULTIPLIERS,
    SOULS,
    multiplier,
    of_cult,
    rank,
    souls,
)
from spieltisch.games.twilight.rules.match import NOBODY, cult_at

SOUL_RANK = 1
PRIEST_RANK = 4
# A trick with no sanctuary and at most so many souls is a poor one.
FEW_SOULS = 4


def is_rich(pot: int) -> bool:
    return souls(pot) > FEW_SOULS or any(MULTIPLIERS[card] for card in listed(pot))


class TwilightReasonFinder(ReasonFinder[TwilightKnowledge]):
    def __init__(self, view: View[TwilightKnowledge], action: int, rivals: Sequence[int], seed: int) -> None:
        super().__init__(view, action, rivals, seed)
        self.knowledge, self.position = view.knowledge, view.knowledge.position
        self.cult = actors_cult(self.position)
        self.rival_cards = [rival - PLAY for rival in rivals if rival < ASK]

    def reasons(self) -> list[Reason]:
        """The plainest fact first, then what the trials add to it."""
        action, trials = self.action, PolicyTrials(self.view, self.cult, self.seed)
        facts = list(self._of_ask(action - ASK) if action >= ASK else self._of_card(action - PLAY))
        return [*facts[:1], *trials.differences(action, self.rivals), *facts[1:]] or [trials.outlook(action)]

    def _of_card(self, card: int) -> Iterator[Reason]:
        position, trick = self.position, trick_with(self.position, card)
        if not loses_match(position, card, position.actor):
            losing = (other for other in self.rival_cards if loses_match(position, other, position.actor))
            yield from (Reason("saves-match", (PLAY + other,)) for other in islice(losing, 1))
        if trick.waits and trick.top != card and in_last_trick(position):
            yield Reason("moot")
        elif trick.falls_to(self.cult):
            yield self._of_sure_trick(card, trick)
        elif cult_at(position.turn) != self.cult:
            yield from self._for_an_opponent(card, trick)
        elif trick.top == card and trick.waits:
            yield self._of_purgatory(trick)
        elif trick.top == card and size(trick.threats) <= 2:
            yield Reason("tops", (trick.pot, trick.threats))
        elif trick.falls_to(1 - self.cult) and SOULS[card] <= 1:
            yield Reason("cheap", (SOULS[card],))
        elif trick.waits:
            yield Reason("stakes", (trick.pot, trick.leader))
        elif trick.leader == self.cult and trick.top != card and SOULS[card] > 1:
            yield Reason("feeds", (card, trick.top))
        elif trick.top == card and rank(card) == SOUL_RANK:
            yield Reason("first-soul")
        elif (
            trick.top == card
            and position.best_place != NOBODY
            and trick.leader != cult_at(position.best_place)
        ):
            yield Reason("overtakes", (position.best_card, trick.pot))
        if cult_at(position.turn) == self.cult:
            kept = [other for other in self.rival_cards if other != card]
            yield from self._keeping(kept, card, safe=trick.falls_to(self.cult))

    def _of_sure_trick(self, card: int, trick: TrickOutlook) -> Reason:
        before = self.position.taken(self.cult)
        after = before | trick.pot
        if multiplier(after, self.cult) > multiplier(before, self.cult):
            factors = multiplier(before, self.cult), multiplier(after, self.cult)
            return Reason("multiplies", (self._sanctuaries(trick.pot, self.cult), *factors, souls(after)))
        if captured := self._sanctuaries(trick.pot, 1 - self.cult):
            return Reason("captures", (captured, souls(trick.pot)))
        plain = trick.top == card or SOULS[card] <= 1
        return Reason("takes" if plain else "adds", (souls(trick.pot), SOULS[card]))

    @staticmethod
    def _sanctuaries(cards: int, cult: int) -> int:
        return sum(bit(card) for card in listed(of_cult(cards, cult)) if MULTIPLIERS[card])

    def _of_purgatory(self, trick: TrickOutlook) -> Reason:
        if in_last_trick(self.position):
            return Reason("voids", (trick.pot,))
        threatened = self.position.best_place != NOBODY and cult_at(self.position.best_place) != self.cult
        return Reason("denies" if threatened and is_rich(trick.pot) else "waits", (trick.pot,))

    def _for_an_opponent(self, card: int, trick: TrickOutlook) -> Iterator[Reason]:
        # The last trick gets every card that is left, so none can be kept out of it.
        last_trick = in_last_trick(self.position)
        choice = [card] if last_trick else listed(self.position.playable())
        if trick.top == card and rank(card) >= PRIEST_RANK and not is_rich(trick.pot):
            yield Reason("wastes", (card, souls(trick.pot)))
        elif trick.top == card and trick.waits:
            yield Reason("voids" if last_trick else "stalls", (trick.pot,))
        elif trick.top != card and rank(card) > SOUL_RANK:
            yield Reason("buries", (card,))
        if MULTIPLIERS[card] and not is_safe_for(self.position, card, 1 - self.cult):
            yield Reason("exposes", (card,))
        if rank(best := choice[0]) > max(rank(card), SOUL_RANK, self.position.rank_to_beat()):
            yield Reason("lesser" if trick.top == card else "withholds", (best,))
        if MULTIPLIERS[last := choice[-1]] and last != card and trick.leader != self.cult:
            yield Reason("strands", (last,))
        if trick.falls_to(1 - self.cult) and SOULS[card] <= 1 and not MULTIPLIERS[card]:
            yield Reason("cheap", (SOULS[card],))
        if trick.waits and trick.top != card:
            yield Reason("stakes", (trick.pot, trick.leader))
        elif trick.leader == self.cult and SOULS[card] > 1:
            yield Reason("feeds", (card, trick.top))
        elif trick.leader != self.cult and SOULS[most := max(choice, key=SOULS.__getitem__)] > SOULS[card]:
            yield Reason("frugal", (most,))

    def _keeping(
        self, kept: Sequence[int], played: int | None = None, safe: bool = False
    ) -> Iterator[Reason]:
        if in_last_trick(self.position):
            return
        least = PRIEST_RANK if played is None else max(PRIEST_RANK, rank(played) + 1)
        if high := [card for card in kept if rank(card) >= least]:
            yield Reason("saves", (min(high),))
        for card in kept:
            precious = MULTIPLIERS[card] or SOULS[card] > max(1, 0 if played is None else SOULS[played])
            if precious and not safe and not is_safe_for(self.position, card, self.cult):
                yield Reason("holds-back", (card,))
                return

    def _of_ask(self, place: int) -> Iterator[Reason]:
        position, cards = self.position, may_bring(self.knowledge, place)
        held = self.knowledge.backs(place, self.cult)
        if size(cards) == 1:
            yield Reason("brings", (place, lowest(cards)))
            yield from islice(self._of_card(lowest(cards)), 1)
            return
        dice = Dice(("asks", self.seed))
        hands = [listed(of_cult(self.knowledge.sample(dice).hand(place), self.cult)) for _ in range(SAMPLES)]
        bar = position.rank_to_beat()
        trails = position.best_place != NOBODY and cult_at(position.best_place) != self.cult
        if cult_at(place) == self.cult:
            if trails and (share := percent(bar < rank(hand[0]) for hand in hands)) >= 50:
                yield Reason("partner-beats", (place, position.best_card, share))
            yield from self._keeping(self.rival_cards)
            yield Reason("partner-chooses", (place, held))
            return
        if trails and (share := percent(bar < rank(hand[-1]) for hand in hands)) >= 35:
            yield Reason("forced-to-beat", (place, position.best_card, share))
        yield Reason("drains", (place, held))
        yield from self._keeping(self.rival_cards)
