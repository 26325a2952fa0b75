import random
from itertools import combinations, islice
from math import comb

import pytest

import spieltisch
from spieltisch.core.dice import Dice
from spieltisch.core.position import OVER
from spieltisch.games.detonator.knowledge.dealer import Dealer, QuickDealer
from spieltisch.games.detonator.knowledge.holding import Holding
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.knowledge.ranges import NO_RANGES, Ranges
from spieltisch.games.detonator.rules.actions import FLIP
from spieltisch.games.detonator.rules.cards import count, highest, pack, unpack
from spieltisch.games.detonator.rules.position import DetonatorPosition
from tests.chi_square import assert_by_their_odds
from tests.games.detonator.oracle import Oracle, minus, neighbours, places, runs_after, taking
from tests.games.detonator.situations import FACES, dealt, packed, play, written
from tests.games.detonator.variants import VARIANTS
from tests.playing import play_on, policy_of, random_state, random_step, viewers

LOW, HIGH = "3 3 4 4 5 5 6 6 8 8", "9 9 10 10 j j q q k a"


def both_ways(knowledge, number, dice):
    """A sample first tries rejection, and a search's sampler always sums the odds."""
    sampler = knowledge.sampler(dice)
    return [knowledge.sample(dice) for _ in range(number)], [sampler.next() for _ in range(number)]


def samples(view, number=200):
    dice = Dice(1)
    return [view.knowledge.sample(dice) for _ in range(number)]


def possible(view, place):
    """The faces that turn up in this place."""
    return " ".join(
        FACES[rank] for rank in sorted({r for sample in samples(view) for r in unpack(place(sample))})
    )


def test_a_yield_proves_every_card_lower_than_the_top_card():
    view = dealt(LOW, HIGH, flip="9", then="yield").view(None)
    assert possible(view, lambda sample: sample.hand(0)) == "2 3 4 5 6 7 8"


def test_the_card_laid_down_was_the_lowest():
    view = dealt(LOW, HIGH, flip="9", then="yield, draw 2").view(None)
    assert possible(view, lambda sample: sample.hand(0)) == "3 4 5 6 7 8"


def test_one_hand_is_bound_by_what_the_other_must_hold():
    """Seat 0 was dealt ten of the twelve cards below the 5."""
    view = dealt("2 2 2 3 3 3 4 4 4 4", HIGH, flip="5", then="yield").view(None)
    assert max(sum(rank < 3 for rank in unpack(sample.hand(1))) for sample in samples(view)) == 2


def test_whoever_yields_on_an_armed_pile_has_no_7_as_the_lowest_card():
    steps = "play 3, play 4, play 5, play 6, play 8, play q, yield"
    view = dealt("3 5 8 2 2 9 9 10 10 j", "4 6 q a a k k j j 3", flip="2", then=steps).view(None)
    hands = [written(sample.hand(0)).split() for sample in samples(view, 3000)]
    assert {hand[0] for hand in hands} >= {"2", "6", "8"}
    assert all(hand[0] != "7" for hand in hands) and any("7" in hand for hand in hands)


def test_a_drawn_card_is_unknown_even_to_its_owner_but_not_to_an_open_view():
    state = dealt(LOW, HIGH, flip="9", then="yield, draw 2")
    assert possible(state.view(0), lambda sample: sample.reserve(0)) == " ".join(FACES[:13])
    assert possible(state.open_view(), lambda sample: sample.reserve(0)) == "2"


def test_dumped_cards_wait_in_the_reserve_and_return_to_the_hand():
    state = dealt("2 2 2 3 3 3 4 4 4 5", "5 5 6 6 6 6 8 8 8 8", flip="5", then="play 5")
    assert {written(sample.reserve(1)) for sample in samples(state.view(0))} == {"5 5"}
    for stock in ("9", "9", "9", "9", "10", "10", "10", "10", "j"):
        play(state, f"{state.legal_steps()[-1]}, yield, draw {stock}")
    play(state, state.legal_steps()[-1])
    assert {written(sample.hand(1)) for sample in samples(state.view(0))} == {"5 5"}
    assert len({sample.hand(0) for sample in samples(state.view(1))}) > 100


