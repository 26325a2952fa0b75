# mypyc: compiled
"""Short vectors. Compiled, a tuple of floats is a plain C struct, where a list would box every number."""

from mypy_extensions import i64

Four = tuple[float, float, float, float]
Eight = tuple[Four, Four]


def zeros() -> Four:
    return 0.0, 0.0, 0.0, 0.0


def part(v: Four, index: i64) -> float:
    if index < 2:
        return v[0] if index == 0 else v[1]
    return v[2] if index == 2 else v[3]


def plus(v: Four, w: Four) -> Four:
    return v[0] + w[0], v[1] + w[1], v[2] + w[2], v[3] + w[3]


def times(v: Four, factor: float) -> Four:
    return v[0] * factor, v[1] * factor, v[2] * factor, v[3] * factor


def blend(v: Four, w: Four, share: float) -> Four:
    """`v`, with this share of it replaced by `w`."""
    return plus(times(v, 1.0 - share), times(w, share))


def normalised(v: Four) -> Four:
    return times(v, 1.0 / (v[0] + v[1] + v[2] + v[3]))


def rotated(v: Four, first: i64, length: i64) -> Four:
    """Its first `length` parts, starting from `first`, and then zeros."""
    return (
        part(v, first),
        part(v, _wrapped(first + 1, length)),
        part(v, _wrapped(first + 2, length)) if length > 2 else 0.0,
        part(v, _wrapped(first + 3, length)) if length > 3 else 0.0,
    )


def _wrapped(index: i64, length: i64) -> i64:
    return index - length if index >= length else index


def plus_eight(v: Eight, w: Eight) -> Eight:
    return plus(v[0], w[0]), plus(v[1], w[1])


def times_eight(v: Eight, factor: float) -> Eight:
    return times(v[0], factor), times(v[1], factor)


def dot_eight(v: Eight, w: Eight) -> float:
    return _dot(v[0], w[0]) + _dot(v[1], w[1])


def _dot(v: Four, w: Four) -> float:
    return v[0] * w[0] + v[1] * w[1] + v[2] * w[2] + v[3] * w[3]


def gated_eight(v: Eight, gate: Eight) -> Eight:
    """`v` where `gate` is above zero, and zero elsewhere."""
    return _gated(v[0], gate[0]), _gated(v[1], gate[1])


def _gated(v: Four, gate: Four) -> Four:
    return (
        v[0] if gate[0] > 0.0 else 0.0,
        v[1] if gate[1] > 0.0 else 0.0,
        v[2] if gate[2] > 0.0 else 0.0,
        v[3] if gate[3] > 0.0 else 0.0,
    )
