"""Whether samples come by the odds that an enumeration gives."""

from collections import Counter


def assert_by_their_odds(samples, odds):
    """Only deals that fit, and Pearson's statistic at most 4.5 standard deviations too high."""
    drawn, whole = Counter(samples), sum(odds.values())
    assert drawn.keys() <= odds.keys()
    # Rare deals are pooled, in the order of their odds, until each cell expects ten samples.
    cells = [[0, 0]]
    for deal in sorted(odds, key=odds.get, reverse=True):
        if cells[-1][1] >= 10:
            cells.append([0, 0])
        cells[-1][0] += drawn[deal]
        cells[-1][1] += drawn.total() * (odds[deal] / whole)
    statistic = sum((found - expected) ** 2 / expected for found, expected in cells)
    # Wilson and Hilferty: the cube root is nearly normal.
    freedom = max(len(cells) - 1, 1)
    variance = 2 / (9 * freedom)
    assert (statistic / freedom) ** (1 / 3) < 1 - variance + 4.5 * variance**0.5