def moments(wanted, number, **options):
    """Random games, each up to the first step after which a spectator's knowledge has a holding as wanted."""
    game, found = spieltisch.load("detonator", **options), []
    for seed in range(2000):
        state, rng = random_state(game, seed, 50), random.Random(seed)
        while state.actor is not None and state.step_count < 200:
            holdings = play_on(state, rng, 1).view(None).knowledge.holdings
            if seats := [seat for seat, holding in enumerate(holdings) if wanted(holding)]:
                found.append((state, seats[0]))
                break
        if len(found) == number:
            return found
    raise AssertionError("no such moment")


def test_a_card_put_away_is_as_high_as_the_hand_and_only_its_owner_saw_it():
    def only_an_unseen_card_put_away(holding):
        in_doubt = holding.unseen.size > 2 and holding.unseen.greatest() > highest(holding.seen) + 2
        return in_doubt and holding.put_away == 1 and not holding.seen_in_reserve + holding.drawn

    [(state, seat)] = moments(only_an_unseen_card_put_away, 1, players=4)
    guesses = samples(state.view(None))
    assert all(unpack(sample.reserve(seat))[0] >= unpack(sample.hand(seat))[-1] for sample in guesses)
    assert len({sample.reserve(seat) for sample in guesses}) > 1
    assert {sample.reserve(seat) for sample in samples(state.view(seat))} == {state._position.reserve(seat)}


def fits(holding, cards):
    return Dealer([holding], cards).top is not None


def admitted(knowledge, deal):
    """Whether the dealer may deal this."""
    for seat, holding in enumerate(knowledge.holdings):
        hand, reserve = deal[1 + 2 * seat], minus(deal[2 + 2 * seat], *unpack(holding.seen_in_reserve))
        choices = () if reserve is None else set(combinations(reserve, holding.put_away))
        held = (hand + away for away in choices if not (hand and away) or away[0] >= hand[-1])
        unseen = (minus(cards, *unpack(holding.seen)) for cards in held)
        if not any(cards is not None and fits(holding, pack(cards)) for cards in unseen):
            return False
    return True


def agree_with_the_oracle(state, viewer, rng):
    view, oracle = state.view(viewer), Oracle(state.game, state.steps, viewer)
    deals = [places(sample) for sample in samples(view, 5)]
    assert all(map(oracle.allows, deals))
    knowledge = view.knowledge
    guess, truth = knowledge.guess(Dice(1)), state._position
    assert list(map(len, places(guess))) == list(map(len, places(truth)))
    assert sorted(sum(places(guess), ())) == sorted(sum(places(truth), ()))
    assert viewer is None or guess.hand(viewer) == truth.hand(viewer)
    nearby = list(neighbours(deals[0]))
    for deal in [places(state._position), *rng.sample(nearby, min(30, len(nearby)))]:
        assert admitted(knowledge, deal) == oracle.allows(deal)


@pytest.mark.parametrize("seed", range(9))
def test_exactly_the_deals_that_fit_the_past_are_admitted(seed):
    game = spieltisch.load(
        "detonator", players=2 + seed % 3, jokers=seed // 3, dump=("all", "under")[seed % 2]
    )
    rng, state = random.Random(seed), random_state(game, seed, 41)
    for _ in range(10):
        agree_with_the_oracle(play_on(state, rng, rng.randrange(20)), rng.choice(viewers(game)), rng)


def test_cards_put_away_keep_their_bounds_after_they_are_taken_up_with_drawn_ones():
    rng = random.Random(1)
    for state, _ in moments(lambda holding: holding.leftover.size > 1, 4, players=4):
        for _ in range(6):
            agree_with_the_oracle(state, None, rng)
            play_on(state, rng, 4)


