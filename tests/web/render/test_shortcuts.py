"""Whatever is remembered, shared or skipped, a page shows what drawing it from nothing would."""

import gc
import random
from dataclasses import replace

import jinja2
import pytest
from markupsafe import Markup, escape

import spieltisch
from spieltisch.live.room import system_context
from spieltisch.tables import orders, playing
from spieltisch.web.render import quick_jinja, templates
from spieltisch.web.render.table import TableRenderer
from tests.playing import random_state
from tests.storage.databases import prepared
from tests.web.reading import reader, visitor

NOBODY = frozenset()


@pytest.fixture(scope="module")
def plain_jinja():
    """Jinja as it comes, with macros that remember nothing."""
    quick = templates.environment()
    settings = ("loader", "autoescape", "undefined", "trim_blocks", "lstrip_blocks")
    plain = jinja2.Environment(**{name: getattr(quick, name) for name in settings})
    plain.globals |= quick.globals | {"remembered": lambda macro: macro}
    plain.filters |= quick.filters
    plain.render = lambda template, variables: plain.get_template(template).render(variables)
    return plain


def under_way(game_id):
    game = spieltisch.load(game_id)
    state = random_state(game, 1, 60)
    state.play_chance(random.Random(1))
    return prepared(state, ["human"] * game.players, ["<Anna> & 'Al'"])


def moments(table):
    """Steps, between which orders are given and run out. In the end someone resigns."""
    context = replace(system_context(), rng=random.Random(1))
    for number in range(14):
        yield table
        if number == 2:
            table = orders.set_forced_steps(table, 0, True)
        elif number == 4 and table.allows_orders:
            table = table.with_order(0, table.seats[0].order._replace(before_turn=table._turn + 1))
        else:
            table = playing.advance(table, context.rng.choice(table.state.legal_steps()), context)
    yield playing.resign(table, 0)


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_a_page_that_follows_a_game_shows_what_a_plain_drawing_does(game_id, plain_jinja, monkeypatch):
    start, secrets = under_way(game_id)
    viewers = [(0, "de"), (None, "de"), (None, "de"), (None, "fr")]
    pages = [(reader(secrets.get(seat, ""), language=language), seat, {}) for seat, language in viewers]
    for table in moments(start):
        for page, seat, shown in pages:
            shown |= page.frame(table, NOBODY) or {}
            with monkeypatch.context() as patch:
                patch.setattr(templates, "environment", lambda: plain_jinja)
                # A copy of the table shares no drawing with it.
                fresh = TableRenderer(replace(table), page.visitor, seat, NOBODY)
                drawn = fresh.room_regions() | fresh.steady_regions() | fresh.game_regions([])
            assert {region: shown[region] for region in drawn} == drawn


def test_spectators_share_a_board_but_never_with_a_seat():
    table, secrets = under_way("detonator")

    def board(secret, seat=None):
        return TableRenderer(table, visitor(secret), seat, NOBODY).game_regions([])["board"]

    assert "data-hand" in board(secrets[0], 0)
    assert board("") is board("")
    assert "data-hand" not in board("")
    assert "data-hand" in board(secrets[1], 1)


def test_drawing_leaves_no_cycles_for_the_garbage_collector():
    table, secrets = under_way("kafkas-halle")
    page = reader(secrets[0])
    page.frame(table, NOBODY)

    gc.disable()
    gc.collect(0)
    try:
        reader(secrets[0]).frame(table, NOBODY)
        assert gc.collect(0) < 50
    finally:
        gc.enable()


@pytest.mark.parametrize("value", ["plain", *"&<>'\"", Markup("<b>"), 7, True, None, 0.5, ["<"]])
def test_values_are_escaped_as_jinja_escapes_them(value):
    assert quick_jinja.escape(value) == escape(value)
