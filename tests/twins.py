"""Pairs of games that differ only in what a seat cannot see."""

import io
import pkgutil

from rich.console import Console

from spieltisch.core.position import CHANCE, OVER
from spieltisch.text.detail import Detail
from spieltisch.text.presenter import presenter_for
from spieltisch.text.words import LANGUAGES, Words
from tests.playing import played

NAMES = ("Anna", "Ben", "Cleo", "Dora")


def glimpses(game, steps, seat, referee):
    """What the seat sees of each step, or None if a step is illegal."""
    position, seen = game.title.start(game.options), []
    for step in steps:
        if position.actor == OVER or game.actions[step] not in position.legal():
            return None
        before = position.copy()
        position.apply(game.actions[step])
        seen.append((referee.glimpse(before, step, position, seat), position.actor, position.winners))
    return seen


def variations(state, rng, count):
    """The state's steps with one replaced, or two of one kind exchanged. Many will be illegal."""
    steps = state.steps
    for _ in range(count if steps else 0):
        varied, index = list(steps), rng.randrange(len(steps))
        verb = steps[index].split()[0]
        if rng.random() < 0.5:
            other = rng.choice([at for at, step in enumerate(steps) if step.split()[0] == verb])
            varied[index], varied[other] = varied[other], varied[index]
        else:
            varied[index] = rng.choice([step for step in state.game.actions if step.split()[0] == verb])
        if varied != steps:
            yield varied


def twin_of(state, seat, referee, rng, changes=4):
    """A game that the referee says the seat cannot tell from this one; the same game if none is found."""
    seen = glimpses(state.game, state.steps, seat, referee)
    for _ in range(changes):
        unseen = (
            steps
            for steps in variations(state, rng, 60)
            if glimpses(state.game, steps, seat, referee) == seen
        )
        state = played(state.game, next(unseen, state.steps))
    return state


def everything_shown(view):
    """All that any front end can show of a view."""
    shown = [view.to_json(), view.observation(), view.legal_steps(), view.actor, view.outcome]
    for language in LANGUAGES:
        presenter = presenter_for(view.game, Words(language), NAMES[: view.game.players])
        for level in Detail:
            presenter.detail = level
            shown.append(presenter.sentences(view.history, view.seat))
        if view.actor == CHANCE:
            continue
        shown += [presenter.hand(view), presenter.table(view), presenter.players(view), presenter.score(view)]
        shown += [presenter.status(view), presenter.ending(view) if view.outcome else presenter.task(view)]
        shown += [question.answer(view, "") for question in presenter.questions()]
        shown.append(presenter.coach.memory(view))
        for step in view.legal_steps():
            shown.append(
                (presenter.labels(view, step), presenter.note(view, step), presenter.warning(view, step))
            )
        console = Console(file=io.StringIO(), force_terminal=True, width=80)
        console.print(pkgutil.resolve_name(view.game.title.picture)(presenter, view))
        shown.append(console.file.getvalue())
    return shown
