# mypyc: compiled
"""From a learned sum to a chance."""

import math


def logistic(logit: float) -> float:
    return 1.0 / (1.0 + math.exp(-logit)) if logit > -500.0 else 0.0
