"""The expert: the network and search of all games, with this game's weights."""

from pathlib import Path

from spieltisch.bots.learned.bot import LearnedExpert


class DetonatorExpert(LearnedExpert):
    file = Path(__file__).with_suffix(".npz")
