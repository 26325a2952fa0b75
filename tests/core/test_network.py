import pytest

from spieltisch.bots.network import unpacked, untrained
from spieltisch.core.dice import Dice

# No straight line separates these.
EITHER_BUT_NOT_BOTH = [([0, 2], 0.0), ([0, 3], 1.0), ([1, 2], 1.0), ([1, 3], 0.0)]


def test_a_network_learns_and_survives_being_packed():
    network = untrained(4, 8, Dice(1))
    for features, target in EITHER_BUT_NOT_BOTH * 1000:
        network.learn(features, target, 0.1)
    for features, target in EITHER_BUT_NOT_BOTH:
        assert unpacked(network.packed()).value(features) == pytest.approx(target, abs=0.05)
