"""What speaks for a step: what it does to the other side, to the own lanes and to the hand."""

from collections.abc import Iterator, Sequence

from spieltisch.authoring.coach import SAMPLES, TELLING_GAP, Reason, ReasonFinder, distinctive_first, percent
from spieltisch.core.bits import has, lowest, size
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.games.hera_and_zeus.coach.foresight import (
    exposes_hostage,
    face_down,
    foreseen,
    hostage_cover,
    hostage_place,
    is_attack,
    moves_up,
    result_against,
    shown_front,
    sure_loss,
    sure_result,
)
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules import actions
from spieltisch.games.hera_and_zeus.rules.base_position import GOD_ACTIONS, HAND_LIMIT, OPENING
from spieltisch.games.hera_and_zeus.rules.cards import (
    GOD,
    HOSTAGE,
    MEDUSA,
    NO_CARD,
    PANDORA,
    PEGASUS,
    PYTHIA,
    SEVEN,
    SIRENS,
    is_passive,
    strength,
)
from spieltisch.games.hera_and_zeus.rules.challenges import (
    ATTACKER_FALLS,
    BOTH_FALL,
    DEFENDER_FALLS,
    DEFENDER_STAYS,
    HOSTAGE_FREED,
    LANE_LOST,
    challenge_result,
    pegasus_result,
)
from spieltisch.games.hera_and_zeus.rules.effects import persephones_pegasi
from spieltisch.games.hera_and_zeus.rules.legal import may_be_stolen
from spieltisch.games.hera_and_zeus.rules.side import (
    LANES,
    Side,
    front,
    is_face_up,
    lane_of,
    lanes_of,
    slot_of,
)

STRONG = 4
SMALL_HAND = 4


def lanes_held(side: Side) -> int:
    return size(lanes_of(side.card_places()))


