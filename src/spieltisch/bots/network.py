# mypyc: compiled
"""A small neural network that values a position, and learns by gradient descent, in plain Python."""

import math
import struct
from typing import final

from mypy_extensions import i64

from spieltisch.core.dice import Dice


@final
class Network:
    """Inputs that are on or off, one layer of rectified units, and a logistic output."""

    def __init__(self, inputs: i64, units: i64, weights: list[float]) -> None:
        self.inputs: i64 = inputs
        self.units: i64 = units
        # A row of `units` weights for each input, a row of biases, a row to the output, and its bias.
        self.weights = weights
        self.biases: i64 = inputs * units
        self.outputs: i64 = self.biases + units

    def activity(self, features: list[int], unit: i64) -> float:
        total = self.weights[self.biases + unit]
        for feature in features:
            row: i64 = feature
            total += self.weights[row * self.units + unit]
        return total

    def logit(self, features: list[int]) -> float:
        """`features` are the numbers of the inputs that are on."""
        total = self.weights[self.outputs + self.units]
        for unit in range(self.units):
            activity = self.activity(features, unit)
            if activity > 0.0:
                total += activity * self.weights[self.outputs + unit]
        return total

    def value(self, features: list[int]) -> float:
        return logistic(self.logit(features))

    def learn(self, features: list[int], target: float, rate: float) -> None:
        """One step towards a value from 0 to 1, by cross-entropy."""
        self.nudge(features, rate * (target - self.value(features)))

    def nudge(self, features: list[int], amount: float) -> None:
        """Move the weights along the gradient of the logit."""
        weights = self.weights
        weights[self.outputs + self.units] += amount
        for unit in range(self.units):
            activity = self.activity(features, unit)
            if activity > 0.0:
                change = amount * weights[self.outputs + unit]
                weights[self.outputs + unit] += amount * activity
                weights[self.biases + unit] += change
                for feature in features:
                    row: i64 = feature
                    weights[row * self.units + unit] += change

    def packed(self) -> bytes:
        """Its two sizes, then the weights as half-precision floats, all little-endian."""
        return struct.pack(f"<II{len(self.weights)}e", self.inputs, self.units, *self.weights)


def logistic(logit: float) -> float:
    return 1.0 / (1.0 + math.exp(-logit)) if logit > -500.0 else 0.0


def untrained(inputs: i64, units: i64, dice: Dice) -> Network:
    return Network(inputs, units, [0.2 * (dice.fraction() - 0.5) for _ in range((inputs + 2) * units + 1)])


def unpacked(data: bytes) -> Network:
    inputs, units = struct.unpack_from("<II", data)
    return Network(inputs, units, list(struct.unpack_from(f"<{(inputs + 2) * units + 1}e", data, 8)))
