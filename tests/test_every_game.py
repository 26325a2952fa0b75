"""What every registered game must pass, with every option.

`spieltisch check` does what needs no second model. For the rest, a game's folder under tests/games holds
a `referee` that says a second time, without the engine's events, which cards there are and who sees what.
"""

import copy
import importlib
import itertools
import pickle
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import spieltisch
from spieltisch.bots.expert import plays
from spieltisch.core.registry import find_title
from tests.checking.installing import assert_sound
from tests.playing import play_on, played, random_state, random_step, variants_of, viewers
from tests.twins import everything_shown, glimpses, twin_of, variations

every_game = pytest.mark.parametrize("game_id", spieltisch.game_ids())
seeds = st.integers(0, 2**32)


def referee_of(game_id):
    return importlib.import_module(f"tests.games.{game_id.replace('-', '_')}.referee")


def plain_options(title):
    return [option for option in title.options if not option.material]


def games(game_id):
    """The printed game with any options, or now and then one of the variants."""
    title, narrowed = find_title(game_id), referee_of(game_id).OPTIONS
    values = {
        option.name: st.sampled_from(narrowed.get(option.name, option.values))
        for option in plain_options(title)
    }
    allowed = st.fixed_dictionaries(values).filter(
        lambda options: not title.conflict(title.completed(options))
    )
    variants = list(variants_of(game_id).values())
    chosen = st.sampled_from([allowed, allowed, st.sampled_from(variants) if variants else allowed])
    return chosen.flatmap(lambda options: options).map(lambda options: spieltisch.load(game_id, **options))


@st.composite
def states(draw, game_id):
    seed = draw(seeds)
    # Hypothesis would favour very short games.
    length = random.Random(seed).randint(0, referee_of(game_id).STEPS)
    return random_state(draw(games(game_id)), seed, length)


def picture(state):
    views = [state.view(seat).to_json() for seat in viewers(state.game)]
    return state.actor, state.legal_steps(), state.odds(), state.outcome, state.steps, views


def own_cards(state):
    return [state._position.own_cards(seat) for seat in range(state.game.players)]


@every_game
def test_it_passes_the_check(game_id):
    assert_sound(game_id, games=2)


@every_game
@settings(max_examples=2)
@given(data=st.data())
def test_it_passes_the_check_with_any_options(game_id, data):
    assert_sound(game_id, games=1, **data.draw(games(game_id)).options)


@every_game
@given(data=st.data(), seed=seeds)
def test_cards_are_conserved_and_a_step_exists_until_the_end(game_id, data, seed):
    referee, game, rng = referee_of(game_id), data.draw(games(game_id)), random.Random(seed)
    state = game.new_state()
    for _ in range(referee.STEPS):
        assert referee.census(state._position) == referee.deck(game)
        steps = state.legal_steps()
        assert bool(steps) == (state.actor is not None) == (state.outcome is None)
        if not steps:
            break
        assert list(state.odds()) == (steps if state.actor == spieltisch.CHANCE else [])
        state.play(random_step(state, rng))


@every_game
@given(data=st.data())
def test_illegal_steps_are_refused_with_a_reason_and_change_nothing(game_id, data):
    state = data.draw(states(game_id))
    before, legal = picture(state), state.legal_steps()
    for step in state.game.actions.keys() - legal:
        with pytest.raises(spieltisch.IllegalStepError, match=r"is not allowed\. \w.{10,}"):
            state.play(step)
    with pytest.raises(spieltisch.InvalidStepError):
        state.play(data.draw(st.text().filter(lambda text: text.lower().strip() not in state.game.actions)))
    assert picture(state) == before


@every_game
@given(data=st.data(), seed=seeds)
def test_record_copy_and_pickle_round_trip_at_any_step(game_id, data, seed):
    state = data.draw(states(game_id))
    before = picture(state)
    record = spieltisch.Record.from_json(spieltisch.Record.of(state).to_json())
    twins = [state.copy(), copy.deepcopy(state), pickle.loads(pickle.dumps(state)), record.replay()]
    assert all(picture(twin) == before for twin in twins)
    futures = [picture(play_on(twin, random.Random(seed), 30)) for twin in twins]
    assert picture(state) == before
    assert futures == [picture(play_on(state, random.Random(seed), 30))] * len(twins)


