"""Detonator, by Jarrid Steward."""

from collections.abc import Mapping

from spieltisch.core.errors import Phrase
from spieltisch.core.options import Conflict, Options
from spieltisch.core.title import HouseVariant, Title
from spieltisch.games.detonator.knowledge.inference import DetonatorKnowledge
from spieltisch.games.detonator.rules.actions import notation
from spieltisch.games.detonator.rules.cards import count
from spieltisch.games.detonator.rules.house import pocket
from spieltisch.games.detonator.rules.options import OPTIONS, conflict
from spieltisch.games.detonator.rules.position import DetonatorPosition
from spieltisch.games.detonator.rules.refusals import refusal
from spieltisch.games.detonator.rules.variant import Variant


class Detonator(Title[DetonatorPosition]):
    id = "detonator"
    options = OPTIONS
    house_variants = (
        HouseVariant("pocket", Phrase("Pocket game"), pocket(3), 1),
        HouseVariant("pocket-4", Phrase("Pocket game for four"), {"players": 4, **pocket(4)}, 1),
    )
    presenter = f"{__name__}.text.presenter:DetonatorPresenter"
    picture = f"{__name__}.text.picture:draw"
    observation = f"{__name__}.knowledge.observation:observation"
    tensor = f"{__name__}.knowledge.tensor:ENCODING"
    policy = f"{__name__}.bots.policy:DetonatorPolicy"
    levels = f"{__name__}.bots.levels:DetonatorLevels"
    features = f"{__name__}.bots.features:DetonatorFeatures"
    expert = f"{__name__}.bots.expert:DetonatorExpert"
    expert_reads = ("hand",)
    board = f"{__name__}.board"
    coach = f"{__name__}.coach:DetonatorCoach"
    foresight = f"{__name__}.coach.endings:DetonatorForesight"
    lesson = f"{__name__}.lesson"
    study_terms = f"{__name__}.text.study:TERMS"
    paper = f"{__name__}.paper:DetonatorPaper"

    def conflict(self, options: Options) -> Conflict | None:
        return conflict(options)

    def start(self, options: Options) -> DetonatorPosition:
        return DetonatorPosition(Variant(options))

    def knowledge(self, options: Options) -> DetonatorKnowledge:
        return DetonatorKnowledge(self.start(options))

    def notation(self, options: Options) -> Mapping[int, str]:
        return notation(Variant(options).names)

    def refusal(self, position: DetonatorPosition, action: int) -> Phrase:
        return refusal(position, action)

    def shows_if_forced(self, position: DetonatorPosition) -> bool:
        """A hand's only card has one use, unless it may be a 7 with several players to aim at."""
        return count(position.hand(position.turn)) == 1 and (position.seats == 2 or not position.armed())
