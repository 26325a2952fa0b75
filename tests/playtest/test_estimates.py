import random

import pytest

from spieltisch.playtest.estimates import Shares, Sprt


def shares_of(results):
    shares = Shares()
    for result in results:
        shares = shares.plus(result)
    return shares


def rotation(rng, score):
    return ((rng.random() < score) + (rng.random() < score)) / 2


def test_wins_and_losses_give_the_interval_of_agresti_and_coull():
    assert shares_of([1] * 81 + [0] * 182).estimate() == pytest.approx((0.3080, 0.2552, 0.3663), abs=1e-4)


@pytest.mark.parametrize("result", [0, 0.5, 1])
def test_equal_results_leave_doubt(result):
    value, low, high = shares_of([result] * 10).estimate()
    assert 0 <= low <= value == result <= high <= 1
    assert high - low > 0.2


@pytest.mark.parametrize(("rotations", "score"), [(20, 0.5), (30, 0.9), (200, 0.6)])
def test_the_interval_holds_the_true_score_about_95_times_in_100(rotations, score):
    rng = random.Random(1)
    runs = [shares_of(rotation(rng, score) for _ in range(rotations)).estimate() for _ in range(1000)]
    assert 930 <= sum(low <= score <= high for _, low, high in runs) <= 985


@pytest.mark.parametrize(("score", "wrong"), [(0.5, "accepted"), (0.6, "rejected")])
def test_the_sequential_test_errs_about_5_times_in_100(score, wrong):
    rng, test, verdicts = random.Random(1), Sprt(0.5, 0.6), []
    for _ in range(1000):
        shares = Shares()
        while not test.verdict(shares):
            shares = shares.plus(rotation(rng, score))
        verdicts.append(test.verdict(shares))
    assert 20 <= verdicts.count(wrong) <= 65
