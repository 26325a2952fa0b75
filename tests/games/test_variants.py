"""Each game's variants, from its module `variants`, in every part of the program."""

import html
import json
import pickle
import random
from functools import cache
from itertools import islice

import numpy as np
import pytest

import spieltisch
from spieltisch.adapters import batch, pettingzoo, tensors
from spieltisch.analysis.hints import hint, hint_lines
from spieltisch.authoring.board import Scene
from spieltisch.authoring.paper import paper_for
from spieltisch.printing.job import PrintJob
from spieltisch.text.presenter import presenter_for
from spieltisch.text.variant_file import as_toml, from_toml
from spieltisch.text.words import LANGUAGES, Words
from spieltisch.web.render.templates import board_html
from spieltisch.web.variant_links import fields_of, query_of
from tests.claims.harness import Case, checked
from tests.playing import variants_of, viewers
from tests.printing.test_pdf import Printed, plain
from tests.running import run
from tests.test_every_game import own_cards, referee_of
from tests.text.moments import speaker
from tests.twins import everything_shown
from tests.web.in_process import serving

GAMES = {
    f"{game_id}-{name}": spieltisch.load(game_id, **options)
    for game_id in spieltisch.game_ids()
    for name, options in variants_of(game_id).items()
}
FIRSTS = {game.id: game for game in reversed(GAMES.values())}
every_variant = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
one_of_each_game = pytest.mark.parametrize("game", FIRSTS.values(), ids=FIRSTS)


@cache
def course(game):
    """The state at each decision and at the end of a game in which the bots take turns to choose."""
    bots = [
        spieltisch.bot(name, seed=1, effort=4) for name in ("random", "easy", "search", "expert", "random")
    ]
    state, rng, states = game.new_state(), random.Random(1), []
    state.play_chance(rng)
    while state.actor is not None:
        view = state.view(state.actor)
        states.append(state.copy())
        state.play(bots[len(states) % len(bots)].choose(view))
        state.play_chance(rng)
    return [*states, state]


def spread(states, number):
    """From the first to the last."""
    return [states[at] for at in sorted({round(n * (len(states) - 1) / (number - 1)) for n in range(number)})]


def decisions(game, number):
    return spread(course(game)[:-1], number)


def differences(game, language="en"):
    return presenter_for(game, Words(language)).differences()


@pytest.fixture
def variant_file(game, tmp_path):
    (tmp_path / "variant.toml").write_text(as_toml(game), "utf-8")
    return tmp_path / "variant.toml"


@every_variant
def test_records_files_and_pickles_keep_the_variant(game):
    end = course(game)[-1]
    again = spieltisch.Record.from_json(spieltisch.Record.of(end).to_json()).replay()
    assert game.changed_material() and (again.game, again.outcome) == (game, end.outcome)
    assert spieltisch.load(game.id, **from_toml(game.title, as_toml(game).encode(), "file", {})) == game
    assert pickle.loads(pickle.dumps(end)).game == game


@every_variant
def test_every_bot_finds_a_legal_step(game):
    for state in decisions(game, 3):
        for name in ("random", "easy", "search", "expert", "level-1"):
            assert (
                spieltisch.bot(name, seed=1, effort=4).choose(state.view(state.actor)) in state.legal_steps()
            )


@every_variant
def test_samples_fit_the_view_and_hold_the_variants_cards(game):
    referee = referee_of(game.id)
    for seed, state in enumerate(spread(course(game), 8)):
        assert referee.census(state._position) == referee.deck(game)
        for seat in viewers(game):
            sample = state.view(seat).sample(seed)
            assert referee.census(sample._position) == referee.deck(game)
            assert seat is None or own_cards(sample)[seat] == own_cards(state)[seat]
            assert seat != state.actor or sample.legal_steps() == state.legal_steps()
        assert sample.playout(seed).reason


@every_variant
def test_words_picture_and_board_show_it(game):
    for state in spread(course(game), 3):
        assert everything_shown(state.view(state.actor))
        for seat in (state.actor or 0, None):
            view = state.open_view() if state.outcome else state.view(seat)
            news = tuple(event for events in view.history for event in events)[-6:]
            legal, tags = tuple(view.legal_steps()), ("",) * game.players
            page = board_html(
                Scene(speaker(state), view, seat, legal, state.actor, news, 0, tags, False, news)
            )
            assert ("data-step" in page or "data-pick" in page) >= bool(legal)


