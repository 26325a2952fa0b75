"""A knowledge must follow the events, copy, learn a hand, and give samples that agree with what was seen."""

import contextlib
from collections.abc import Iterator, Sequence

from spieltisch.checking.definition import overrides
from spieltisch.checking.fields import changed, fields
from spieltisch.checking.probe import Probe
from spieltisch.checking.rules import check_complete, missing_witness, shallow_copy, unlike_copy
from spieltisch.checking.traces import Trace, hands_of, in_any_order, shared_start, start
from spieltisch.core.dice import Dice
from spieltisch.core.errors import Phrase, quoted
from spieltisch.core.events import seen_by
from spieltisch.core.position import Knowledge, Position

# Later samples can be slow, and show nothing new.
SAMPLED_STEPS = 160
CHANGES_KNOWLEDGE = Phrase(
    "A sample changes the knowledge that it came from. Deal the cards in a copy of the position, and return "
    "that."
)


def blank(probe: Probe, trace: Trace) -> Knowledge:
    knowledge: Knowledge = probe.call(trace.game.title, "knowledge", trace.game.options)
    return knowledge


def follow(
    probe: Probe, trace: Trace, viewer: int | None, moments: Sequence[int]
) -> Iterator[tuple[int, Knowledge]]:
    """One knowledge that is never copied, as it stands at each of these moments."""
    probe.look_as(viewer)
    knowledge, reached = blank(probe, trace), 0
    for moment in moments:
        for step in range(reached, moment):
            probe.at = step + 1
            probe.call(knowledge, "observe", seen_by(viewer, trace.events[step]))
        probe.at = reached = moment
        yield moment, knowledge


def sample_of(probe: Probe, knowledge: Knowledge, seed: object, method: str = "sample") -> Position:
    position: Position = probe.typed("Position", knowledge, method, Dice(seed))
    return position


def using_sample(
    probe: Probe, knowledge: Knowledge, method: str = "sample"
) -> contextlib.AbstractContextManager[None]:
    problem = Phrase(
        "A sample cannot be played on. Give it a real card for each unseen one, and every other field as in "
        "a real game."
    )
    return probe.blaming(knowledge, method, problem)


def sampled_cards(probe: Probe, trace: Trace, knowledge: Knowledge, seed: object) -> tuple[object, ...]:
    position = sample_of(probe, knowledge, seed)
    with using_sample(probe, knowledge):
        return tuple(map(in_any_order, hands_of(probe, trace.game, position)))


def check_observing(probe: Probe, trace: Trace) -> None:
    bystander = blank(probe, trace)
    untouched = fields(bystander)
    check_complete(probe, bystander, probe.typed("Knowledge", bystander, "copy"))
    for viewer in trace.viewers():
        for _ in follow(
            probe, trace, viewer, sorted({min(1, trace.length), *trace.moments(3), trace.length})
        ):
            if shared := changed(untouched, fields(bystander)):
                raise probe.fault(trace.game.title, "knowledge", shared_start(shared))
    probe.viewer = Phrase("It was the view with all cards open.")
    knowledge = blank(probe, trace)
    for step, events in enumerate(trace.events):
        probe.at = step + 1
        probe.call(knowledge, "observe", events)


def check_fit(probe: Probe, trace: Trace) -> None:
    moments = trace.moments(5, SAMPLED_STEPS)
    for viewer in trace.viewers():
        _check_purity(probe, trace, viewer, moments[:1])
        for moment, knowledge in follow(probe, trace, viewer, moments):
            cards = sampled_cards(probe, trace, knowledge, moment)
            if cards != sampled_cards(probe, trace, knowledge, moment):
                problem = Phrase(
                    "Two samples with the same dice differ. Take every random number from dice.below, not "
                    "from the module random, and leave the knowledge as it is."
                )
                raise probe.fault(knowledge, "sample", problem)
            for method in ("sample", "guess"):
                case = probe, trace, moment, viewer, knowledge, method
                if overrides(knowledge, Knowledge, method) and (misfit := _misfit(*case)):
                    raise probe.fault(*_culprit(*case, misfit))
            if viewer == trace.looks[moment].actor and overrides(knowledge, Knowledge, "legal"):
                legal = probe.typed("list[int]", knowledge, "legal", Dice(moment))
                if other := _other_steps(trace, moment, legal):
                    raise probe.fault(knowledge, "legal", other)


def _check_purity(probe: Probe, trace: Trace, viewer: int | None, moments: list[int]) -> None:
    """A knowledge that has given a sample must give the next as if it had not."""
    twins = (follow(probe, trace, viewer, moments) for _ in range(3))
    for (_, used), (_, fresh), (_, control) in zip(*twins, strict=True):
        expected = sampled_cards(probe, trace, fresh, 1)
        if expected == sampled_cards(probe, trace, control, 1):
            sample_of(probe, used, 0)
            if sampled_cards(probe, trace, used, 1) != expected:
                raise probe.fault(used, "sample", CHANGES_KNOWLEDGE)


