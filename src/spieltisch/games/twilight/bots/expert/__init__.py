"""Twilight's expert: a learned policy tells what the others hold, and plays each move out on such deals."""

from spieltisch.games.twilight.bots.expert.bot import TwilightExpert

__all__ = ["TwilightExpert"]
