"""The expert: the weights that `spieltisch train hera-and-zeus` wrote, with the search of all games."""

import math
from pathlib import Path

from spieltisch.bots.learned.bot import LearnedBot
from spieltisch.bots.learned.weights import read_weights

PATH = Path(__file__).with_suffix(".npz")
WEIGHTS = read_weights(PATH)


class HeraExpert(LearnedBot):
    def __init__(
        self, seed: int | None = None, effort: int | None = None, seconds: float | None = None
    ) -> None:
        super().__init__(PATH, seed, effort, seconds, WEIGHTS)

    def calibrated(self, chance: float) -> float:
        """The value is too timid, so the odds are raised to the power of 1.5. A root is exact everywhere."""
        win, loss = chance * math.sqrt(chance), (1 - chance) * math.sqrt(1 - chance)
        return win / (win + loss)