@every_game
@given(data=st.data(), seed=seeds)
def test_a_view_is_a_snapshot_however_often_it_was_asked_for(game_id, data, seed):
    game, rng = data.draw(games(game_id)), random.Random(seed)
    seat = data.draw(st.sampled_from(viewers(game)))
    state, kept = game.new_state(), []
    for _ in range(8):
        play_on(state, rng, rng.randint(1, referee_of(game_id).STEPS // 4))
        kept.append((state.steps, state.view(seat)))
    for steps, view in kept:
        for fresh in (played(game, steps).view(seat), pickle.loads(pickle.dumps(view))):
            assert view.to_json() == fresh.to_json()
            assert own_cards(view.sample(seed)) == own_cards(fresh.sample(seed))


@every_game
@given(data=st.data(), seed=seeds)
def test_what_a_seat_cannot_see_changes_nothing_that_it_is_shown(game_id, data, seed):
    state = data.draw(states(game_id))
    seat = data.draw(st.sampled_from(viewers(state.game)))
    twin = twin_of(state, seat, referee_of(game_id), random.Random(seed))
    assume(twin.steps != state.steps)
    assert everything_shown(twin.view(seat)) == everything_shown(state.view(seat))


@every_game
@given(data=st.data(), seed=seeds)
def test_hidden_cards_do_not_change_a_bots_move(game_id, data, seed):
    state, rng = data.draw(states(game_id)), random.Random(seed)
    while state.actor == spieltisch.CHANCE or len(state.legal_steps()) == 1:
        play_on(state, rng, 1)
    assume(state.actor is not None)
    twin = twin_of(state, state.actor, referee_of(game_id), rng)
    assume(twin.steps != state.steps)
    names = "random", "easy", "search", "expert", "level-1", "level-3"
    for name in (name for name in names if plays(name, state.game.title)):
        bot = spieltisch.bot(name, seed=seed, effort=20)
        step = bot.choose(state.view(state.actor))
        assert step in state.legal_steps()
        assert bot.choose(twin.view(state.actor)) == step


@every_game
def test_the_expert_plays_with_every_option(game_id):
    title, limits = find_title(game_id), referee_of(game_id).OPTIONS
    player = spieltisch.bot("expert" if plays("expert", title) else "search", seed=1, effort=2)
    values = {option.name: limits.get(option.name, option.values) for option in plain_options(title)}
    ends = [few if len(few) <= 4 else (min(few), max(few)) for few in values.values()]
    for seed, chosen in enumerate(itertools.product(*ends)):
        options, rng = dict(zip(values, chosen, strict=True)), random.Random(seed)
        if not title.conflict(title.completed(options)):
            state = spieltisch.load(game_id, **options).new_state()
            state.play_chance(rng)
            for _ in range(40):
                if state.actor is not None:
                    step = player.choose(state.view(state.actor))
                    assert step in state.legal_steps()
                    state.play(step)
                    state.play_chance(rng)


@every_game
@given(data=st.data(), seed=seeds)
def test_what_a_seat_can_see_changes_its_view(game_id, data, seed):
    referee, state = referee_of(game_id), data.draw(states(game_id))
    seat = data.draw(st.sampled_from(viewers(state.game)))
    seen, view = glimpses(state.game, state.steps, seat, referee), state.view(seat).to_json()
    varied = {tuple(steps) for steps in variations(state, random.Random(seed), 40)}
    others = {steps: other for steps in varied if (other := glimpses(state.game, steps, seat, referee))}
    # Hypothesis fails the test if no example gets past this.
    assume(any(other != seen for other in others.values()))
    for steps, other in others.items():
        assert (other == seen) == (played(state.game, steps).view(seat).to_json() == view)


@every_game
@given(data=st.data(), seed=seeds)
def test_samples_fit_the_view_and_can_be_played_on(game_id, data, seed):
    referee, state = referee_of(game_id), data.draw(states(game_id))
    game = state.game
    for seat in viewers(game):
        view = state.view(seat)
        sample = view.sample(seed)
        assert sample.view(seat).to_json() == view.to_json()
        assert referee.census(sample._position) == referee.deck(game)
        assert seat is None or own_cards(sample)[seat] == own_cards(state)[seat]
        assert view.legal_steps() == (state.legal_steps() if seat == state.actor is not None else [])
        for _ in range(3):
            for other in range(game.players):
                again = sample.view(other).sample(seed)
                assert (again.actor, again.outcome) == (sample.actor, sample.outcome)
                assert own_cards(again)[other] == own_cards(sample)[other]
                assert other != sample.actor or sample.view(other).legal_steps() == sample.legal_steps()
            play_on(sample, random.Random(seed), 15)
        assert picture(pickle.loads(pickle.dumps(sample))) == picture(sample)


@every_game
def test_samples_vary_with_the_seed_and_with_nothing_else(game_id):
    state = spieltisch.load(game_id).new_state()
    state.play_chance(random.Random(1))
    view = state.view(state.actor)
    deals = [repr(own_cards(view.sample(seed))) for seed in range(20)]
    assert len(set(deals)) > 15
    assert deals == [repr(own_cards(view.sample(seed))) for seed in range(20)]
