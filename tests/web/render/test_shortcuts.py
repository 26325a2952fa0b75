"""Whatever is remembered, shared or skipped, a page shows what drawing it from nothing would."""

import gc
import random
from dataclasses import replace
from functools import cached_property

import jinja2
import pytest
from markupsafe import Markup, escape

import spieltisch
from spieltisch.core.tokens import new_secret
from spieltisch.live.room import system_context
from spieltisch.tables import orders, playing
from spieltisch.tables.table import LASTING, Table
from spieltisch.text.words import Words
from spieltisch.web.render import escaping, template_compiler, templates
from spieltisch.web.render.table import TableRenderer
from spieltisch.web.visitor import Visitor
from tests.playing import random_state
from tests.storage.databases import prepared
from tests.web.reading import reader, visitor

NOBODY = frozenset()
SHARED = new_secret()


@pytest.fixture(scope="module")
def plain_jinja():
    """Jinja as it comes, with macros that remember nothing."""
    quick = templates.environment()
    settings = ("loader", "autoescape", "undefined", "trim_blocks", "lstrip_blocks")
    plain = jinja2.Environment(**{name: getattr(quick, name) for name in settings})
    plain.globals |= quick.globals | {"remembered": lambda macro: macro}
    plain.filters |= quick.filters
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
            with monkeypatch.context() as patch:
                patch.delattr(templates, "render")
                shown |= page.frame(table, NOBODY) or {}
            with monkeypatch.context() as patch:
                patch.setattr(templates, "environment", lambda: plain_jinja)
                patch.delattr(templates, "compiled")
                # A copy of the table shares no drawing with it.
                fresh = TableRenderer(replace(table), Visitor(page.visitor.connection), seat, NOBODY)
                drawn = (
                    fresh.notices()
                    | fresh.turn_regions()
                    | fresh.steady_regions()
                    | fresh.game_regions([], {})
                )
            assert {region: shown[region] for region in drawn} == drawn


def board_from_nothing(table, page):
    renderer = TableRenderer(replace(table), Visitor(page.visitor.connection), page.seat, NOBODY)
    return renderer.game_regions([], {})["board"]


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
@pytest.mark.parametrize("seed", [1, 2])
def test_no_part_of_a_board_goes_stale_in_a_long_game(game_id, seed):
    """One page also misses steps, and one shows each player in turn."""
    game, context = spieltisch.load(game_id), replace(system_context(), rng=random.Random(seed))
    table, secrets = prepared(game.new_state(), ["human"] * game.players)
    table = playing.advance(table.with_keys(SHARED, list(range(game.players))), None, context)
    first, slow, spectator, shared = map(reader, [secrets[0], secrets[1], "", SHARED])
    boards = {}
    for number in range(120):
        shared.seat = table.deciding
        for page in [first, spectator, shared] + [slow] * (number % 3 == 0):
            boards[page] = (page.frame(table, NOBODY) or {}).get("board") or boards[page]
            assert boards[page] == board_from_nothing(table, page)
        if table.actor is None:
            break
        table = playing.advance(table, context.rng.choice(table.state.legal_steps()), context)


def test_no_part_of_a_board_outlasts_a_game_that_is_put_back():
    start, secrets = under_way("hera-and-zeus")
    page = reader(secrets[0])
    for seed in range(3):
        table, context = start, replace(system_context(), rng=random.Random(seed))
        for _ in range(8):
            assert page.frame(table, NOBODY)["board"] == board_from_nothing(table, page)
            table = playing.advance(table, context.rng.choice(table.state.legal_steps()), context)


@pytest.mark.parametrize("game_id", spieltisch.game_ids())
def test_a_table_keeps_over_a_step_only_what_still_holds(game_id):
    names = [name for name, member in vars(Table).items() if isinstance(member, cached_property)]
    lasting = [name for name in names if name in LASTING]
    for table in moments(under_way(game_id)[0]):
        assert [getattr(table, name) for name in lasting] == [
            getattr(replace(table), name) for name in lasting
        ]
        assert (table.version, table.deciding) == (replace(table).version, replace(table).deciding)


def test_a_board_that_is_drawn_again_unchanged_is_not_sent():
    table, secrets = under_way("detonator")
    page = reader(secrets[0])
    assert page.frame(table, NOBODY)["board"]
    page.game_drawn = None
    assert page.frame(table, NOBODY) is None


VARIABLES = {"n": 2, "text": "<&>", "pairs": [(1, "a"), (2, "b")], "named": {"key": "v"}}


@pytest.mark.parametrize(
    "source",
    [
        "{% for a, b in pairs if a > 1 %}{{ loop.index }}/{{ loop.length }}{{ b }}{% endfor %}",
        "{% for a in 'ab' %}{% for b in 'xy' if loop.first %}{{ loop.revindex }}{% endfor %}"
        "{{ loop.last }}{% endfor %}",
        "{% for a in 'ab' %}{% set n = n + 1 %}{{ n }}{% endfor %}{{ n }}",
        "{% if n > 2 %}{% set text = 1 %}{% elif n %}b{% else %}c{% endif %}{{ text }}",
        "{% macro m(class, b=n * 2) %}<{{ class }}{{ b }}>{% endmacro %}"
        "{{ m(text) }}{{ m(1, b=text) ~ text }}",
        "{% set part %}<b>{% set n = 3 %}{{ text }}</b>{% endset %}"
        "{{ part }}{{ n }}{{ [part, text]|join('<') }}",
        "{{ 'x' if not n }}{{ ('x' if not n) ~ -n // 2 }}{{ '<' }}{{ text[1:] }}{{ 1 not in (1,) }}",
        "{{ absent is defined }}{{ absent|default(text) }}{{ none is none }}{{ pairs|map('first')|list }}",
    ],
)
def test_a_compiled_template_draws_what_jinja_does(source):
    jinja = templates.environment().overlay(loader=jinja2.DictLoader({"it": source}))
    assert template_compiler.Templates(jinja).render("it", VARIABLES) == jinja.get_template("it").render(
        VARIABLES
    )


@pytest.mark.parametrize(
    "rest",
    [
        "{{ named.key }}",
        "{% filter lower %}V{% endfilter %}",
        "{% for a in 'a' %}{{ loop.cycle('v') }}{% endfor %}",
    ],
)
def test_jinja_draws_what_the_compiler_cannot(rest, monkeypatch):
    jinja = templates.environment().overlay(loader=jinja2.DictLoader({"it": "{{ once|join }}" + rest}))
    monkeypatch.setattr(templates, "environment", lambda: jinja)
    monkeypatch.setattr(templates, "compiled", lambda: template_compiler.Templates(jinja))
    assert templates.render_often("it", Words("en"), lambda: VARIABLES | {"once": iter("ab")}) == "abv"


def test_spectators_share_a_board_but_never_with_a_seat():
    table, secrets = under_way("detonator")

    def board(secret, seat=None):
        return TableRenderer(table, visitor(secret), seat, NOBODY).game_regions([], {})["board"]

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


@pytest.mark.parametrize("value", ["plain", "a&b<'c'>", *"&<>'\"", Markup("<b>"), 7, True, None, 0.5, ["<"]])
def test_values_are_escaped_as_jinja_escapes_them(value):
    assert escaping.escape(value) == escape(value)