def test_where_few_deals_fit_the_samples_reach_them_all():
    game, checked = spieltisch.load("detonator", players=3), 0
    for seed in range(150):
        state = random_state(game, seed, 130)
        if 2 <= count(state.view(0).knowledge.unseen()) <= 5:
            oracle = Oracle(game, state.steps, 0)
            deals = {places(sample) for sample in samples(state.view(0), 1000)}
            assert places(state._position) in deals and all(map(oracle.allows, deals))
            assert {near for near in neighbours(min(deals)) if oracle.allows(near)} <= deals
            checked += 1
    assert checked >= 3


def test_knowledge_stays_exact_and_small_for_thousands_of_turns():
    game, dice, rng = spieltisch.load("detonator", players=3, max_turns=3000), Dice(1), random.Random(1)
    state = game.new_state()
    while state.actor is not None:
        step = (
            random_step(state, rng)
            if state.odds()
            else game.notation[policy_of(state).easy_action(state._position, dice)]
        )
        after = play(state.copy(), step)
        state = game.new_state() if after.outcome and after.outcome.winners else after
    agree_with_the_oracle(state, None, rng)
    knowledge = state.view(None).knowledge
    assert len(knowledge.last_turn + knowledge.this_turn) <= 4


def test_a_seat_that_learns_its_hand_keeps_what_was_known_of_the_cards_put_away():
    for state, seat in moments(
        lambda holding: holding.put_away > 1 and holding.unseen.size > 2, 3, players=4
    ):
        sample, oracle = state.view(None).sample(1), Oracle(state.game, state.steps, None)
        for guess in samples(sample.view(seat), 20):
            assert guess.hand(seat) == sample._position.hand(seat) and oracle.allows(places(guess))


def small_game(players, hand, deck, viewer, seed):
    """After each step of a random game: the viewer's knowledge, and the odds of each deal by enumeration."""
    game, dice = spieltisch.load("detonator", players=players, max_turns=24), Dice(seed)
    variant = game.title.start(game.options).variant
    variant.deck = packed(deck)
    truth = DetonatorPosition(variant)
    knowledge, runs, steps = DetonatorKnowledge(truth.copy()), {places(truth): (truth, 1)}, 0
    while truth.actor != OVER:
        truth, sight = taking(truth, truth.random_action(dice), viewer)
        knowledge.observe(sight)
        runs, steps = runs_after(runs, sight, viewer), steps + 1
        if steps == players * hand:
            for position in (truth, knowledge.position, *(position for position, _ in runs.values())):
                position.chance_verb = FLIP
        yield knowledge, {deal: odds for deal, (_, odds) in runs.items()}


FIVE_RANKS = "5 5 5 6 6 7 7 7 8 8 8 9 9"


@pytest.mark.parametrize(
    ("players", "hand", "viewer", "seed"),
    [(2, 4, None, 0), (2, 5, 0, 1), (3, 3, 1, 2), (3, 2, None, 3), (4, 2, 3, 4)],
)
def test_deals_come_by_their_odds(players, hand, viewer, seed):
    dice = Dice(0)
    for knowledge, odds in islice(
        small_game(players, hand, FIVE_RANKS, viewer, seed), players * hand, None, 2
    ):
        number = min(600, 100 * len(odds))
        for deals in both_ways(knowledge, number, dice):
            assert_by_their_odds(list(map(places, deals)), odds)


@pytest.mark.parametrize(
    ("wanted", "hand", "seed"),
    [
        (lambda holding: holding.leftover.size and holding.identified and holding.unseen.size, 5, 6),
        (lambda holding: holding.not_lowest >= 0 and holding.unseen.size > 1, 4, 3),
    ],
    ids=["put away and taken up with drawn cards", "no 7 as the lowest"],
)
def test_deals_come_by_their_odds_in_rare_moments(wanted, hand, seed):
    dice, checked = Dice(0), 0
    for knowledge, odds in small_game(2, hand, FIVE_RANKS, None, seed):
        if any(map(wanted, knowledge.holdings)) and len(odds) > 1:
            for deals in both_ways(knowledge, 2000, dice):
                assert_by_their_odds(list(map(places, deals)), odds)
            checked += 1
    assert checked


