# mypyc: compiled
"""A network with inputs that are on or off, 16 rectified units that speak for a seat and 16 against it.

The units are spelled out as attributes because those compile to plain doubles, where a list boxes each.
"""

import struct
from typing import Final, final

# Without "l", which looks like a one.
UNITS: Final = "abcdefghijkqmnop"
# What each unit adds to the logit, or takes from it. Rectified units need no weights of their own for that.
VOICE: Final = 0.25


@final
class Row:
    """A number for each of 16 units."""

    def __init__(self, numbers: list[float]) -> None:
        self.a = numbers[0]
        self.b = numbers[1]
        self.c = numbers[2]
        self.d = numbers[3]
        self.e = numbers[4]
        self.f = numbers[5]
        self.g = numbers[6]
        self.h = numbers[7]
        self.i = numbers[8]
        self.j = numbers[9]
        self.k = numbers[10]
        self.q = numbers[11]
        self.m = numbers[12]
        self.n = numbers[13]
        self.o = numbers[14]
        self.p = numbers[15]

    def gather(self, inputs: "list[Input]", against: bool) -> float:
        """Become the sum of the inputs' weights. Returns the units' activity."""
        a = b = c = d = e = f = g = h = i = j = k = q = m = n = o = p = 0.0
        for source in inputs:
            row = source.against if against else source.towards
            a += row.a
            b += row.b
            c += row.c
            d += row.d
            e += row.e
            f += row.f
            g += row.g
            h += row.h
            i += row.i
            j += row.j
            k += row.k
            q += row.q
            m += row.m
            n += row.n
            o += row.o
            p += row.p
        self.a, self.b, self.c, self.d, self.e, self.f, self.g, self.h = a, b, c, d, e, f, g, h
        self.i, self.j, self.k, self.q, self.m, self.n, self.o, self.p = i, j, k, q, m, n, o, p
        # A number and its magnitude add up to twice its positive part, without a branch.
        plain = a + b + c + d + e + f + g + h + i + j + k + q + m + n + o + p
        first = abs(a) + abs(b) + abs(c) + abs(d) + abs(e) + abs(f) + abs(g) + abs(h)
        second = abs(i) + abs(j) + abs(k) + abs(q) + abs(m) + abs(n) + abs(o) + abs(p)
        return 0.5 * (plain + first + second)

    def gate(self, amount: float) -> None:
        """Become the amount for each active unit, and zero for the others."""
        self.a = amount if self.a > 0.0 else 0.0
        self.b = amount if self.b > 0.0 else 0.0
        self.c = amount if self.c > 0.0 else 0.0
        self.d = amount if self.d > 0.0 else 0.0
        self.e = amount if self.e > 0.0 else 0.0
        self.f = amount if self.f > 0.0 else 0.0
        self.g = amount if self.g > 0.0 else 0.0
        self.h = amount if self.h > 0.0 else 0.0
        self.i = amount if self.i > 0.0 else 0.0
        self.j = amount if self.j > 0.0 else 0.0
        self.k = amount if self.k > 0.0 else 0.0
        self.q = amount if self.q > 0.0 else 0.0
        self.m = amount if self.m > 0.0 else 0.0
        self.n = amount if self.n > 0.0 else 0.0
        self.o = amount if self.o > 0.0 else 0.0
        self.p = amount if self.p > 0.0 else 0.0

    def add(self, other: "Row") -> None:
        self.a += other.a
        self.b += other.b
        self.c += other.c
        self.d += other.d
        self.e += other.e
        self.f += other.f
        self.g += other.g
        self.h += other.h
        self.i += other.i
        self.j += other.j
        self.k += other.k
        self.q += other.q
        self.m += other.m
        self.n += other.n
        self.o += other.o
        self.p += other.p


@final
class Input:
    def __init__(self, weights: list[float]) -> None:
        self.towards = Row(weights[: len(UNITS)])
        self.against = Row(weights[len(UNITS) :])


@final
class Network:
    def __init__(self, weights: list[float]) -> None:
        width = 2 * len(UNITS)
        self.inputs = [Input(weights[start : start + width]) for start in range(0, len(weights), width)]
        self.sums = Input([0.0] * width)

    def logit(self, inputs: list[Input]) -> float:
        return VOICE * (self.sums.towards.gather(inputs, False) - self.sums.against.gather(inputs, True))

    def nudge(self, inputs: list[Input], amount: float) -> None:
        """Move the weights along the gradient of the logit, which must just have been taken."""
        towards, against = self.sums.towards, self.sums.against
        towards.gate(VOICE * amount)
        against.gate(-VOICE * amount)
        for source in inputs:
            source.towards.add(towards)
            source.against.add(against)

    def packed(self) -> bytes:
        """The weights as little-endian half-precision floats."""
        rows = [row for source in self.inputs for row in (source.towards, source.against)]
        weights = [getattr(row, unit) for row in rows for unit in UNITS]
        return struct.pack(f"<{len(weights)}e", *weights)


def unpacked(data: bytes) -> Network:
    return Network(list(struct.unpack(f"<{len(data) // 2}e", data)))