class HeraReasonFinder(ReasonFinder[HeraKnowledge]):
    def __init__(self, view: View[HeraKnowledge], action: int, rivals: Sequence[int], seed: int) -> None:
        super().__init__(view, action, rivals, seed)
        self.position = view.imagined
        self.seat, self.bags = self.position.actor, view.knowledge.bags
        self.own, self.other = self.position.side(self.seat), self.position.side(1 - self.seat)
        sampler = view.knowledge.sampler(Dice(("reasons", seed)))
        # The other side, in deals that fit. A sampler's deal resembles the last, so only some are kept.
        self.samples = [sampler.next().side(1 - self.seat) for _ in range(8 * SAMPLES)][::8]

    def reasons(self) -> list[Reason]:
        action, rivals = self.action, self.rivals
        if sure_loss(self.position, action):
            return []
        shared = [reason for rival in rivals[:1] for reason in self.merits(rival)]
        merits = distinctive_first(list(self.merits(action)), shared)
        if any(reason.kind == "frees" for reason in merits):
            return merits
        flaws = [] if any(self.flaws([action])) else self.flaws(rivals)
        if action == actions.DRAW:
            return [*merits[:1], *flaws, *self.risks(rivals), *merits[1:]]
        return [*merits[:1], *flaws, *merits[1:], *self.risks(rivals)]

    def merits(self, action: int) -> Iterator[Reason]:
        if action >= actions.PLACE:
            yield from self._of_placing(action, actions.card_placed(action), actions.target_of(action))
        elif action >= actions.DIONYSUS:
            yield from self._of_moving(action)
        elif action >= actions.TOP:
            yield from self._of_topping(action - actions.TOP)
        elif action >= actions.PUT:
            yield from self._of_putting(action - actions.PUT)
        elif action == actions.DRAW:
            yield from list(self._of_drawing()) or [Reason("stocks", (size(self.own.hand) + 1,))]
        elif is_attack(self.position, action):
            yield from self._of_attacking(action, actions.lane_attacked(action))
        elif action <= actions.PYTHIA_HAND:
            yield from self._of_pegasus_and_pythia(action)
        else:
            yield from self._of_powers(action)

    def flaws(self, rivals: Sequence[int]) -> Iterator[Reason]:
        for rival in rivals:
            if loss := sure_loss(self.position, rival):
                yield Reason("rival-empties" if loss == "empty-field" else "rival-loses", (rival,))
            elif exposes_hostage(self.position, rival):
                yield Reason("rival-exposes", (rival,))

    def risks(self, rivals: Sequence[int]) -> Iterator[Reason]:
        for rival in rivals:
            challenges = (
                actions.CHALLENGE <= rival < actions.PEGASUS and sure_result(self.position, rival) is None
            )
            if challenges and (share := self._results(rival, ATTACKER_FALLS, BOTH_FALL, LANE_LOST)) >= 50:
                yield Reason(
                    "rival-risks", (rival, self.own.card(front(actions.lane_attacked(rival))), share)
                )

    def _in_game(self, card: int) -> bool:
        return self.bags.holds(self.bags.deck, card)

    def _results(self, action: int, *results: int) -> int:
        place = front(actions.lane_attacked(action))
        return percent(
            result_against(self.position, action, sample.card(place)) in results for sample in self.samples
        )

    def _hostage_in(self, lane: int) -> int:
        return percent(HOSTAGE in sample.lane_cards(lane) for sample in self.samples)

    def _of_attacking(self, action: int, lane: int) -> Iterator[Reason]:
        attacker = PEGASUS if action >= actions.PEGASUS else self.own.card(front(lane))
        result, defender = sure_result(self.position, action), shown_front(self.other, lane)
        if result == HOSTAGE_FREED:
            yield Reason("frees")
            return
        if result == LANE_LOST:
            yield Reason("blows-up", (lane, self.other.length(lane), self.own.length(lane)))
        elif result in (DEFENDER_FALLS, BOTH_FALL):
            yield Reason("beats" if result == DEFENDER_FALLS else "trades", (attacker, defender))
        elif result == ATTACKER_FALLS and self.own.length(lane) > 1:
            yield Reason("makes-way", (attacker, self.own.card(front(lane) + 1)))
        if result is None:
            yield from self._of_attacking_blind(action, lane, attacker)
        elif result not in (LANE_LOST, DEFENDER_FALLS, BOTH_FALL):
            return
        if result is None and self._results(action, DEFENDER_FALLS, BOTH_FALL) < 25:
            return
        if size(self.other.card_places()) == 1:
            yield Reason("last-card")
        elif self.other.length(lane) == 1 and not self.other.figure:
            yield Reason("empties", (lane,))
        elif (share := self._hostage_in(lane)) >= TELLING_GAP:
            yield Reason("hostage-near", (lane, share))

    def _of_attacking_blind(self, action: int, lane: int, attacker: int) -> Iterator[Reason]:
        if (found := self._results(action, HOSTAGE_FREED)) >= 2 * TELLING_GAP:
            yield Reason("may-free", (found,))
        if action >= actions.PEGASUS:
            yield Reason("scouts", (lane, self._results(action, DEFENDER_FALLS, HOSTAGE_FREED)))
        elif (share := self._results(action, DEFENDER_FALLS, HOSTAGE_FREED)) >= 50 or strength(attacker) > 3:
            yield Reason("likely-beats", (attacker, share))
        else:
            # Pandora would take the cards behind the attacker too.
            yield Reason("probes" if self.own.length(lane) == 1 else "likely-beats", (attacker, share))

    def _of_pegasus_and_pythia(self, action: int) -> Iterator[Reason]:
        held = size(self.other.hand)
        if action < actions.PEGASUS_HAND:
            lane = actions.lane_attacked(action)
            if self.own.has_figure_in(lane):
                yield Reason("costs-actions", (lanes_held(self.other),))
            else:
                yield Reason("drives-off", (lane, lanes_held(self.other)))
        elif action == actions.PEGASUS_HAND:
            hands = (sample.hand for sample in self.samples)
            if share := percent(
                self.bags.holds(hand, HOSTAGE) * (1 + self.bags.holds(hand, PANDORA)) / held for hand in hands
            ):
                yield Reason("may-pick", (held, share))
            yield Reason("picks", (held,))
        elif action == actions.PYTHIA_HAND:
            if (
                share := percent(sample.hand & self.bags.sevens != 0 for sample in self.samples)
            ) >= TELLING_GAP:
                yield Reason("may-expose", (share,))
            yield Reason("looks", (held,))
        elif hidden := len(face_down(self.other, action - actions.PYTHIA)):
            yield Reason("turns-up", (action - actions.PYTHIA, hidden))
            if (share := self._hostage_in(action - actions.PYTHIA)) >= TELLING_GAP:
                yield Reason("hostage-near", (action - actions.PYTHIA, share))

    def _of_powers(self, action: int) -> Iterator[Reason]:
        own = self.own
        if action < actions.SIRENS:
            lane = action - actions.GOD
            if self.position.actions < GOD_ACTIONS:
                yield Reason("god", (GOD_ACTIONS, self.position.actions))
            if HOSTAGE in own.lane_cards(lane):
                yield Reason("closes-for-hostage", (lane,))
            elif self._beats(shown_front(self.other, lane), own.card(front(lane))):
                yield Reason("closes", (lane, own.card(front(lane)), shown_front(self.other, lane)))
        elif action == actions.SIRENS:
            yield Reason("steals", (self.other.top(),))
        elif action == actions.PERSEPHONE:
            if pegasi := size(persephones_pegasi(own.pile & self.bags.pegasi, size(own.hand) - 1)):
                yield Reason("pegasi", (pegasi,))
        elif action == actions.RECALL:
            if not own.figure & self.other.figure:
                yield Reason("opens", (lane_of(lowest(own.figure)),))
        else:
            card = action - actions.HADES
            yield Reason("fetches", (card,))
            fronts = (shown_front(self.other, lane) for lane in range(LANES) if not own.has_figure_in(lane))
            if beaten := [defender for defender in fronts if self._beats(card, defender)]:
                yield Reason("answers", (card, beaten[0]))

    @staticmethod
    def _beats(attacker: int, defender: int) -> bool:
        if NO_CARD in (attacker, defender) or is_passive(attacker) or strength(attacker) < 0:
            return False
        return challenge_result(attacker, defender) in (DEFENDER_FALLS, HOSTAGE_FREED)

    def _beats_most(self, card: int) -> bool:
        rivals = self.bags.cards_in(self.bags.deck & self.bags.field_cards)
        return 2 * sum(self._beats(card, rival) for rival in rivals) > len(rivals)

    def _has_betters(self, card: int) -> bool:
        return any(strength(other) > strength(card) for other in self.bags.cards_in(self.bags.deck))

    def _of_drawing(self) -> Iterator[Reason]:
        hand, deck = self.own.hand, self.own.deck
        if not hand & self.bags.field_cards:
            yield Reason("nothing-to-place")
        elif self.bags.holds(hand, HOSTAGE) and self._in_game(PEGASUS):
            yield Reason("dilutes", (size(hand) + 1,))
        elif size(hand) <= SMALL_HAND:
            yield Reason("small-hand", (size(hand),))
        if self.other.figure and not hand & self.bags.pegasi and deck & self.bags.pegasi:
            yield Reason("seeks-pegasus", (size(deck & self.bags.pegasi), size(deck)))
        for lane in range(LANES):
            threat = shown_front(self.other, lane)
            at_hand = [*self.bags.cards_in(hand), *self.own.lane_cards(lane)[:1]]
            answers = sum(self._beats(card, threat) for card in self.bags.cards_in(deck))
            if (
                answers
                and pegasus_result(threat) == DEFENDER_STAYS
                and not any(self._beats(card, threat) for card in at_hand)
            ):
                yield Reason("seeks-answer", (threat, answers, size(deck)))
                break
        best = max(self.bags.cards_in(hand & self.bags.field_cards), key=strength, default=NO_CARD)
        stronger = sum(strength(card) > strength(best) for card in self.bags.cards_in(deck))
        if best != NO_CARD and strength(best) > 0 and 5 * stronger >= size(deck):
            yield Reason("seeks-strength", (best, stronger, size(deck)))
        if self.bags.holds(deck, GOD):
            yield Reason("seeks-god")

    def _of_topping(self, card: int) -> Iterator[Reason]:
        if not self._in_game(SIRENS):
            return
        if not may_be_stolen(card):
            yield Reason("no-theft", (card,))
        elif strength(card) == min(map(strength, self.bags.cards_in(self.own.lost))):
            yield Reason("least-theft", (card,))

    def _of_putting(self, lane: int) -> Iterator[Reason]:
        picked, facing = self.position.picked, self.own.card(front(lane))
        if self.own.length(lane) and not self.own.has_figure_in(lane):
            if self._beats(facing, picked):
                yield Reason("serves", (picked, facing))
            elif facing == MEDUSA and strength(picked) != 2:
                yield Reason("stalls", (picked,))
        elif self.other.length(lane):
            yield Reason("parks", (picked, lane))
        if self.other.length(lane) and shown_front(self.other, lane) != NO_CARD:
            covered = shown_front(self.other, lane)
            if covered == MEDUSA or strength(covered) > strength(picked):
                yield Reason("covers-theirs", (picked, covered))

    def _of_moving(self, action: int) -> Iterator[Reason]:
        card, target = self.own.card(actions.source_of(action)), actions.target_of(action)
        yield from self._of_lanes(action, card, target)
        lane = lane_of(actions.source_of(action))
        after = self._own_after(action)
        if (
            after.length(lane)
            and after.card(front(lane)) != self.own.card(front(lane))
            and target != front(lane)
        ):
            yield from self._of_fronting(after.card(front(lane)), lane, after)

    def _own_after(self, action: int) -> Side:
        after = foreseen(self.position, action)
        assert after is not None
        return after.side(self.seat)

    def _of_placing(self, action: int, card: int, target: int) -> Iterator[Reason]:
        hand = self.own.hand
        if card == HOSTAGE:
            if self._in_game(PEGASUS) and (depth := hostage_cover(self._own_after(action))):
                yield Reason("hides", (depth, size(hand)))
            return
        if card == PANDORA and size(hand) > 1 and self._in_game(PEGASUS):
            yield Reason("pandora-out", (size(hand),))
        yield from self._of_lanes(action, card, target)
        if strength(card) == 7 and self._in_game(PYTHIA):
            yield Reason("seven-out", (card,))
        if size(hand) == HAND_LIMIT and self.own.deck:
            yield Reason("room")

    def _of_lanes(self, action: int, card: int, target: int) -> Iterator[Reason]:
        own, after, lane = self.own, self._own_after(action), lane_of(target)
        if (place := hostage_place(own)) is not None and hostage_cover(after) > slot_of(place):
            yield Reason("covers", (hostage_cover(after),))
        if self.position.phase != OPENING and not own.figure and lanes_held(after) > lanes_held(own):
            yield Reason("fills", (lane, lanes_held(after), lanes_held(own)))
        if target == front(lane):
            yield from self._of_fronting(card, lane, after)
        elif card != HOSTAGE:
            ahead, threat = after.card(target - 1), shown_front(self.other, lane)
            if has(after.figure, target - 1):
                yield Reason("behind-figure", (card,))
            elif not moves_up(after, target):
                return
            elif slot_of(target) == 1 and self._beats(threat, ahead) and self._beats(card, threat):
                yield Reason("avenges", (card, ahead, threat))
            elif own.length(lane) == 1 and not own.figure:
                yield Reason("backs", (lane, ahead))
            elif is_face_up(after.piece(target)):
                return
            elif strength(card) < 2:
                yield Reason("decoy", (card,))
            else:
                yield Reason("waits", (card, ahead))

    def _of_fronting(self, card: int, lane: int, after: Side) -> Iterator[Reason]:
        facing = shown_front(self.other, lane)
        closed = self.other.has_figure_in(lane)
        blind = facing == NO_CARD and self.other.length(lane) and not closed
        shields = after.length(lane) > 1 and moves_up(after, front(lane) + 1)
        if self._beats(card, facing):
            yield Reason("faces", (card, facing))
        elif card == MEDUSA and (facing == NO_CARD or strength(facing) != 2):
            yield Reason("medusa", (lane,))
        elif card == PANDORA and self.other.length(lane) >= after.length(lane) and not closed:
            if HOSTAGE not in after.lane_cards(lane):
                yield Reason("trap", (lane, self.other.length(lane), after.length(lane)))
        elif strength(card) >= STRONG and (
            blind or (self.position.phase == OPENING and self._beats_most(card))
        ):
            fronts = [sample.card(front(lane)) for sample in self.samples] if blind else []
            share = (percent(self._beats(card, other) for other in fronts),) if fronts else ()
            yield Reason("strong-front", (card, *share))
        elif shields and strength(behind := after.card(front(lane) + 1)) > strength(card):
            yield Reason("shields", (card, behind))
        elif 0 < strength(card) < STRONG and self._has_betters(card):
            slays = strength(card) == 2 and self._in_game(MEDUSA)
            yield Reason("two-front" if slays else "cheap-front", (card,))
        elif card == PYTHIA and self._in_game(SEVEN):
            yield Reason("pythia-front")
        elif shields:
            yield Reason("fronts", (card, after.card(front(lane) + 1)))
