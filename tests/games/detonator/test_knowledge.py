import random
from collections import Counter
from itertools import combinations, product

import pytest

import spieltisch
from spieltisch.core.dice import Dice
from spieltisch.games.detonator.knowledge.dealer import CarefulDealer, deal_unseen
from spieltisch.games.detonator.knowledge.holding import Holding
from spieltisch.games.detonator.knowledge.ranges import Ranges
from spieltisch.games.detonator.rules.cards import count, highest, pack, unpack
from tests.games.detonator.oracle import Oracle, minus, neighbours, places
from tests.games.detonator.situations import FACES, dealt, play, written
from tests.playing import play_on, policy_of, random_state, random_step, viewers

LOW, HIGH = "3 3 4 4 5 5 6 6 8 8", "9 9 10 10 j j q q k a"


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
        while state.actor is not None and len(state._past) < 200:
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


def admitted(knowledge, deal):
    """Whether the dealer may deal this."""
    for seat, holding in enumerate(knowledge.holdings):
        hand, reserve = deal[1 + 2 * seat], minus(deal[2 + 2 * seat], *unpack(holding.seen_in_reserve))
        choices = () if reserve is None else set(combinations(reserve, holding.put_away))
        held = (hand + away for away in choices if not (hand and away) or away[0] >= hand[-1])
        unseen = (minus(cards, *unpack(holding.seen)) for cards in held)
        if not any(cards is not None and holding.fits(pack(cards)) for cards in unseen):
            return False
    return True


def agree_with_the_oracle(state, viewer, rng):
    view, oracle = state.view(viewer), Oracle(state.game, state.steps, viewer)
    deals = [places(sample) for sample in samples(view, 5)]
    assert all(map(oracle.allows, deals))
    knowledge = view.knowledge
    hands = carefully(knowledge.holdings, knowledge.unseen(), Dice(1))
    assert all(map(Holding.fits, knowledge.holdings, hands))
    assert minus(unpack(knowledge.unseen()), *unpack(sum(hands))) is not None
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


def holding_with(ranges, leftover=()):
    """From pairs of least and greatest rank."""
    holding = Holding()
    holding.unseen, holding.leftover = (
        Ranges(bytes(low for low, _ in pairs), bytes(high for _, high in pairs))
        for pairs in (ranges, leftover)
    )
    return holding


def shares(holdings, pool):
    """For each deal that fits, the share of the shuffles of the pool that give it."""
    ways = Counter()
    for owners in product(range(len(holdings) + 1), repeat=len(pool)):
        hands = [
            [r for r, owner in zip(pool, owners, strict=True) if owner == seat]
            for seat in range(len(holdings))
        ]
        pairs = zip(holdings, hands, strict=True)
        if all(len(hand) == one.unseen.size and one.fits(pack(tuple(hand))) for one, hand in pairs):
            ways[tuple(pack(tuple(hand)) for hand in hands)] += 1
    return {deal: number / ways.total() for deal, number in ways.items()}


def carefully(holdings, pool, dice):
    return CarefulDealer(holdings, pool, dice).deal()


@pytest.mark.parametrize("dealer", [deal_unseen, carefully])
def test_the_dealers_reach_every_deal_about_as_often_as_a_shuffle(dealer):
    holdings = [
        holding_with([(4, 9), (1, 6)]),
        holding_with([(3, 13), (0, 13), (0, 5)], leftover=[(5, 6), (3, 5)]),
    ]
    pool, dice = (0, 1, 3, 4, 5, 5, 6, 9), Dice(1)
    expected = shares(holdings, pool)
    drawn = Counter(tuple(dealer(holdings, pack(pool), dice)) for _ in range(2000))
    assert drawn.keys() == expected.keys()
    assert sum(abs(drawn[deal] / 2000 - share) for deal, share in expected.items()) / 2 < 0.2


def test_the_one_deal_that_fits_is_found_where_luck_would_not_find_it():
    anything = [(0, 13)] * 6
    holdings = [holding_with(anything, [(rank, rank) for rank in range(12 - seat, 0, -2)]) for seat in (0, 1)]
    hands = deal_unseen(holdings, pack(tuple(range(1, 13))), Dice(1))
    assert list(map(unpack, hands)) == [(2, 4, 6, 8, 10, 12), (1, 3, 5, 7, 9, 11)]
