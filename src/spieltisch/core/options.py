"""A game's options and their allowed values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from spieltisch.core.errors import InputError, Phrase, quoted

Value = bool | int | str
Options = Mapping[str, Value]

SWITCH = (False, True)
SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Option:
    name: str
    default: Value
    values: Sequence[Value]

    def checked(self, value: object) -> Value:
        # By type first: True == 1 and 3.0 == 3, yet neither is a number of players.
        if isinstance(value, int | str) and type(value) is type(self.default) and value in self.values:
            return value
        raise InputError(
            Phrase(
                "The option {name} cannot be {value}. Allowed: {allowed}.",
                name=self.name,
                value=quoted(value),
                allowed=self.allowed(),
            )
        )

    def parsed(self, text: str) -> Value:
        """The value that someone typed."""
        word = text.strip().lower()
        if isinstance(self.default, bool):
            return self.checked(SWITCH_WORDS.get(word, text))
        if isinstance(self.default, int) and word.isdecimal() and len(word) < 20:
            return self.checked(int(word))
        return self.checked(word)

    def allowed(self) -> Phrase | str:
        if len(self.values) > 4:
            return Phrase("{low} to {high}", low=self.values[0], high=self.values[-1])
        return ", ".join(written(value) for value in self.values)


def written(value: Value) -> str:
    return str(value).lower()