def _misfit(
    probe: Probe, trace: Trace, moment: int, viewer: int | None, knowledge: Knowledge, method: str = "sample"
) -> Phrase | None:
    """How a sample differs from the real game in what the viewer sees."""
    look, position = trace.looks[moment], sample_of(probe, knowledge, moment, method)
    if position.actor != look.actor:
        return Phrase(
            "In a sample the actor is {sampled}, but in the game it is {real}.",
            sampled=quoted(position.actor),
            real=look.actor,
        )
    if viewer is None:
        return None
    with using_sample(probe, knowledge, method):
        hand = probe.typed("tuple[int, ...]", position, "own_cards", viewer)
        if in_any_order(hand) != look.cards[viewer]:
            return Phrase(
                "In a sample the viewer's own cards are {sampled}, but in the game they are {real}.",
                sampled=quoted(hand),
                real=quoted(look.hands[viewer]),
            )
        legal = probe.typed("list[int]", position, "legal") if viewer == look.actor else look.legal
    return _other_steps(trace, moment, legal)


def _other_steps(trace: Trace, moment: int, legal: Sequence[int]) -> Phrase | None:
    if odd := set(legal) ^ set(trace.looks[moment].legal):
        step = trace.game.notation.get(min(odd), min(odd))
        return Phrase("The viewer's knowledge and the game disagree on whether “{step}” is legal.", step=step)
    return None


def _culprit(
    probe: Probe,
    trace: Trace,
    moment: int,
    viewer: int | None,
    knowledge: Knowledge,
    method: str,
    misfit: Phrase,
) -> tuple[object, str, Phrase]:
    if viewer is not None:
        samples = [sample_of(probe, knowledge, seed, method) for seed in range(8)]
        hands = {in_any_order(probe.call(sample, "own_cards", viewer)) for sample in samples}
        if hands != {trace.looks[moment].cards[viewer]}:
            for step, events in enumerate(trace.events[:moment]):
                is_changed = trace.looks[step].cards[viewer] != trace.looks[step + 1].cards[viewer]
                secrets = [event for event in events if event.secret]
                is_hidden = secrets and not any(event.witnesses >> viewer & 1 for event in secrets)
                if is_changed and is_hidden and len(trace.looks[step].legal) == 1:
                    return start(probe, trace.game), "apply", missing_witness(viewer, step)
        if len(hands) > 1:
            advice = Phrase(
                "{misfit} Deal only the cards that the viewer has not seen. Check that observe keeps the "
                "secrets that it is shown.",
                misfit=misfit,
            )
            return knowledge, method, advice
    advice = Phrase(
        "{misfit} Let observe take in all that happens, check that apply tells it in an event, and let "
        "sample pass it on.",
        misfit=misfit,
    )
    return knowledge, "observe" if method == "sample" else method, advice


def check_knowledge_copy(probe: Probe, trace: Trace) -> None:
    """A knowledge that is copied before every step, as views do it, beside one that never is."""
    moments = trace.moments(4, SAMPLED_STEPS)
    for viewer in trace.viewers(2):
        copied, lost, kept = blank(probe, trace), None, []
        for moment, original in follow(probe, trace, viewer, range(1, max(moments, default=0) + 1)):
            before, twin = fields(copied), probe.typed("Knowledge", copied, "copy")
            lost = lost or changed(before, fields(twin))
            with probe.blaming(copied, "copy", unlike_copy(lost)):
                probe.call(twin, "observe", seen_by(viewer, trace.events[moment - 1]))
                if shared := changed(before, fields(copied)):
                    raise probe.fault(copied, "copy", shallow_copy(shared))
                copied = twin
                if moment in moments:
                    cards = sampled_cards(probe, trace, copied, moment)
                    kept.append((moment, copied, cards))
                    # Equal sets may list their members in different orders, and so give different samples.
                    may_differ = not before or fields(copied) != fields(original)
                    if may_differ and cards != sampled_cards(probe, trace, original, moment):
                        raise probe.fault(copied, "copy", unlike_copy(lost))
        for moment, earlier, cards in kept:
            with probe.blaming(earlier, "copy", unlike_copy(None)):
                if cards != sampled_cards(probe, trace, earlier, moment):
                    raise probe.fault(earlier, "copy", unlike_copy(None))


def check_learning(probe: Probe, trace: Trace) -> None:
    """A spectator who is shown a seat's cards must know what that seat needs, then and some steps later."""
    moments = trace.moments(3, SAMPLED_STEPS)
    for moment, public in follow(probe, trace, None, moments):
        seat = trace.looks[moment].actor
        knowledge = probe.call(public, "copy")
        probe.look_as(seat)
        probe.call(knowledge, "learn", seat, trace.looks[moment].hands[seat])
        later = [other for other in trace.decisions(moment + 12) if other >= moment]
        for now in range(moment, later[-1] + 1):
            misfit = _misfit(probe, trace, now, seat, knowledge) if now in (moment, later[-1]) else None
            if misfit:
                problem = Phrase(
                    "{misfit} That was a spectator's knowledge after learn. Let learn take in all that "
                    "own_cards returns, and let own_cards return all that only this seat knows.",
                    misfit=misfit,
                )
                raise probe.fault(knowledge, "learn", problem)
            if now < later[-1]:
                probe.at = now + 1
                probe.call(knowledge, "observe", seen_by(seat, trace.events[now]))
        probe.look_as(None)
