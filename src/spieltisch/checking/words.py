"""A presenter must have words for every step, event and view, in every language."""

import json
import pkgutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from spieltisch.checking.definition import resolved
from spieltisch.checking.knowledge import blank
from spieltisch.checking.probe import Probe
from spieltisch.checking.traces import Trace, start
from spieltisch.core.errors import Phrase
from spieltisch.core.events import seen_by
from spieltisch.core.game import Game, View
from spieltisch.core.position import OVER
from spieltisch.text.menu import tokens
from spieltisch.text.presenter import Presenter, presenter_for
from spieltisch.text.seats import CALL_SIGNS
from spieltisch.text.words import LANGUAGES, Words

# A view catches up with so many steps at a time, lest one call look like a hang.
STRIDE = 8
LABELLED_STEPS = 100


def presenter_in(probe: Probe, game: Game, language: str) -> Presenter:
    words, kind = Words(language), pkgutil.resolve_name(game.title.presenter)
    probe.run(f"locale/{language}.po", "", lambda: words.including(game.title.package))
    presenter: Presenter = probe.run(
        kind, "__init__", lambda: presenter_for(game, words, CALL_SIGNS[: game.players])
    )
    return presenter


def views(probe: Probe, trace: Trace, moments: Sequence[int]) -> Iterator[View]:
    """Everyone's at these moments and at the game's end, as a table makes them. The open view comes last."""
    state, position, knowledge = trace.game.new_state(), start(probe, trace.game), blank(probe, trace)
    wanted = {*moments, *([trace.length] if trace.looks[-1].actor == OVER else [])}
    for moment in range(max(wanted, default=-1) + 1):
        probe.at = moment
        if moment:
            probe.run(position, "apply", partial(state.play, trace.steps[moment - 1]))
        for viewer in trace.viewers() if moment in wanted or moment % STRIDE == 0 else ():
            probe.look_as(viewer)
            view = probe.run(knowledge, "observe", partial(state.view, viewer))
            if moment in wanted:
                yield view
    if wanted:
        probe.viewer = Phrase("It was the view with all cards open.")
        yield probe.run(knowledge, "observe", state.open_view)


def check_sentences(probe: Probe, trace: Trace) -> None:
    presenters = [presenter_in(probe, trace.game, language) for language in LANGUAGES]
    # For each kind of open move: its actions, each with its first step, and whether any was ever told.
    moves: dict[str, dict[int, int]] = defaultdict(dict)
    told: set[str] = set()
    for step, events in enumerate(trace.events):
        probe.at, presenter = step + 1, presenters[(trace.seed + step) % len(presenters)]
        for viewer in trace.viewers():
            probe.look_as(viewer)
            for event in seen_by(viewer, events):
                if probe.typed("str | None", presenter, "sentence", event, viewer):
                    told.add(event.kind)
                probe.typed("str | None", presenter, "brief", event, viewer)
                probe.call(presenter, "rule", event)
        probe.viewer = None
        probe.call(presenter, "pause", seen_by(None, events))
        if trace.looks[step].actor >= 0 and len(events) == 1 and not events[0].secret:
            moves[events[0].kind].setdefault(trace.actions[step], step)
    # A mere pass may go untold, but not a choice among several moves.
    for kind in (kind for kind, firsts in moves.items() if kind not in told and len(firsts) >= 3):
        probe.at = min(moves[kind].values()) + 1
        problem = Phrase(
            "It has no words for the event “{kind}”, so the log never tells that move. Return a sentence.",
            kind=kind,
        )
        raise probe.fault(presenters[0], "sentence", problem)


def check_words(probe: Probe, trace: Trace) -> None:
    presenters = [presenter_in(probe, trace.game, language) for language in LANGUAGES]
    for presenter in presenters:
        probe.typed("list[CardNote]", presenter, "cards")
    moments, view = trace.moments(3), None
    for count, view in enumerate(views(probe, trace, sorted({*moments, *trace.decisions(LABELLED_STEPS)}))):
        presenter = presenters[(trace.seed + probe.at + count // 5) % len(presenters)]
        if view.seat is not None and view.seat == view.actor:
            _check_labels(probe, presenter, view, trace.looks[probe.at].legal)
        if probe.at in moments or view.outcome:
            _check_view(probe, presenter, view)
    if view and view.outcome:
        probe.call(presenters[0], "standings", view)


def _check_labels(probe: Probe, presenter: Presenter, view: View, legal: Sequence[int]) -> None:
    steps: dict[tuple[str, ...], str] = {}
    for step in (view.game.notation[action] for action in legal):
        labels = probe.typed("tuple[str, ...]", presenter, "labels", view, step)
        if not tokens(" ".join(labels)):
            problem = Phrase(
                "The legal step “{step}” has no words, so nobody can choose it. Return a label for it.",
                step=step,
            )
            raise probe.fault(presenter, "labels", problem)
        if (other := steps.setdefault(labels, step)) != step:
            problem = Phrase(
                "The legal steps “{one}” and “{other}” have the same labels. Let the labels tell them apart.",
                one=other,
                other=step,
            )
            raise probe.fault(presenter, "labels", problem)


def _check_view(probe: Probe, presenter: Presenter, view: View) -> None:
    title = view.game.title
    for name in ("hand", "table", "players", "score"):
        probe.typed("list[str]", presenter, name, view)
    for name in ("ending",) if view.outcome else ("task", "status"):
        probe.typed("str", presenter, name, view)
    if legal := view.legal_steps():
        # A typed line is compared with every step, legal or not.
        for step in view.game.actions:
            probe.typed("tuple[str, ...]", presenter, "labels", view, step)
        for step in legal[:8]:
            probe.typed("str", presenter, "note", view, step)
    for question in probe.call(presenter, "questions"):
        probe.run(presenter, "questions", partial(question.answer, view, ""))
    probe.run(title, "coach", lambda: presenter.coach.memory(view))
    probe.run(title, "observation", lambda: json.dumps(view.observation()))
    if draw := resolved(probe, title, "picture"):
        probe.run(title, "picture", partial(draw, presenter, view))


def hand_lines(probe: Probe, trace: Trace) -> list[str]:
    """What each viewer is told of the hands after the deal."""
    words, presenter = probe.words, presenter_in(probe, trace.game, probe.words.language)
    lines = {}
    for view in views(probe, trace, [trace.deal().stop]):
        if probe.at != trace.deal().stop or view.actor is None or view.actor < 0:
            break
        text = " ".join(probe.typed("list[str]", presenter, "hand", view)) or words.say("You see no hand.")
        if view.seat is None:
            lines[trace.game.players] = words.say("A spectator reads: {text}", text=text)
        else:
            lines[view.seat] = words.say("Seat {seat} reads: {text}", seat=view.seat, text=text)
        if len(lines) > trace.game.players:
            break
    return [lines[seat] for seat in sorted(lines)]
