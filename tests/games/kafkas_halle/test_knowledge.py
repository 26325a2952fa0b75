"""What a seat can work out about the hands."""

import itertools
import random
from collections import Counter

import pytest

import spieltisch
from spieltisch.core.dice import Dice
from spieltisch.core.game import Game
from spieltisch.games.kafkas_halle.knowledge.hands import approximated, pruned, thinned
from spieltisch.games.kafkas_halle.knowledge.inference import MAX_SPECTATOR_PATTERNS
from spieltisch.games.kafkas_halle.knowledge.odds import odds_of
from tests.chi_square import assert_by_their_odds
from tests.games.kafkas_halle.oracle import Oracle, deal_of, deals_in, odds_in
from tests.games.kafkas_halle.referee import names_in
from tests.games.kafkas_halle.situations import Arranged, dealt, do, hand
from tests.playing import play_on, random_step


def hands_of(view):
    return view.knowledge.hands


def certain(state, viewer, seat):
    return names_in(hands_of(state.view(viewer)).certain(seat))


def guesses(state, viewer, seat, samples=300):
    knowledge, dice = state.view(viewer).memory.knowledge, Dice(1)
    return Counter(" ".join(names_in(knowledge.sample(dice).hand(seat))) for _ in range(samples))


def after_a_swap(*others):
    state = dealt("swap left left left", "right right pull veto-move", *others)
    return do(state, "play swap 1", "card forward", "trade left pull")


def test_discarded_cards_and_ones_own_are_in_no_other_hand():
    state = do(dealt("pull swap", ""), "redraw", "card pull")
    held = " ".join(guesses(state, 0, 1))
    assert "pull" not in held
    assert "swap" in held


def test_a_swap_shows_its_player_the_whole_hand_and_the_other_only_the_trade():
    state = after_a_swap()
    assert list(guesses(state, 0, 1)) == ["left right right veto-move"]
    assert certain(state, 1, 0) == ["pull"]
    assert certain(state, None, 0) == certain(state, None, 1) == []


def test_a_card_that_was_shown_is_known_until_one_of_its_name_is_played():
    state = do(after_a_swap(), "play right")
    assert certain(state, 0, 1) == ["left", "right", "veto-move"]
    assert certain(do(state, "redraw"), 0, 1) == []


def test_allowing_proves_nothing():
    state = do(dealt("right", ""), "play right")
    assert any("veto-move" in guess for guess in guesses(state, 0, 1))


def test_a_trade_between_others_may_have_taken_any_card_that_was_known():
    state = do(
        after_a_swap("swap"),
        "play right",
        "card back",
        "play back",
        "play swap 1",
        "trade anticlockwise left",
    )
    assert certain(state, 0, 1) == []
    for guess in guesses(state, 0, 1):
        assert len({"left", "right", "veto-move"} & set(guess.split())) >= 2


SMALL_DECK = "left left left left right right back back pull pull"


def test_at_a_reshuffle_all_unseen_cards_are_in_the_hands():
    state = dealt("left left left left", "right back pull pull", deck=SMALL_DECK)
    assert certain(state, 0, 1) == []
    do(state, "play left", "card back", "play right", "card right")
    assert certain(state, 0, 1) == ["right", "back", "pull", "pull"]


def test_a_card_kept_over_a_reshuffle_is_not_in_the_new_deck():
    state = dealt("left left left left", "right back pull pull", deck=SMALL_DECK)
    do(state, "play left", "card back", "play right", "card right", "play back", "card left")
    assert set(guesses(state, 0, 1)) == {
        f"{cards} pull pull" for cards in ("left right", "right right", "right back")
    }


def test_unseen_cards_come_by_their_odds():
    state = dealt("left left left left", "right back pull pull", deck=SMALL_DECK)
    # Of the 15 ways to take four of the six cards, four give this hand and one gives that.
    found = guesses(state, 0, 1, samples=1500)
    assert 340 < found["right back pull pull"] < 460
    assert 70 < found["right right pull pull"] < 130


def test_an_unseen_trade_takes_each_card_equally_often():
    state = do(after_a_swap("swap"), "redraw", "redraw")
    do(state, "play swap 0", "trade anticlockwise pull")
    assert certain(state, 1, 0) == []
    kept = sum(n for guess, n in guesses(state, 1, 0, samples=1000).items() if "pull" in guess)
    assert 700 < kept < 850


