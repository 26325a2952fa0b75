"""What the coach says to the seat that is to act."""

from spieltisch.analysis.hints import reason_text, reasons
from tests.text.moments import speaker


def why(state, step, *rivals):
    view = state.view(state.actor)
    return reason_text(speaker(state), view, reasons(view, step, rivals))


def warnings(state):
    """By step, for those that have one."""
    view, words = state.view(state.actor), speaker(state)
    return {step: warning for step in view.legal_steps() if (warning := words.warning(view, step))}


def memory(state, seat):
    return {heading: ", ".join(items) for heading, items in speaker(state).coach.memory(state.view(seat))}