def test_a_hand_that_is_dealt_by_trial_comes_by_its_odds():
    """Seat 0 played a 9, so it was dealt any ten of the 51 other cards, a 9 among them."""
    view = dealt(HIGH, LOW, "2 2 2 3 3 4 4 5 5 6", flip="2", then="play 9").view(None)
    dealer = Dealer(view.knowledge.holdings, view.knowledge.unseen(), most_tallies=1)
    view.knowledge.quick_dealer().dealer = dealer
    assert 0 in dealer.by_trial
    sampler = view.knowledge.sampler(Dice(1))
    nines = [written(sampler.next().hand(0)).split().count("9") for _ in range(1000)]
    assert_by_their_odds(nines, {more: comb(4, more + 1) * comb(47, 9 - more) for more in range(4)})


def test_after_a_forced_yield_each_rank_comes_by_its_odds():
    """Seat 0 has ten of the 16 cards below the 6."""
    view = dealt("2 2 2 3 3 3 4 4 4 5", HIGH, "6 6 6 7 7 7 8 8 8 8", flip="6", then="yield").view(None)
    twos = [written(sample.hand(0)).split().count("2") for sample in samples(view, 1000)]
    assert_by_their_odds(twos, {number: comb(4, number) * comb(12, 10 - number) for number in range(5)})


def test_hands_whose_ranks_overlap_come_by_their_odds_when_dealt_by_rejection():
    """The more 3s the first hand takes, the fewer ways are left to deal the second."""
    holdings, pool, dice = [Holding(), Holding()], packed("2 2 3 3 3 4 4 4 5"), Dice(0)
    holdings[0].unseen = NO_RANGES.with_any(2).with_at_most(0, 2)
    holdings[1].unseen = NO_RANGES.with_any(3).with_at_least(3, 1).with_at_most(0, 3)
    dealer, position, threes = QuickDealer(holdings, pool), dealt(LOW, HIGH, flip="9")._position, []
    for _ in range(1000):
        dealer.deal(position, dice)
        threes.append(written(position.hand(0)).split().count("3"))
    assert dealer.dealer is None
    assert_by_their_odds(threes, {n: comb(3, n) * comb(2, 2 - n) * comb(6 - n, 3) for n in range(3)})


def test_a_sample_seldom_needs_the_sums_and_is_the_same_once_they_are_there():
    game, summed = spieltisch.load("detonator", players=3), 0
    for seed in range(12):
        knowledge = random_state(game, seed, 35 + 8 * seed).view(seed % 3).knowledge
        first = places(knowledge.sample(Dice(seed)))
        summed += knowledge.quick_dealer().dealer is not None
        knowledge.sampler(Dice(0)).next()
        assert places(knowledge.sample(Dice(seed))) == first
    assert summed <= 2


def test_the_one_deal_that_fits_is_found_where_luck_would_not_find_it():
    holdings, position = [Holding(), Holding()], dealt(LOW, HIGH, flip="9")._position
    for seat, holding in enumerate(holdings):
        ranks = bytes(range(12 - seat, 0, -2))
        holding.unseen, holding.leftover = NO_RANGES.with_any(6), Ranges(ranks, ranks)
    QuickDealer(holdings, pack(tuple(range(1, 13)))).deal(position, Dice(1))
    assert places(position)[1::2] == ((2, 4, 6, 8, 10, 12), (1, 3, 5, 7, 9, 11))


@pytest.mark.parametrize("name", VARIANTS)
def test_in_a_variant_too_exactly_the_deals_that_fit_are_admitted(name):
    game, rng = spieltisch.load("detonator", **VARIANTS[name]), random.Random(1)
    state = random_state(game, 1, game.players * game.options["hand"] + 1)
    for _ in range(6):
        agree_with_the_oracle(play_on(state, rng, rng.randrange(8)), rng.choice(viewers(game)), rng)
