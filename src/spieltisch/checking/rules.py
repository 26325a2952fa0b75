"""A position must replay, copy, tell each seat its cards, and say why it refuses a step."""

import random
from collections import Counter
from functools import partial

from spieltisch.checking.definition import overrides
from spieltisch.checking.fields import changed, fields
from spieltisch.checking.probe import Probe
from spieltisch.checking.traces import Trace, hands_of, in_any_order, look_at, start, take, tried, walk
from spieltisch.core.dice import Dice
from spieltisch.core.errors import Phrase
from spieltisch.core.events import seen_by
from spieltisch.core.position import CHANCE, OVER, Position
from spieltisch.text.words import Words

REFUSALS = 100
DRAWS = 2000


def check_replay(probe: Probe, trace: Trace) -> None:
    game = trace.game
    position = start(probe, game)
    if not _replays(probe, trace, position, with_log=True):
        problem = Phrase(
            "The same steps gave another game the second time. Use no random numbers, clock or global "
            "variables. Make each random event a step of chance."
        )
        if probe.at == 0 or changed(fields(start(probe, game)), fields(start(probe, game))):
            raise probe.fault(game.title, "start", problem)
        raise probe.fault(position, "apply", problem)
    if not _replays(probe, trace, start(probe, game), with_log=False):
        problem = Phrase(
            "It plays differently when self.log is None. Let only the calls of tell depend on that."
        )
        raise probe.fault(position, "apply", problem)


def _replays(probe: Probe, trace: Trace, position: Position, with_log: bool) -> bool:
    probe.at = 0
    for step, action in enumerate(trace.actions):
        if look_at(probe, trace.game, position) != trace.looks[step]:
            return False
        probe.at = step + 1
        if not with_log:
            probe.call(position, "apply", action)
        elif take(probe, position, action) != trace.events[step]:
            return False
    return look_at(probe, trace.game, position) == trace.looks[-1]


def shallow_copy(field: str) -> Phrase:
    return Phrase(
        "The copy is shallow: it shares {field} with the original, so a step in one changes both. "
        "Copy every list, set and dict, also those inside others.",
        field=field,
    )


def unlike_copy(field: str | None) -> Phrase:
    if field:
        return Phrase("The copy differs from the original in {field}. Copy that field too.", field=field)
    return Phrase(
        "The copy does not behave like the original. Copy every field, and share nothing that changes. "
        "A position must also call copy_standing."
    )


def check_complete(probe: Probe, original: object, twin: object) -> None:
    """With the compiled engine, the module `copy` takes only the fields of our base classes."""
    if getattr(original, "__dict__", None) and not getattr(twin, "__dict__", None):
        problem = Phrase(
            "The copy has none of the fields. Do not use copy.copy or copy.deepcopy on the whole object: "
            "create a new one, and copy each field."
        )
        raise probe.fault(original, "copy", problem)


def check_copy(probe: Probe, trace: Trace) -> None:
    """Each step is taken in a new copy and in its original, and the game goes on in the copy."""
    game, position, lost = trace.game, start(probe, trace.game), None
    for step in range(trace.length + 1):
        with probe.without_random(position, "copy"):
            twin = probe.typed("Position", position, "copy")
        before = fields(position)
        check_complete(probe, position, twin)
        lost = lost or changed(before, fields(twin))
        with probe.blaming(position, "copy", unlike_copy(lost)):
            is_alike = twin is not position and look_at(probe, game, twin) == trace.looks[step]
            if is_alike and step < trace.length:
                probe.at = step + 1
                is_alike = take(probe, twin, trace.actions[step]) == trace.events[step]
                if shared := changed(before, fields(position)):
                    raise probe.fault(position, "copy", shallow_copy(shared))
                is_alike = is_alike and take(probe, position, trace.actions[step]) == trace.events[step]
        if not is_alike:
            raise probe.fault(position, "copy", unlike_copy(lost))
        position = twin


def missing_witness(seat: int, step: int) -> Phrase:
    return Phrase(
        "Step {number} changes the cards of seat {seat}, but that seat is not told how. Put the cards in the "
        "event's secret, with witnesses=1 << seat. It is a bit set, not a seat's number.",
        number=step + 1,
        seat=seat,
    )


def check_witnesses(probe: Probe, trace: Trace) -> None:
    """Looks for a second game in which a seat sees the same, but holds other cards."""
    firsts: dict[tuple[int, str], int] = {}
    for step, events in enumerate(trace.events):
        for seat, cards in enumerate(trace.looks[step + 1].cards):
            if cards != trace.looks[step].cards[seat]:
                firsts.setdefault((seat, events[0].kind), step)
    for step, position in walk(probe, trace, sorted(set(firsts.values()))):
        others = [action for action in trace.looks[step].legal if action != trace.actions[step]]
        for seat in (seat for (seat, _), first in firsts.items() if first == step):
            for action in random.Random(trace.seed).sample(others, min(4, len(others))):
                if _goes_unnoticed(probe, trace, position, step, action, seat):
                    probe.at = step + 1
                    raise probe.fault(position, "apply", missing_witness(seat, step))


def _goes_unnoticed(
    probe: Probe, trace: Trace, position: Position, first: int, other: int, seat: int
) -> bool:
    """Whether the seat, at the next decision, holds other cards and has seen nothing else."""
    last = next((moment for moment in trace.decisions() if moment > first), None)
    if last is None:
        return False
    actions = trace.actions[first:last]
    if other in actions:
        actions[actions.index(other)] = actions[0]
    actions[0] = other
    for step, action in enumerate(actions, first):
        if position.actor == OVER or action not in probe.call(position, "legal"):
            return False
        position, events = tried(probe, position, action)
        if seen_by(seat, events) != seen_by(seat, trace.events[step]):
            return False
    return in_any_order(hands_of(probe, trace.game, position)[seat]) != trace.looks[last].cards[seat]


def check_refusals(probe: Probe, trace: Trace) -> None:
    title, words = trace.game.title, Words("en")
    for moment, position in walk(probe, trace, sorted({*trace.deal()[:2], *trace.moments(4)})):
        illegal = sorted(trace.game.notation.keys() - set(probe.call(position, "legal")))
        for action in random.Random(moment).sample(illegal, min(REFUSALS, len(illegal))):
            phrase = probe.typed("Phrase", title, "refusal", position, action)
            probe.run(title, "refusal", partial(words.phrase, phrase))


def check_random_actions(probe: Probe, trace: Trace) -> None:
    """For a game that has a quicker way than the default."""
    rng, dice = random.Random(trace.seed), Dice(trace.seed)
    if not overrides(start(probe, trace.game), Position, "random_action"):
        return
    counted = rng.sample(range(trace.length), min(2, trace.length))
    for moment, position in walk(probe, trace, range(trace.length)):
        look, draws = trace.looks[moment], DRAWS if moment in counted else 1
        drawn = probe.run(position, "random_action", partial(_drawn, position, dice, draws))
        odds = dict(
            zip(look.legal, look.odds if look.actor == CHANCE else [1] * len(look.legal), strict=True)
        )
        total = sum(odds.values())
        expected = {action: draws * cards / total for action, cards in odds.items()}
        if drawn.keys() - odds.keys() or any(
            abs(drawn[action] - mean) >= 5 * mean**0.5 + 3 for action, mean in expected.items()
        ):
            problem = Phrase(
                "It must choose a legal action: chance's by the odds, a seat's all equally often."
            )
            raise probe.fault(position, "random_action", problem)


def _drawn(position: Position, dice: Dice, draws: int) -> Counter[int]:
    return Counter(position.random_action(dice) for _ in range(draws))
