# mypyc: compiled
"""Small numbers by which an expert's tables are read."""

from mypy_extensions import i64


def at_most(number: i64, most: i64) -> i64:
    return number if number < most else most


def within(number: i64, most: i64) -> i64:
    return 0 if number < 0 else at_most(number, most)


def flag(truth: bool) -> i64:
    return 1 if truth else 0
