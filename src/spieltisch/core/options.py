"""A game's options and their allowed values."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spieltisch.core.errors import InputError, Phrase, quoted, with_nearest
from spieltisch.core.scalars import plain

Value = bool | int | str
Options = Mapping[str, Value]

SWITCH = (False, True)
YES = ("true", "yes", "on", "y", "1", "wahr", "ja", "an", "ein", "j", "vrai", "oui")
NO = ("false", "no", "off", "n", "0", "falsch", "nein", "aus", "faux", "non")
SWITCH_WORDS = dict.fromkeys(YES, True) | dict.fromkeys(NO, False)
LONGEST_TEXT = 2000
ALL = "all"


class OptionError(InputError):
    """It knows the options that it is about, and perhaps the card or square, so that a form can mark them."""

    def __init__(self, phrase: Phrase, options: tuple[str, ...] = (), entry: str | None = None) -> None:
        super().__init__(phrase)
        self.options = options
        self.entry = entry


class Conflict(NamedTuple):
    """A broken condition, with the options that could mend it."""

    phrase: Phrase
    options: tuple[str, ...]


@dataclass(frozen=True)
class Option:
    name: str
    default: Value
    values: Sequence[Value]
    # It changes the printed game's cards, numbers or board. No menu asks for it, and it is written down
    # only where it differs from its default.
    material: bool = field(default=False, kw_only=True)

    def checked(self, value: object) -> Value:
        value = plain(value)
        # By type first: True == 1 and 3.0 == 3, yet neither is a number of players.
        if isinstance(value, int | str) and type(value) is type(self.default) and value in self.values:
            return value
        raise self.refusal(value)

    def refusal(self, value: object, entry: str | None = None) -> OptionError:
        reason = Phrase(
            "The option {name} cannot be {value}. Allowed: {allowed}.",
            name=self.name,
            value=quoted(value),
            allowed=self.allowed(),
        )
        words = map(str, self.values) if isinstance(self.default, str) else ()
        return OptionError(with_nearest(reason, value, words), (self.name,), entry)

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


@dataclass(frozen=True)
class TextOption(Option, ABC):
    """Material that is written as entries with spaces between them. The default must be tidy."""

    default: str = ""
    values: Sequence[Value] = field(default=(), init=False)
    material: bool = field(default=True, kw_only=True)

    def checked(self, value: object) -> str:
        if not isinstance(value, str) or len(value) > LONGEST_TEXT:
            raise self.refusal(value)
        return " ".join(value.lower().split())

    def parsed(self, text: str) -> str:
        return self.checked(text.replace(",", " ").replace(";", " "))

    @abstractmethod
    def allowed(self) -> Phrase | str:
        """How the text is written, in a few words."""

    @abstractmethod
    def tidied(self, text: str, options: Options) -> str:
        """The one spelling of what a text means, or an `OptionError`.

        The text is in lower case, with single spaces. Of the other options, the plain ones are checked.
        """


class Card(NamedTuple):
    """A card of which a variant may have from 0 to `most` copies. `name` is as in the notation."""

    name: str
    printed: int
    most: int


@dataclass(frozen=True, kw_only=True)
class CardCounts(TextOption):
    """Entries such as `all=1 left=6`, read from left to right. Other cards keep their printed number."""

    # The cards in the order of the rules, or a function of the options that gives them.
    cards: Sequence[Card] | Callable[[Options], Sequence[Card]] = field(hash=False)
    # Cards that cannot be set, each with the sentence that says so.
    fixed: Mapping[str, Phrase] = field(default_factory=dict, hash=False)

    def allowed(self) -> Phrase:
        return Phrase("entries such as {example}", example="all=1")

    def settable(self, options: Options) -> Sequence[Card]:
        return self.cards(options) if callable(self.cards) else self.cards

    def counts(self, options: Options) -> dict[str, int]:
        """The copies of each card that can be set, in their order."""
        return self._read(str(options[self.name]), self.settable(options))

    def tidied(self, text: str, options: Options) -> str:
        cards = self.settable(options)
        counts = self._read(text, cards)
        return " ".join(f"{name}={counts[name]}" for name, printed, _ in cards if counts[name] != printed)

    def _read(self, text: str, cards: Sequence[Card]) -> dict[str, int]:
        counts = {card.name: card.printed for card in cards}
        if not text:
            return counts
        most = {card.name: card.most for card in cards}
        most[ALL] = max(most.values())
        for entry in re.sub(" ?= ?", "=", text).split():
            name, equals, number = entry.partition("=")
            if not (name and equals):
                reason = Phrase("Write each card as CARD=COPIES, not {entry}.", entry=quoted(entry))
                raise OptionError(reason, (self.name,), name)
            if name not in most:
                raise self._unknown(name, list(most))
            if not number.isdecimal() or int(number) > most[name]:
                raise self._too_many(name, most[name], int(number) if number.isdecimal() else number)
            counts |= dict.fromkeys(counts if name == ALL else [name], int(number))
        # `all` may be too many for a card, as long as a later entry sets that one.
        for name, copies in counts.items():
            if copies > most[name]:
                raise self._too_many(name, most[name], copies)
        return counts

    def _unknown(self, name: str, known: list[str]) -> OptionError:
        reason = Phrase(
            "There is no card {name}. The cards: {known}.", name=quoted(name), known=", ".join(known)
        )
        return OptionError(self.fixed.get(name) or with_nearest(reason, name, known), (self.name,), name)

    def _too_many(self, name: str, most: int, value: object) -> OptionError:
        reason = Phrase(
            "In {option}, {name} takes 0 to {most} copies, not {value}.",
            option=self.name,
            name=quoted(name),
            most=most,
            value=quoted(value),
        )
        return OptionError(reason, (self.name,), name)


def written(value: Value) -> str:
    return str(value).lower()
