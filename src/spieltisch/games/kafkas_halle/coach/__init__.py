"""Reasons, warnings and the memory aid."""

from spieltisch.kit.coach import Coach


class KafkaCoach(Coach):
    pass
