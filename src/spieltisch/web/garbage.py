"""When the server collects garbage. Nobody is served meanwhile."""

import gc

# So many young collections make a full one, which visits every table and connection.
YOUNG_COLLECTIONS = 2_000_000


def take_over() -> None:
    """Python's own thresholds are left to catch a burst between two calls of `collect`."""
    gc.freeze()
    gc.set_threshold(50_000, 0, 2 * YOUNG_COLLECTIONS)


def collect() -> None:
    """Call it often, and between two drawings.

    What a step has made is then still in the processor's cache, which halves the cost of visiting it.
    And the cycles that Jinja leaves for each whole page are freed before they grow old.
    """
    gc.collect(2 if gc.get_count()[2] > YOUNG_COLLECTIONS else 1)
