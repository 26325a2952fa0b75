"""Why the hands of a sample could not have come about.

Each argument is also tried on the real hands of real games. One that would refute those does not suit this
game, and is dropped.
"""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from spieltisch.checking.cards import Bag, Cards
from spieltisch.checking.faults import FaultError
from spieltisch.checking.knowledge import SAMPLED_STEPS, blank, sample_of
from spieltisch.checking.probe import Probe
from spieltisch.checking.redeal import Redeal
from spieltisch.checking.traces import Hand, Trace, tried
from spieltisch.core.errors import Phrase, quoted
from spieltisch.core.events import seen_by
from spieltisch.core.position import CHANCE, Knowledge

# How many of a seat's earlier steps are tried with the sampled hand.
STEPS_BACK = 8


class Hindsight:
    def __init__(self, probe: Probe, cards: Cards) -> None:
        self.probe, self.cards = probe, cards
        self._followed: tuple[Trace, list[Knowledge]] | None = None

    def objection(self, trace: Trace, moment: int, viewer: int | None, own: Sequence[Hand]) -> Phrase | None:
        hands = [self.cards.reading.read(hand) for hand in own]
        knows_the_deck = self.cards.knows_the_deck()
        if knows_the_deck and (found := self._strange_card(hands)):
            return found
        if found := self._wrong_size(trace, moment, hands):
            return found
        if knows_the_deck and (found := self._surplus(trace, moment, hands)):
            return found
        is_possible = Redeal(self.probe, self.cards, trace, moment, viewer).finds(hands)
        if is_possible:
            return None
        for seat in range(len(hands)):
            if seat != viewer and (found := self._forbidden_step(trace, moment, seat, hands[seat])):
                return found
        if is_possible is None or not self._redeals_real_games(trace, moment, viewer):
            return None
        return Phrase(
            "A sample could not have happened: no deal gives these hands, seat by seat, together with all "
            "that the viewer has seen: {hands}. Let observe note every card that was shown and all that the "
            "steps prove, and deal only hands that fit.",
            hands="; ".join(map(self._listed, hands)),
        )

    def _real(self, trace: Trace, moment: int) -> list[Bag]:
        return [self.cards.reading.read(hand) for hand in trace.looks[moment].hands]

    def _listed(self, hand: Bag) -> str:
        return ", ".join(sorted(map(self.cards.name, hand.elements()))) or "-"

    def _strange_card(self, hands: list[Bag]) -> Phrase | None:
        for seat, hand in enumerate(hands):
            for card in hand.keys() - self.cards.copies.keys():
                return Phrase(
                    "A sample leaves cards unknown: seat {seat} holds {card}, which chance never deals. "
                    "Replace each unseen card with a real one.",
                    seat=seat,
                    card=quoted(card),
                )
        return None

    def _wrong_size(self, trace: Trace, moment: int, hands: list[Bag]) -> Phrase | None:
        changes = self.cards.changes(trace)
        for seat, real in enumerate(self._real(trace, moment)):
            if hands[seat].total() != real.total() and all(
                self.cards.is_counted(trace, step) for step in range(moment) if changes[step]
            ):
                return Phrase(
                    "In a sample the number of cards of seat {seat} is {sampled}, but in the game it is "
                    "{real}. Leave no card unknown: deal one for each that the viewer has not seen.",
                    seat=seat,
                    sampled=hands[seat].total(),
                    real=real.total(),
                )
        return None

    def _played(self, trace: Trace) -> Iterator[Bag]:
        """At each moment, the cards that have openly left a hand, and have had no way back since."""
        played, deck = Counter[Any](), 0
        yield played
        for step, changes in enumerate(self.cards.changes(trace)):
            look = trace.looks[step]
            if look.actor == CHANCE:
                played, deck = played if sum(look.odds) == deck - 1 else Counter(), sum(look.odds)
            if any(gained for _, gained in changes.values()) and not self.cards.dealt(trace, step):
                played = Counter()
            elif changes and self.cards.is_shown(trace, step):
                played = sum((lost for lost, _ in changes.values()), played)
            yield played

    @cached_property
    def _has_one_deck(self) -> bool:
        """Not so with dice, or with a deck for each player."""
        for trace in self.cards.traces:
            sizes = [sum(trace.looks[step].odds) for step in trace.deal() if self.cards.dealt(trace, step)]
            if len(sizes) == 1 or any(after >= before for before, after in pairwise(sizes)):
                return False
            for moment, played in enumerate(self._played(trace)):
                if sum(self._real(trace, moment), played) - self.cards.copies:
                    return False
        return True

    def _surplus(self, trace: Trace, moment: int, hands: list[Bag]) -> Phrase | None:
        if not self._has_one_deck:
            return None
        held = sum(hands, Counter[Any]())
        for card in held - self.cards.copies:
            return Phrase(
                "A sample deals {card} more often than the deck has it. Take each card out of the unseen "
                "ones when it is dealt, and leave out those that the viewer holds.",
                card=self.cards.name(card),
            )
        played = next(bag for now, bag in enumerate(self._played(trace)) if now == moment)
        for card in held + played - self.cards.copies:
            return Phrase(
                "A sample deals {card} again, which has already been played. Let observe note the played "
                "cards, and leave them out.",
                card=self.cards.name(card),
            )
        return None

    def _forbidden_step(self, trace: Trace, moment: int, seat: int, hand: Bag) -> Phrase | None:
        """Puts the cards that the seat has played back into its hand, and asks the rules about its steps."""
        earlier: list[tuple[int, Bag]] = []
        for step in reversed(range(moment)):
            if change := self.cards.changes(trace)[step].get(seat):
                lost, gained = change
                if not self.cards.is_shown(trace, step) or gained - hand:
                    break
                hand = hand + lost - gained
            elif self.cards.may_change(trace, step, seat):
                break
            if trace.looks[step].actor == seat:
                earlier.append((step, hand))
        # The oldest first, so that `learn` never gets a hand that an earlier step has ruled out.
        for step, then in reversed(earlier[:STEPS_BACK]):
            real = self._real(trace, step)[seat]
            if then == real or not all(self._refusal(trace, step, then, seed) for seed in range(3)):
                continue
            if not any(self._refusal(trace, step, real, seed) for seed in range(3)):
                return Phrase(
                    "A sample could not have happened: before step {number}, seat {seat} would have held "
                    "{hand}, and “{step}” would not have been allowed. {refusal} Let observe note what a "
                    "step proves about a hand, such as a void suit, and deal only hands that fit.",
                    number=step + 1,
                    seat=seat,
                    hand=self._listed(then),
                    step=trace.steps[step],
                    refusal=self._refusal(trace, step, then, 0),
                )
        return None

    def _refusal(self, trace: Trace, step: int, hand: Bag, seed: int) -> str | None:
        """Why the step's actor could not have taken it with this hand."""
        probe, look, title = self.probe, trace.looks[step], trace.game.title
        with contextlib.suppress(FaultError):
            knowledge = probe.call(self._public_knowledge(trace, step), "copy")
            probe.call(knowledge, "learn", look.actor, self.cards.reading.write(hand, look.hands[look.actor]))
            position = sample_of(probe, knowledge, seed)
            held = self.cards.reading.read(probe.call(position, "own_cards", look.actor))
            legal, seen = probe.call(position, "legal"), seen_by(None, trace.events[step][:1])
            if position.actor != look.actor or held != hand or trace.actions[step] in legal:
                return None
            if all(seen_by(None, tried(probe, position, action)[1][:1]) != seen for action in legal):
                phrase = probe.call(title, "refusal", position, trace.actions[step])
                return probe.words.phrase(phrase.of(title.package)) or " "
        return None

    def _public_knowledge(self, trace: Trace, moment: int) -> Knowledge:
        if self._followed is None or self._followed[0] is not trace:
            self._followed = trace, [blank(self.probe, trace)]
        known = self._followed[1]
        for events in trace.events[len(known) - 1 : moment]:
            knowledge = self.probe.call(known[-1], "copy")
            self.probe.call(knowledge, "observe", seen_by(None, events))
            known.append(knowledge)
        return known[moment]

    def _redeals_real_games(self, trace: Trace, moment: int, viewer: int | None) -> bool:
        def finds(trace: Trace, moment: int) -> bool | None:
            return Redeal(self.probe, self.cards, trace, moment, viewer).finds(self._real(trace, moment))

        others = ((other, now) for other in self.cards.traces[:6] for now in other.moments(3, SAMPLED_STEPS))
        return bool(finds(trace, moment)) and all(finds(*other) is not False for other in others)
