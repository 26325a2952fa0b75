"""What a seat knows now, by names: the keys that all games share, and then the game's own."""

import pkgutil
from collections.abc import Callable
from functools import cache
from typing import Any

Observation = dict[str, Any]


def observation_of(view: Any) -> Observation:
    """Of a `View`, whose module imports this one."""
    outcome = view.outcome
    return {
        "game": view.game.id,
        "options": view.game.written_options(),
        "seat": view.seat,
        "actor": view.actor,
        "legal": view.legal_steps(),
        "outcome": outcome
        and {"winners": list(outcome.winners), "reason": outcome.reason, "scores": list(outcome.scores)},
        **_own_keys(view.game.title.observation)(view),
    }


@cache
def _own_keys(name: str | None) -> Callable[[Any], Observation]:
    return pkgutil.resolve_name(name) if name else _events


def _events(view: Any) -> Observation:
    return {
        "events": [
            {"kind": event.kind, "facts": list(event.facts), "secret": list(event.secret)}
            for step in view.history
            for event in step
        ]
    }