def test_in_a_sample_the_player_who_trades_knows_both_hands():
    state = do(dealt("swap", ""), "play swap 1")
    sample = state.view(None).sample(3)
    assert list(guesses(sample, 0, 1, samples=5)) == [" ".join(hand(sample, 1))]


def test_a_seat_in_a_game_for_two_never_needs_more_than_one_pattern():
    state, rng = spieltisch.load("kafkas-halle").new_state(), random.Random(2)
    for _ in range(1500):
        assert len(hands_of(play_on(state, rng, 1).view(1)).patterns) == 1
    assert sum(event.kind == "reshuffled" for step in state.view(1).memory.history for event in step) > 10


def hoarding_step(state, rng):
    """Seldom redraws and likes to swap, so that cards outlast several reshuffles and wander unseen."""
    steps = [] if state.odds() else state.legal_steps()
    weights = [
        {"redraw": 1, "despair": 0.1}.get(step.split()[0], 20 if "swap" in step else 5) for step in steps
    ]
    return rng.choices(steps, weights)[0] if steps else random_step(state, rng)


def against_the_oracle(players, viewer, deck, despair, steps, seed):
    """Yields the viewer's view and the deals that fit it, after each step."""
    state = Game(Arranged(deck=deck), {"players": players, "despair": despair}).new_state()
    oracle, rng = Oracle(players, viewer), random.Random(seed)
    for _ in range(steps):
        before, step = state._position.copy(), hoarding_step(state, rng)
        state.play(step)
        oracle.follow(before, step, state._position)
        yield state.view(viewer), oracle.odds


def assert_exact(knowledge, odds):
    whole = sum(odds.values())
    chances = {deal: weight / whole for deal, weight in odds.items()}
    assert odds_in(knowledge.exact.hands().patterns) == pytest.approx(chances, rel=1e-9, abs=0)


def few_names(copies):
    return " ".join(["clockwise", "swap", "extra", "veto-manipulate"] * copies)


@pytest.mark.parametrize(
    ("players", "viewer", "deck", "despair", "steps"),
    [
        (1, None, few_names(2), True, 200),
        (2, 0, few_names(3) + " run-up veto-turn", False, 500),
        (2, None, few_names(4), True, 400),
        (3, 1, few_names(5) + " swap", False, 400),
        (3, None, few_names(3) + " swap swap", False, 200),
        (4, 2, few_names(4) + " swap swap", True, 250),
    ],
    ids=["solo", "seat of 2", "spectator of 2", "seat of 3", "spectator of 3", "seat of 4"],
)
def test_samples_are_the_deals_that_fit_by_their_odds_over_many_reshuffles(
    players, viewer, deck, despair, steps
):
    dice, cards = Dice(0), Counter(deck.split())
    for index, (view, deals) in enumerate(
        against_the_oracle(players, viewer, deck, despair, steps, seed=players)
    ):
        sample = view.knowledge.sample(dice)
        assert deal_of(sample) in deals
        assert Counter(names_in(sample.deck + sample.discards) + list(sum(deal_of(sample), ()))) == cards
        if index % 7 == 0:
            assert deals_in(hands_of(view).patterns) == deals.keys()
            assert_exact(view.knowledge, deals)
            for seat in range(players):
                least = {card: min(deal[seat].count(card) for deal in deals) for card in cards}
                assert Counter(names_in(hands_of(view).certain(seat))) == +Counter(least)
        if index % 21 == 0 and len(deals) <= 6:
            for deal in deals:
                assert any(deal_of(view.knowledge.sample(dice)) == deal for _ in range(20_000))
    assert sum(event.kind == "reshuffled" for step in view.history for event in step) >= 5
    trades = [event for step in view.history for event in step if event.kind == "traded"]
    assert any(not trade.secret for trade in trades) == (players > (1 if viewer is None else 2))


SEVEN_NAMES = " ".join(
    ["clockwise", "anticlockwise", "extra", "veto-manipulate", "run-up", "light", "swap"] * 3
)


@pytest.mark.parametrize("despair", [False, True])
def test_a_seat_of_two_gets_each_deal_by_its_odds_through_trades_and_reshuffles(despair):
    dice = Dice(0)
    for view, odds in itertools.islice(
        against_the_oracle(2, 0, SEVEN_NAMES, despair, 200, seed=1), 8, None, 8
    ):
        assert_by_their_odds([deal_of(view.knowledge.sample(dice)) for _ in range(600)], odds)
    assert {"traded", "reshuffled"} <= {event.kind for step in view.history for event in step}


