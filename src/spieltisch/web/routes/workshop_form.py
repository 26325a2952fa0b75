"""Reading the workshop's form, whose options need not go together yet."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass

from spieltisch.core.errors import InputError
from spieltisch.core.game import Game
from spieltisch.core.options import CardCounts, OptionError, Options, TextOption, Value
from spieltisch.core.title import Title
from spieltisch.text.presenter import presenter_for
from spieltisch.text.variants import CardField
from spieltisch.text.words import Words
from spieltisch.web.variant_links import options_in


@dataclass(frozen=True)
class Draft:
    # Every option. One that cannot be read is at its default, but a faulty text is kept for mending.
    values: Options
    # The variant, or if there is a fault, a game with as many of its options as go together.
    game: Game
    fault: InputError | None

    @classmethod
    def read(cls, fields: Mapping[str, str], title: Title, words: Words) -> "Draft":
        """An option of cards may come as one text, or with a field NAME:CARD for each card."""
        given: dict[str, Value] = {}
        faults: list[InputError] = []
        for name in ("variant", *(option.name for option in title.options)):
            try:
                given |= options_in({name: fields[name]} if name in fields else {}, title, words)
            except InputError as error:
                faults.append(error)
        values = {option.name: given.get(option.name, option.default) for option in title.options}
        for option in title.options:
            if isinstance(option, CardCounts):
                cards = {
                    card.name: fields.get(f"{option.name}:{card.name}") for card in option.settable(values)
                }
                if entries := [f"{card}={copies.strip()}" for card, copies in cards.items() if copies]:
                    values[option.name] = " ".join(entries)
        for option in title.options:
            if isinstance(option, TextOption):
                with contextlib.suppress(OptionError):
                    values[option.name] = option.tidied(option.checked(values[option.name]), values)
        try:
            return cls(values, Game(title, values), next(iter(faults), None))
        except InputError as error:
            return cls(values, _nearest_game(title, values), [*faults, error][0])

    def card_fields(self, option: CardCounts, words: Words) -> list[CardField]:
        named = {card.code: card.name for card in presenter_for(self.game, words).card_fields(option)}
        counts: dict[str, int] = {}
        with contextlib.suppress(OptionError):
            counts = option.counts(self.values)
        return [
            CardField(code, named.get(code, code), printed, most, counts.get(code, printed))
            for code, printed, most in option.settable(self.values)
        ]


def _nearest_game(title: Title, values: Options) -> Game:
    game = Game(title, {})
    for name, value in values.items():
        with contextlib.suppress(InputError):
            game = Game(title, {**game.options, name: value})
    return game
