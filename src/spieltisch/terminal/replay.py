"""Telling a record, and the end of a game."""

from spieltisch.core.game import State
from spieltisch.core.position import CHANCE
from spieltisch.core.record import Record
from spieltisch.terminal.screen import Screen
from spieltisch.terminal.table import show_table
from spieltisch.text.presenter import Presenter, presenter_for
from spieltisch.text.results import final_view, result_presenter, takeover_lines, with_notices
from spieltisch.text.seats import shown_names


def retell(screen: Screen, record: Record, state: State, seat: int | None) -> None:
    """As one seat saw the game, or a spectator."""
    view = state.view(seat)
    names = shown_names(record.players, record.game.players)
    presenter = presenter_for(record.game, screen.words, names, screen.detail)
    screen.write(presenter.words.phrase(presenter.about.name), "bold underline")
    for line in presenter.variant_lines():
        screen.write(line)
    screen.write(presenter.say("At the table: {players}.", players=presenter.words.listing(presenter.names)))
    stand_ins = record.stand_ins
    notices = list(zip((each.after for each in stand_ins), takeover_lines(presenter, stand_ins), strict=True))
    screen.write("\n".join(["", *with_notices(presenter, view, 0, notices)]))
    if record.outcome(state):
        tell_end(screen, presenter, record, state)
    else:
        stop = presenter.say_n(
            "The record stops after {n} step, before the end.",
            "The record stops after {n} steps, before the end.",
            len(record.steps),
        )
        screen.write(f"\n{stop}", "bold")


def tell_end(screen: Screen, presenter: Presenter, record: Record, state: State) -> None:
    """The table with every card open, why the game ended, and who won."""
    outcome = record.outcome(state)
    assert outcome
    view, takeovers = final_view(state.open_view(), outcome), takeover_lines(presenter, record.stand_ins)
    presenter = result_presenter(presenter, record.stand_ins)
    if state.actor != CHANCE:
        show_table(screen, presenter, view)
        screen.write("\n".join(["", *presenter.score(view)]))
    screen.write("\n".join([*takeovers, presenter.why_ended(view, record.ended)]))
    screen.write(presenter.verdict(outcome), "bold green")