@pytest.mark.parametrize(("players", "viewer"), [(2, None), (3, 1)])
def test_several_hands_come_by_their_odds(players, viewer):
    dice = Dice(0)
    for view, odds in itertools.islice(
        against_the_oracle(players, viewer, few_names(5), False, 120, seed=1), 19, None, 50
    ):
        assert_by_their_odds([deal_of(view.knowledge.sample(dice)) for _ in range(1500)], odds)
    assert len(view.knowledge.exact.hands().patterns) > 1


def test_samples_keep_their_odds_after_the_patterns_were_approximated():
    knowledge, dice, misfits = None, Dice(0), 0
    for index, (view, odds) in enumerate(against_the_oracle(3, 0, few_names(4), False, 150, seed=1)):
        if knowledge is None:
            knowledge = view.knowledge.copy()
        else:
            knowledge.observe(list(view.history)[-1])
        if index % 10 == 9:
            knowledge.hands = approximated(knowledge.hands)
        assert all(deal_of(knowledge.sample(dice)) in odds for _ in range(5))
        assert_exact(knowledge, odds)
        misfits += deal_of(knowledge.guess(dice)) not in odds
    assert misfits > 5


def test_a_replay_whose_thinned_patterns_die_out_starts_again_with_more():
    start = Game(Arranged(deck=SEVEN_NAMES), {"players": 3}).new_state().view(0).knowledge
    often, once, dice = start.copy(), start.copy(), Dice(0)
    often.exact, once.exact = odds_of(start.hands, 1), odds_of(start.hands, 1)
    for view, odds in against_the_oracle(3, 0, SEVEN_NAMES, False, 150, seed=0):
        step = list(view.history)[-1]
        often.observe(step)
        once.observe(step)
        assert deal_of(often.sample(dice)) in odds
    assert often.exact.replay.limit > 1
    assert odds_in(once.exact.hands().patterns) == odds_in(often.exact.hands().patterns)


def test_thinned_patterns_keep_their_weight():
    views = against_the_oracle(3, 0, few_names(4), False, 150, seed=1)
    hands = max((view.knowledge.exact.hands() for view, _ in views), key=lambda hands: len(hands.patterns))
    fewer = thinned(hands, 10)
    assert len(fewer.patterns) <= 10 < len(hands.patterns)
    assert sum(pattern.weight for pattern in fewer.patterns) == pytest.approx(1, abs=0.05)


def test_pruning_a_crowd_of_patterns_loses_no_deal():
    spared = 0
    for view, deals in against_the_oracle(3, 0, few_names(6), False, 300, seed=1):
        patterns = hands_of(view).patterns
        kept = pruned({pattern.key(): pattern.branch(1.0) for pattern in patterns})
        if len(kept) < len(patterns):
            spared += len(patterns) - len(kept)
            assert deals_in(kept) == deals.keys()
    assert spared > 50


def test_an_onlooker_of_four_hoarders_keeps_few_patterns_and_no_false_belief():
    state, rng, dice = spieltisch.load("kafkas-halle", players=4).new_state(), random.Random(0), Dice(0)
    counts = []
    for _ in range(1200):
        state.play(hoarding_step(state, rng))
        knowledge, position = state.view(None).memory.knowledge, state._position
        counts.append(len(knowledge.hands.patterns))
        sample = knowledge.guess(dice)
        assert sample.deck + sum(map(sample.hand, range(4))) == position.deck + sum(
            map(position.hand, range(4))
        )
        assert [len(names_in(sample.hand(seat))) for seat in range(4)] == [
            len(hand(state, seat)) for seat in range(4)
        ]
    assert max(counts) <= MAX_SPECTATOR_PATTERNS
    assert any(before > 200 and now == 1 for before, now in itertools.pairwise(counts))


def test_blurring_loses_no_deal_and_no_certain_card():
    widened = 0
    for view, deals in against_the_oracle(3, 0, few_names(4), False, 150, seed=1):
        hands = hands_of(view)
        blur = approximated(hands)
        assert deals_in(blur.patterns) >= deals.keys()
        assert all(blur.certain(seat) == hands.certain(seat) for seat in range(3))
        widened += deals_in(blur.patterns) != deals.keys()
    assert widened
