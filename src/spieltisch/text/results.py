"""How a game ended, in words. What a stand-in achieved is never told as a person's doing."""

from collections.abc import Sequence

from spieltisch.core.errors import Phrase
from spieltisch.core.game import View
from spieltisch.core.outcome import Outcome
from spieltisch.core.record import AWAY, FAILED, RESIGNED, RETURNED, Ending, Takeover
from spieltisch.text.presenter import Presenter, presenter_for
from spieltisch.text.words import Words

TAKEOVER_TEXTS = {
    RESIGNED: Phrase("{name} resigned, and a bot played on."),
    AWAY: Phrase("A bot played on for {name}."),
    RETURNED: Phrase("A bot played for {name} for a while."),
    FAILED: Phrase("The bot {name} failed to move, and the easy bot moved in its place."),
}


def taken_over(stand_ins: Sequence[Takeover], at: int | None = None) -> set[int]:
    """The seats that a bot plays for a person, after so many steps or in the end."""
    lasting = (each for each in stand_ins if each.reason not in (FAILED, RETURNED))
    return {each.seat for each in lasting if at is None or at >= each.after}


def final_view(view: View, outcome: Outcome) -> View:
    """The rules know nothing of resigning, and would go on telling someone to act."""
    return View(view.game, view.seat, None, outcome, view.memory)


def result_names(
    words: Words, names: Sequence[str], stand_ins: Sequence[Takeover], at: int | None = None
) -> list[str]:
    bots = taken_over(stand_ins, at)
    return [words.say("{name}'s stand-in", name=name) if n in bots else name for n, name in enumerate(names)]


def result_presenter(presenter: Presenter, stand_ins: Sequence[Takeover]) -> Presenter:
    """For the final table, the score and the verdict."""
    names = result_names(presenter.words, presenter.names, stand_ins)
    return presenter_for(presenter.game, presenter.words, names, presenter.detail) if stand_ins else presenter


def takeover_lines(presenter: Presenter, stand_ins: Sequence[Takeover]) -> list[str]:
    return [
        presenter.say(
            TAKEOVER_TEXTS.get(each.reason, TAKEOVER_TEXTS[AWAY]).text, name=presenter.names[each.seat]
        )
        for each in stand_ins
    ]


def with_notices(
    presenter: Presenter, view: View, since: int, notices: Sequence[tuple[int, str]]
) -> list[str]:
    """The sentences from that step on. A notice stands before the step that it names, and is told with it."""
    sights, lines, told = list(view.history.since(since)), [], 0
    for after, notice in sorted(notices, key=lambda each: each[0]):
        if since <= after < since + len(sights):
            lines += [*presenter.sentences(sights[told : after - since], view.seat), notice]
            told = after - since
    return lines + list(presenter.sentences(sights[told:], view.seat))


def result_text(
    presenter: Presenter, view: View, outcome: Outcome, ended: Ending | None, stand_ins: Sequence[Takeover]
) -> str:
    final = result_presenter(presenter, stand_ins)
    return " ".join(
        [*takeover_lines(presenter, stand_ins), final.why_ended(view, ended), final.verdict(outcome)]
    )
