"""Reading the lobby's forms."""

import random
from collections.abc import Mapping
from urllib.parse import unquote

from spieltisch.bots.expert import plays
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.game import Game
from spieltisch.core.options import Option, Value
from spieltisch.core.registry import seated
from spieltisch.core.title import Title
from spieltisch.lessons.lesson import FIRST_OPPONENT
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.seating import create_table
from spieltisch.tables.table import Table
from spieltisch.text.presenter import about_of, presenter_class
from spieltisch.text.seats import HUMAN, OPEN
from spieltisch.text.words import Words
from spieltisch.web.routes.api import check_kinds
from spieltisch.web.visitor import Visitor


def preferred_level(visitor: Visitor, title: Title | None = None) -> str:
    """The bot that this browser chose last, if it can be had."""
    level = unquote(visitor.preference("level"))
    offered = level in visitor.settings.bots and (title is None or plays(level, title))
    return level if offered else FIRST_OPPONENT


def table_from(form: Mapping[str, str], title: Title, visitor: Visitor) -> Table:
    """What a form leaves out is as in a quick game: the visitor, bots, and seats drawn by lot."""
    options = _options(form, title, visitor.words)
    players = Game(title, options).players
    level = form.get("level", preferred_level(visitor, title))
    kinds = [form.get(f"seat-{n}", level if n else HUMAN) for n in range(players)]
    names = [form.get(f"name-{n}", "") if kind == HUMAN else "" for n, kind in enumerate(kinds)]
    check_kinds(kinds, title, visitor.settings)
    if OPEN in kinds and HUMAN not in kinds:
        raise TableError(Code.bad_request, Phrase("To invite friends, take a seat yourself."))
    order = list(range(players))
    if form.get("order") != "chosen":
        random.SystemRandom().shuffle(order)
    table = create_table(
        seated(title, options, players),
        [kinds[n] for n in order],
        [names[n] for n in order],
        "normal",
        visitor.context(),
        hints=form.get("hints") == "true",
    )
    return table.with_keys(visitor.secret, table.people)


def _options(form: Mapping[str, str], title: Title, words: Words) -> dict[str, Value]:
    """The short form sets those of its options that were left as they are."""
    given = {
        option: _value(option, form[option.name], title, words)
        for option in title.options
        if option.name in form
    }
    changed = {option.name: value for option, value in given.items() if value != option.default}
    short = presenter_class(title).about.short_form
    if short and form.get("length") == "short":
        return {**short.options(Game(title, changed).players), **changed}
    return changed


def _value(option: Option, text: str, title: Title, words: Words) -> Value:
    try:
        return option.parsed(text)
    except InputError:
        about, words = about_of(title, words)
        name = about.option_name(option.name, words)
        raise InputError(Phrase("“{name}” cannot be {value}.", name=name, value=quoted(text))) from None
