"""Kafkas Halle, published by its author at zeromant.wordpress.com in 2009."""

from collections.abc import Mapping

from spieltisch.core.errors import Phrase
from spieltisch.core.options import Conflict, Options
from spieltisch.core.title import HouseVariant, Responses, Title
from spieltisch.games.kafkas_halle.knowledge.hands import before_the_deal
from spieltisch.games.kafkas_halle.knowledge.inference import KafkaKnowledge
from spieltisch.games.kafkas_halle.rules.actions import notation
from spieltisch.games.kafkas_halle.rules.options import NO_PULL, OPTIONS, conflict
from spieltisch.games.kafkas_halle.rules.position import ACTING, KafkaPosition
from spieltisch.games.kafkas_halle.rules.refusals import refusal
from spieltisch.games.kafkas_halle.rules.variant import Variant


class KafkasHalle(Title[KafkaPosition]):
    id = "kafkas-halle"
    options = OPTIONS
    house_variants = (HouseVariant("no-pull", Phrase("Without Pull"), NO_PULL, (6, 14)),)
    presenter = f"{__name__}.text.presenter:KafkaPresenter"
    picture = f"{__name__}.text.picture:draw"
    board = f"{__name__}.board"
    coach = f"{__name__}.coach:KafkaCoach"
    foresight = f"{__name__}.coach.endings:KafkaForesight"
    lesson = f"{__name__}.lesson"
    study_terms = f"{__name__}.text.study:TERMS"
    paper = f"{__name__}.paper:KafkaPaper"
    observation = f"{__name__}.knowledge.observation:observation"
    tensor = f"{__name__}.knowledge.tensor:ENCODING"
    policy = f"{__name__}.bots.policy:KafkaPolicy"
    levels = f"{__name__}.bots.levels:KafkaLevels"
    features = f"{__name__}.bots.features:KafkaFeatures"
    expert = f"{__name__}.bots.expert:KafkaExpert"
    expert_reads = ("cards", "hand", "actions")
    responses = Responses(
        pass_step="allow", turn=lambda position: position.turns, orders=f"{__name__}.text.orders:ORDER_BOOK"
    )

    def conflict(self, options: Options) -> Conflict | None:
        return conflict(options)

    def start(self, options: Options) -> KafkaPosition:
        return KafkaPosition(Variant(options))

    def knowledge(self, options: Options) -> KafkaKnowledge:
        position = self.start(options)
        return KafkaKnowledge(position, before_the_deal(position.seats, position.deck))

    def notation(self, options: Options) -> Mapping[int, str]:
        return notation()

    def refusal(self, position: KafkaPosition, action: int) -> Phrase:
        return refusal(position, action)

    def shows_if_forced(self, position: KafkaPosition) -> bool:
        """With no action left one can only end the turn, or despair with two permits or more."""
        return position.phase == ACTING and position.actions == 0
