"""Prepared deals."""

import spieltisch
from spieltisch.games.twilight.rules.cards import NAMES
from tests.playing import played, rearranged

# Everyone holds only their own cult: places 0 and 1 the high cards and the 3, places 2 and 3 the rest.
PLAIN_HANDS = [" ".join(NAMES[start : start + 7]) for start in (0, 14, 7, 21)]


def cards(names):
    return sum(1 << NAMES.index(name) for name in names.split())


def dealt(hands, **options):
    """The hands by place. Short ones are filled up with the other cards, Moon first, from high to low."""
    rest = [name for name in NAMES if name not in " ".join(hands).split()]
    full = [[*hand.split(), *(rest.pop(0) for _ in range(7 - len(hand.split())))] for hand in hands]
    return played(spieltisch.load("twilight", **options), [f"deal {full[k % 4][k // 4]}" for k in range(28)])


def trick(state, steps):
    for step in steps.split():
        state.play(step.replace("-", " ") if step.startswith("ask") else f"play {step}")


def finish_with_totals(totals, **options):
    """The state after a first deal that brings the parties to these totals."""
    state = dealt(PLAIN_HANDS, **options)
    position = state._position
    while position.played < 27:
        state.play(state.legal_steps()[0])
    while state.legal_steps()[0].startswith("ask"):
        state.play(state.legal_steps()[0])
    trial = state.copy()
    trial.play(trial.legal_steps()[0])
    position.totals = [total - gain for total, gain in zip(totals, trial._position.totals, strict=True)]
    rearranged(state).play(state.legal_steps()[0])
    return state
