"""The expert's step, its nearest rivals, and why. A worker finds a hint, and a front end words it."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from spieltisch.authoring.coach import Reason, coach_class
from spieltisch.bots.ratings import ratings
from spieltisch.bots.trials import Rating
from spieltisch.core.game import View
from spieltisch.text.presenter import Presenter
from spieltisch.text.words import Words

MOST_REASONS = 2
RIVALS_TOLD = 2
# A rival counts as about as good unless it differs by more than this, and by more than twice the noise.
LEAST_GAP = 0.01
# A rival that is ahead by more than this looks better to a player, whatever the noise.
PLAIN_GAP = 0.02


class Hint(NamedTuple):
    # The step to take first.
    ratings: tuple[Rating, ...]
    reasons: tuple[Reason, ...]

    @property
    def step(self) -> str:
        return self.ratings[0].step


def hint(view: View, *, seed: int = 0, effort: int | None = None, seconds: float | None = None) -> Hint:
    """For the seat that is to act. With `effort` it depends on the seed and the view alone."""
    best, *rivals = best_first(ratings(view, seed=seed, effort=effort, seconds=seconds))[: 1 + RIVALS_TOLD]
    return Hint((best, *rivals), reasons(view, best.step, [rival.step for rival in rivals], seed))


def best_first(rated: list[Rating]) -> list[Rating]:
    """The expert's choice gives way if a rival has proved better."""
    choice, best = rated[0], max(rated, key=lambda rating: rating.chance)
    if all(rival.chance - choice.chance <= min(PLAIN_GAP, margin(rival)) for rival in rated):
        return rated
    others = (
        rating._replace(noise=math.hypot(rating.noise, best.noise)) for rating in rated if rating != best
    )
    return [best._replace(noise=0.0), *sorted(others, key=lambda rating: -rating.chance)]


def margin(rival: Rating) -> float:
    return max(LEAST_GAP, 2 * rival.noise)


def reasons(view: View, step: str, rivals: Sequence[str], seed: int = 0) -> tuple[Reason, ...]:
    """What speaks for a legal step, above all against these others. It may be nothing."""
    actions = view.game.actions
    others = [actions[rival] for rival in rivals if rival != step]
    return tuple(
        islice(
            coach_class(view.game.title).reason_finder(view, actions[step], others, seed).reasons(),
            MOST_REASONS,
        )
    )


def reason_text(presenter: Presenter, view: View, found: Iterable[Reason]) -> str:
    """The reasons may have been through JSON. One that a later version no longer knows is left out."""
    explainer = coach_class(view.game.title).explainer(presenter, view)
    sentences = (explainer.sentence(Reason(kind, tuple(facts))) for kind, facts in found)
    return " ".join(filter(None, sentences))


def chance_text(words: Words, chance: float) -> str:
    """Only what is certain is told as 0% or 100%."""
    percent = round(100 * chance)
    if percent in (0, 100) and chance not in (0, 1):
        return words.say("over 99%") if percent else words.say("under 1%")
    return words.say("{n}%", n=percent)


def hint_lines(presenter: Presenter, view: View, found: Hint) -> list[str]:
    say, words = presenter.say, presenter.words
    best, *rivals = found.ratings
    move, forced = presenter.step_text(view, best.step), len(view.legal_steps()) == 1
    lines = [say("Your only move: {move}.", move=move) if forced else say("Hint: {move}.", move=move)]
    # Alone at the table, a rating measures the pace and is no chance of winning.
    solo = view.game.players == 1
    if not solo:
        lines[0] += " " + say(
            "Your chance of winning is then {chance}.", chance=chance_text(words, best.chance)
        )
    if forced:
        return lines
    if why := reason_text(presenter, view, found.reasons) or _note(presenter, view, best.step):
        lines.append(why)
    for rival in rivals:
        move = presenter.step_text(view, rival.step)
        move = move if solo else f"{move}, {chance_text(words, rival.chance)}"
        # A sure win is no estimate: nothing else can be as good.
        if best.chance - rival.chance > (0 if best.chance == 1 else margin(rival)):
            lines.append(say("Weaker: {move}.", move=move))
        else:
            lines.append(say("About as good: {move}.", move=move))
    return lines


def _note(presenter: Presenter, view: View, step: str) -> str:
    note = presenter.note(view, step)
    return note and presenter.say("What it does: {effect}.", effect=note)
