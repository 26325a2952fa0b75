"""Errors for bad input. Their messages are English, and front ends can translate them."""


class Phrase:
    """A sentence of the catalogues, with the values for its fields. A value may be another phrase."""

    def __init__(self, text: str, /, **values: object) -> None:
        self.text = text
        self.values = values
        self.package: str | None = None

    def of(self, package: str) -> "Phrase":
        """The same phrase, marked as standing in that package's catalogues."""
        marked = Phrase(self.text, **self.values)
        marked.package = package
        return marked

    def __str__(self) -> str:
        return self.text.format(**self.values)


class InputError(ValueError):
    """A game, option, bot, step or record that cannot be used."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase


class InvalidStepError(InputError):
    """Text that is no step in the game's notation."""


class IllegalStepError(InputError):
    """A step that the rules forbid at this moment."""


def quoted(value: object) -> str:
    """Someone's input, made short and printable for a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
