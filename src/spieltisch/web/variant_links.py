"""A variant in an address or a form: each option under its name, and a house variant as `variant`."""

from collections.abc import Mapping
from urllib.parse import urlencode

from spieltisch.core.errors import Phrase, quoted
from spieltisch.core.game import Game
from spieltisch.core.options import Option, OptionError, TextOption, Value, written
from spieltisch.core.title import Title
from spieltisch.text.presenter import about_of
from spieltisch.text.variant_file import house_variant
from spieltisch.text.words import Words


def fields_of(game: Game) -> dict[str, str]:
    return {name: written(value) for name, value in game.changed_options().items()}


def query_of(game: Game, **more: str) -> str:
    """With its question mark, or empty."""
    fields = more | fields_of(game)
    return f"?{urlencode(fields)}" if fields else ""


def options_in(fields: Mapping[str, str], title: Title, words: Words) -> dict[str, Value]:
    """Other fields are ignored. An empty one is left out, but for a text, where it means none."""
    house = house_variant(title, fields["variant"]).options if fields.get("variant") else {}
    given = {
        option.name: _value(option, fields[option.name], title, words)
        for option in title.options
        if option.name in fields and (fields[option.name] or isinstance(option, TextOption))
    }
    return {**house, **given}


def game_in(fields: Mapping[str, str], title: Title, words: Words) -> Game:
    return Game(title, options_in(fields, title, words))


def _value(option: Option, text: str, title: Title, words: Words) -> Value:
    try:
        return option.parsed(text)
    except OptionError:
        # No field of the set-up form shows what a material option allows.
        if option.material:
            raise
        about, words = about_of(title, words)
        name = about.option_name(option.name, words)
        reason = Phrase("“{name}” cannot be {value}.", name=name, value=quoted(text))
        raise OptionError(reason, (option.name,)) from None
