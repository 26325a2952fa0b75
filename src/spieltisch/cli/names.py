"""Games, options, bots and languages as people type them. Records and the HTTP API take ids alone."""

import re
from collections.abc import Callable, Iterable, Sequence

from spieltisch.bots.base import bot_names
from spieltisch.bots.factories import bare_name, is_import_path, is_weights_file
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.game import Game
from spieltisch.core.options import Option, Value
from spieltisch.core.registry import GAMES, find_title, installed
from spieltisch.core.title import Title
from spieltisch.text.presenter import About, about_of, shown_titles
from spieltisch.text.seats import seat_kind
from spieltisch.text.variant_file import variant_options
from spieltisch.text.words import LANGUAGES, Words, chosen_language, folded, language_of

CONJUNCTIONS = {"und", "et", "&", "+"}
LANGUAGE_NAMES = {
    "en": ("English", "Englisch", "anglais"),
    "de": ("German", "Deutsch", "allemand"),
    "fr": ("French", "Französisch", "français"),
}


def _bare(text: str) -> str:
    words = re.findall(r"[^\W_]+|[&+]", folded(text))
    return "".join("and" if word in CONJUNCTIONS else word for word in words)


def _meant(text: str, ids: Iterable[str], other_names: Callable[[], dict[str, Sequence[str]]]) -> str:
    """The id that the text spells or begins, or else the text. `other_names` is slow, so it comes last."""
    typed, ids = _bare(text), list(ids)
    if text in ids or not typed:
        return text
    if not (fits := [one for one in ids if _bare(one) == typed]):
        names = {one: [*map(_bare, [one, *others])] for one, others in other_names().items()}
        fits = [one for one in names if typed in names[one]] or [
            one for one in names if any(name.startswith(typed) for name in names[one])
        ]
    if len(fits) > 1:
        raise InputError(
            Phrase("{text} could mean several: {known}.", text=quoted(text), known=", ".join(fits))
        )
    return fits[0] if fits else text


def language_named(text: str | None) -> str:
    if text is not None and not language_of(text):
        text = _meant(text, LANGUAGES, lambda: dict(LANGUAGE_NAMES))
    return chosen_language(text)


def title_named(text: str) -> Title:
    return find_title(game_id_named(text))


def game_id_named(text: str) -> str:
    """Of an installed game, which need not load."""

    def titles() -> dict[str, Sequence[str]]:
        return {
            title.id: [words.phrase(about.name) for about, words in _abouts(title)]
            for title in shown_titles()
        }

    game = _meant(text, installed(GAMES), titles)
    return game if game in installed(GAMES) else find_title(game).id


def _abouts(title: Title) -> list[tuple[About, Words]]:
    return [about_of(title, Words(language)) for language in LANGUAGES]


def option_named(title: Title, text: str) -> Option:
    keys = [option.name for option in title.options]

    def plain_names() -> dict[str, Sequence[str]]:
        abouts = _abouts(title) if hasattr(title, "presenter") else []
        return {key: [about.option_name(key, words) for about, words in abouts] for key in keys}

    return title.option(_meant(text.strip(), keys, plain_names))


def parsed_options(
    title: Title, settings: Sequence[str] | None, variant: str | None = None
) -> dict[str, Value]:
    """Those of `-o`, over those of `--variant`."""
    options = {}
    for setting in settings or ():
        name, equals, text = setting.partition("=")
        if not equals:
            raise InputError(Phrase("Write an option as KEY=VALUE, not {text}.", text=quoted(setting)))
        option = option_named(title, name)
        options[option.name] = option.parsed(text)
    return options if variant is None else variant_options(title, variant, options)


def game_named(text: str, settings: Sequence[str] | None, variant: str | None) -> Game:
    title = title_named(text)
    return Game(title, parsed_options(title, settings, variant))


def bot_named(text: str, *others: str) -> str:
    """An installed bot or one of the others. `module:factory` and a file's path stay as they are."""
    text, kinds = text.strip(), [*bot_names(), *others]

    def shown_names() -> dict[str, Sequence[str]]:
        return {kind: [seat_kind(Words(language), kind) for language in LANGUAGES] for kind in kinds}

    if is_import_path(text) or is_weights_file(text):
        return text
    name = bare_name(text)
    return _meant(name, kinds, shown_names) + text.removeprefix(name)
