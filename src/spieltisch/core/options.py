"""A game's options and their allowed values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.scalars import plain

Value = bool | int | str
Options = Mapping[str, Value]

SWITCH = (False, True)
YES = ("true", "yes", "on", "y", "1", "wahr", "ja", "an", "ein", "j", "vrai", "oui")
NO = ("false", "no", "off", "n", "0", "falsch", "nein", "aus", "faux", "non")
SWITCH_WORDS = dict.fromkeys(YES, True) | dict.fromkeys(NO, False)


@dataclass(frozen=True)
class Option:
    name: str
    default: Value
    values: Sequence[Value]

    def checked(self, value: object) -> Value:
        value = plain(value)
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
        word = "".join(text.lower().split())
        if isinstance(self.default, bool):
            return self.checked(SWITCH_WORDS.get(word, text))
        if isinstance(self.default, int) and word.isdecimal() and len(word) < 20:
            return self.checked(int(word))
        words = self.values if isinstance(self.default, str) else ()
        return self.checked(next((v for v in words if "".join(written(v).split()) == word), text.strip()))

    def allowed(self) -> Phrase | str:
        if len(self.values) > 4:
            return Phrase("{low} to {high}", low=self.values[0], high=self.values[-1])
        return ", ".join(written(value) for value in self.values)


def written(value: Value) -> str:
    return str(value).lower()
