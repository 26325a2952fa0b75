"""Who sees what of a deal."""

from spieltisch.checking.knowledge import follow, sample_of
from spieltisch.checking.probe import Probe
from spieltisch.checking.traces import Trace, hands_of, in_any_order, tried, walk
from spieltisch.core.errors import Phrase
from spieltisch.core.events import Event, seen_by
from spieltisch.core.position import Position
from spieltisch.text.words import Words

# Among fewer cards, a back may tell them all apart.
ENOUGH_CARDS = 3
SHOWN_STEPS = 60


def deal_lines(words: Words, trace: Trace) -> list[str]:
    lines = []
    for step in trace.deal()[:SHOWN_STEPS]:
        events = trace.events[step]
        parts = [words.say("Everyone sees {facts}.", facts=", ".join(map(_public, events)))]
        for event in (event for event in events if event.secret):
            seats = [str(seat) for seat in range(trace.game.players) if event.witnesses >> seat & 1]
            secret = _listed(event.secret)
            parts.append(
                words.say_n(
                    "Only seat {seats} sees {secret}.",
                    "Only seats {seats} see {secret}.",
                    len(seats),
                    seats=words.listing(seats),
                    secret=secret,
                )
                if seats
                else words.say("Nobody sees {secret}.", secret=secret)
            )
        lines.append(f"{step + 1}. {trace.steps[step]}. {' '.join(parts)}")
    return lines


def _listed(values: tuple[object, ...]) -> str:
    return f"({', '.join(map(str, values))})"


def _public(event: Event) -> str:
    return f"{event.kind} {_listed(event.facts)}" if event.facts else event.kind


def check_secrecy(probe: Probe, trace: Trace) -> list[Phrase]:
    """Hands may lie open, so that is only worth a warning, unless the game itself treats them as hidden."""
    warnings = []
    for seat, (step, viewers) in _exposed(probe, trace).items():
        if None not in viewers:
            others = ", ".join(map(str, viewers))
            warnings.append(
                Phrase(
                    "These seats see the cards dealt to seat {seat}: {others}. If they should not, mend the "
                    "witnesses.",
                    seat=seat,
                    others=others,
                )
            )
            continue
        leak = Phrase(
            "Everyone can tell the cards of seat {seat} from the public facts, as in {facts}. "
            "To hide a card, put it only in the event's secret.",
            seat=seat,
            facts=", ".join(map(_public, trace.events[step])),
        )
        if any(event.secret for event in trace.events[step]) or _is_guessed(probe, trace, seat):
            [(_, position)] = walk(probe, trace, [step + 1])
            probe.viewer = None
            raise probe.fault(position, "apply", leak)
        warnings.append(leak)
    return warnings


def _exposed(probe: Probe, trace: Trace) -> dict[int, tuple[int, list[int | None]]]:
    """For each seat whose every card some others can tell: its first step of the deal, and those viewers."""
    found: dict[int, tuple[int, list[int | None]]] = {}
    everyone = [*range(trace.game.players), None]
    for step, position in walk(probe, trace, trace.deal()):
        before, after = trace.looks[step : step + 2]
        for seat in range(trace.game.players):
            if before.cards[seat] != after.cards[seat] and len(before.legal) >= ENOUGH_CARDS:
                first, viewers = found.get(seat, (step, [viewer for viewer in everyone if viewer != seat]))
                found[seat] = first, _telling_apart(probe, position, before.legal, viewers)
    return {seat: entry for seat, entry in found.items() if entry[1]}


def _telling_apart(
    probe: Probe, position: Position, actions: tuple[int, ...], viewers: list[int | None]
) -> list[int | None]:
    seen: dict[int | None, set[object]] = {viewer: set() for viewer in viewers}
    for count, action in enumerate(actions, 1):
        if not seen:
            break
        _, events = tried(probe, position, action)
        for viewer, sights in seen.items():
            sights.add(seen_by(viewer, events))
        seen = {viewer: sights for viewer, sights in seen.items() if len(sights) == count}
    return list(seen)


def _is_guessed(probe: Probe, trace: Trace, seat: int) -> bool:
    """Whether a spectator's sample gives the seat other cards than it was dealt."""
    moments = [moment for moment in trace.decisions() if moment == trace.deal().stop]
    return any(
        in_any_order(hands_of(probe, trace.game, sample_of(probe, knowledge, seed))[seat])
        != trace.looks[moment].cards[seat]
        for moment, knowledge in follow(probe, trace, None, moments)
        for seed in range(3)
    )
