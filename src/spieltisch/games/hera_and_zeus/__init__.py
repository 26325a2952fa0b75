"""Hera and Zeus (Blitz und Donner), by Richard Borg (Kosmos, 2000)."""

from collections.abc import Mapping

from spieltisch.core.errors import Phrase
from spieltisch.core.options import Conflict, Options
from spieltisch.core.title import Title
from spieltisch.games.hera_and_zeus.knowledge.hand_log import empty_hand_log
from spieltisch.games.hera_and_zeus.knowledge.inference import HeraKnowledge
from spieltisch.games.hera_and_zeus.rules.actions import notation
from spieltisch.games.hera_and_zeus.rules.base_position import PUTTING, RECALLS
from spieltisch.games.hera_and_zeus.rules.options import OPTIONS, bags_of, conflict
from spieltisch.games.hera_and_zeus.rules.position import HeraPosition, before_the_deal
from spieltisch.games.hera_and_zeus.rules.refusals import refusal


class HeraAndZeus(Title[HeraPosition]):
    id = "hera-and-zeus"
    options = OPTIONS
    presenter = f"{__name__}.text.presenter:HeraPresenter"
    picture = f"{__name__}.text.picture:draw"
    board = f"{__name__}.board"
    coach = f"{__name__}.coach:HeraCoach"
    foresight = f"{__name__}.coach.endings:HeraForesight"
    lesson = f"{__name__}.lesson"
    study_terms = f"{__name__}.text.study:TERMS"
    paper = f"{__name__}.paper:HeraPaper"
    observation = f"{__name__}.knowledge.observation:observation"
    tensor = f"{__name__}.knowledge.tensor:ENCODING"
    policy = f"{__name__}.bots.policy:HeraPolicy"
    levels = f"{__name__}.bots.levels:HeraLevels"
    features = f"{__name__}.bots.features:HeraFeatures"
    expert = f"{__name__}.bots.expert:HeraExpert"
    expert_reads = ("hand",)
    sample_cost = 400

    def conflict(self, options: Options) -> Conflict | None:
        return conflict(options)

    def start(self, options: Options) -> HeraPosition:
        return before_the_deal(RECALLS.index(options["recall"]), int(options["hand"]), bags_of(options))

    def knowledge(self, options: Options) -> HeraKnowledge:
        bags = bags_of(options)
        return HeraKnowledge(self.start(options), empty_hand_log(bags), empty_hand_log(bags))

    def notation(self, options: Options) -> Mapping[int, str]:
        return notation()

    def refusal(self, position: HeraPosition, action: int) -> Phrase:
        return refusal(position, action)

    def shows_if_forced(self, position: HeraPosition) -> bool:
        """The lanes that have room are there for all to see."""
        return position.phase == PUTTING