@every_variant
def test_hints_are_legal_and_the_coach_tells_the_truth(game):
    for state in decisions(game, 2):
        view = state.view(state.actor)
        found = hint(view, effort=4)
        assert found.step in state.legal_steps() and hint_lines(speaker(state), view, found)
    for state in decisions(game, 4):
        step, *rivals = random.Random(1).sample(state.legal_steps(), min(3, len(state.legal_steps())))
        assert [fault for _, fault in checked(Case(state, step, rivals)) if fault] == []


@every_variant
def test_the_environments_play_it(game):
    for state in decisions(game, 4):
        view = state.view(state.actor)
        assert 0 <= tensors.tensor(view).min() < tensors.tensor(view).max() <= 1
        assert tensors.action_mask(view).sum() == len(state.legal_steps())
    games = batch.env(game.id, 2, seed=1, **game.options)
    now = games.reset()
    for _ in range(20):
        now = games.step(now.action_mask.argmax(axis=1))
        assert np.array_equal(now.observation[0], tensors.tensor(games.view(0)))
    table = pettingzoo.env(game.id, **game.options)
    table.reset(seed=1)
    for _ in islice(table.agent_iter(), 10):
        seen, _, terminated, truncated, _ = table.last()
        table.step(None if terminated or truncated else seen["action_mask"].argmax())


@every_variant
def test_openspiel_reads_back_the_name_that_it_writes(game):
    pyspiel = pytest.importorskip("pyspiel")
    from spieltisch.adapters.openspiel import spiel_game

    assert pyspiel.load_game(str(spiel_game(game))).game == game


@every_variant
def test_the_rules_say_what_differs_in_every_language(game, variant_file):
    assert len({tuple(differences(game, language)) for language in LANGUAGES}) == len(LANGUAGES)
    for language in LANGUAGES:
        page = plain(run("rules", game.id, "--variant", variant_file, "--lang", language, "--plain").stdout)
        assert all(plain(sentence) in page for sentence in differences(game, language))
        assert "<span" not in page + paper_for(game, Words(language)).summary()


@one_of_each_game
def test_the_terminal_plays_and_reviews_it(game, variant_file, tmp_path):
    record = tmp_path / "game.json"
    given = ("--variant", variant_file, "--seats", ",".join(["human", *["easy"] * (game.players - 1)]))
    shown = run("play", game.id, *given, "--seed", 1, "--save", record, typed="1\n" * 1000).stdout
    assert spieltisch.Record.read(record).game == game and spieltisch.Record.read(record).replay().outcome
    for text in (shown, run("replay", record).stdout):
        assert all(sentence in plain(text) for sentence in differences(game))
    assert run("review", record, "--seat", 0, "--effort", 2, "--jobs", 1).exit_code == 0


@one_of_each_game
def test_the_lab_plays_it_and_says_what_differs(game, variant_file, tmp_path):
    given, report = (game.id, "--variant", variant_file, "--games", 2, "--jobs", 1), tmp_path / "study.html"
    contest = ("--bots", "easy,random")
    assert json.loads(run("arena", *given, *contest, "--json").stdout)["options"] == game.written_options()
    run("study", *given, "--bot", "easy", "--output", report)
    texts = [run(command, *given, *contest).stdout for command in ("arena", "tournament")]
    for text in (*texts, html.unescape(report.read_text("utf-8"))):
        assert all(sentence in text for sentence in differences(game))


@one_of_each_game
def test_paper_has_the_variant(game):
    rules, *_ = Printed(PrintJob(".pdf").render(game, "en")).parts.values()
    assert all(sentence in " ".join(rules) for sentence in differences(game))
    labels = [label for deck in paper_for(game, Words("en")).decks() for label in deck.labels]
    assert all(label.copies for label in labels)
    assert sum(label.copies for label in labels) == referee_of(game.id).deck(game).total()


@one_of_each_game
@pytest.mark.usefixtures("fast_registry")
def test_a_link_leads_to_a_table_that_says_what_differs(game, sqlite_url):
    with serving(sqlite_url) as client:
        setup = client.get(f"/games/{game.id}{query_of(game)}").text
        for name in game.changed_material():
            assert f'<input type="hidden" name="{name}" value="{game.options[name]}">' in setup
        assert 'value="full" checked' in setup or 'name="length"' not in setup
        form = fields_of(game) | {"length": "full", "seat-1": "open"}
        table = client.post(f"/games/{game.id}", data=form, follow_redirects=False).headers["location"]
        assert client.get(f"/api{table}").json()["options"] == game.written_options()
        own = (f"/games/{game.id}/rules{query_of(game)}", f"/print/{game.id}{query_of(game)}")
        pages = [client.get(path).text for path in (table, f"{table}/join", f"{table}/console/door", *own)]
        for page in (setup, *pages):
            assert all(sentence in html.unescape(page) for sentence in differences(game))
