"""Reading the lobby's forms."""

import random
from collections.abc import Mapping

from spieltisch.core.errors import Phrase
from spieltisch.core.game import Game
from spieltisch.core.options import Value
from spieltisch.core.registry import seated, shared
from spieltisch.core.title import Title
from spieltisch.lessons.lesson import FIRST_OPPONENT
from spieltisch.tables.errors import Code, TableError
from spieltisch.tables.seating import create_table
from spieltisch.tables.table import Table
from spieltisch.tables.timing import LIVE, LIVE_TIMING, UNHURRIED, Timing, checked_timing
from spieltisch.text.presenter import presenter_class
from spieltisch.text.seats import HUMAN, OPEN
from spieltisch.text.variant_file import house_variant
from spieltisch.text.words import Words
from spieltisch.web.routes.api import check_kinds
from spieltisch.web.variant_links import options_in
from spieltisch.web.visitor import Visitor

# Before a house variant's name, in the field `length`.
HOUSE = "house-"


def preferred_level(visitor: Visitor, title: Title | None = None) -> str:
    """The bot that this browser chose last, if it can be had."""
    level = visitor.preference("level")
    offered = level in (visitor.settings.bots_for(title) if title else visitor.settings.bots)
    return level if offered else FIRST_OPPONENT


def table_from(form: Mapping[str, str], title: Title, visitor: Visitor) -> Table:
    """What a form leaves out is as in a quick game: the visitor, bots, and seats drawn by lot."""
    options = options_from(form, title, visitor.words)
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
    return create_table(
        shared(seated(title, options, players)),
        [kinds[n] for n in order],
        [names[n] for n in order],
        "normal",
        visitor.context(),
        hints=form.get("hints") == "true",
        timing=timing_from(form) if kinds.count(HUMAN) + kinds.count(OPEN) > 1 else LIVE_TIMING,
    )


def timing_from(form: Mapping[str, str]) -> Timing:
    """The form has its days whatever is chosen."""
    kind, days = form.get("timing", LIVE), form.get("days")
    if kind != UNHURRIED or days is None:
        return checked_timing(kind)
    return checked_timing(kind, int(days) if days.isdecimal() and len(days) < 6 else 0)


def options_from(form: Mapping[str, str], title: Title, words: Words) -> dict[str, Value]:
    """The short form or a house variant sets those of its options that were left as they are."""
    given = options_in(form, title, words)
    changed = {
        name: value
        for name, value in given.items()
        if name == "players" or value != title.option(name).default
    }
    short, length = presenter_class(title).about.short_form, form.get("length", "")
    if length.startswith(HOUSE):
        return {**house_variant(title, length.removeprefix(HOUSE)).options, **changed}
    if short and length == "short":
        return {**short.options(Game(title, changed).players), **changed}
    return changed
