import math
import random
from itertools import combinations

import pytest

from spieltisch.lab.elo import elo_ratings


def rated(deals, sides=2):
    """From each deal's scores by pair."""
    size = 1 + max(b for _, b in deals[0])
    results = [[0.0] * size for _ in deals]
    for result, scores in zip(results, deals, strict=True):
        for (a, b), score in scores.items():
            result[a] += score
            result[b] += 1 - score
    products = [[sum(r[a] * r[b] for r in results) for b in range(size)] for a in range(size)]
    return elo_ratings(len(deals), sides, [sum(column) for column in zip(*results, strict=True)], products)


def simulated(truth, sides, rng, shared_luck):
    """With `shared_luck` the cards decide all games of a deal alike, which is the worst for an interval."""
    luck, scores = rng.random(), {}
    for a, b in combinations(range(len(truth)), 2):
        ratio = 10 ** ((truth[a] - truth[b]) / 400)
        chances = [ratio / (ratio + sides - 1), 1 - 1 / (1 + ratio * (sides - 1))]
        scores[a, b] = sum((luck if shared_luck else rng.random()) < chance for chance in chances) / 2
    return scores


@pytest.mark.parametrize(
    ("truth", "sides", "deals", "shared_luck"),
    [
        ([100, 0, -100], 2, 50, False),
        ([60, 20, -20, -60], 2, 40, True),
        ([300, -100, -200], 3, 15, False),
        ([350, -350], 4, 30, True),
    ],
)
def test_the_intervals_cover_the_true_ratings(truth, sides, deals, shared_luck):
    rng, covered = random.Random(1), []
    for _ in range(120):
        found = rated([simulated(truth, sides, rng, shared_luck) for _ in range(deals)], sides)
        covered += [low <= true <= high for true, (_, low, high) in zip(truth, found, strict=True)]
    assert 0.92 <= sum(covered) / len(covered) < 0.995


@pytest.mark.parametrize(("sides", "score"), [(2, 10 / 11), (3, (10 / 12 + 20 / 21) / 2)])
def test_ten_times_the_strength_is_400_points(sides, score):
    first, second = rated([{(0, 1): score}] * 20_000, sides)
    assert (first.value, second.value) == pytest.approx((200, -200), abs=0.2)


def test_deals_that_both_win_once_narrow_the_interval_but_leave_doubt():
    [paired, _], [lucky, _] = rated([{(0, 1): 0.5}] * 100), rated([{(0, 1): 0.0}, {(0, 1): 1.0}] * 50)
    assert 2 < paired.high < lucky.high / 4


@pytest.mark.parametrize("deals", [1, 10, 10_000])
def test_a_clean_sweep_has_a_finite_rating_and_a_long_tail(deals):
    found = rated([dict.fromkeys(combinations(range(4), 2), 1.0)] * deals)
    assert all(math.isfinite(high - low) and low < value < high for value, low, high in found)
    assert found == sorted(found, reverse=True)
    value, low, high = found[0]
    assert high - value > value - low
    assert (low > 0) == (deals > 1)
