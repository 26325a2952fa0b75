"""Experiments with many games: the arena and the study. Their interface is the command line."""

from spieltisch.core.errors import InputError, Phrase


def refusal(phrase: Phrase) -> InputError:
    """The error for a sentence of the lab's own catalogues."""
    return InputError(phrase.of(__name__))
