"""Twilight, by Wolfgang Werner (Bambus Spieleverlag, 1997)."""

from collections.abc import Mapping

from spieltisch.core.errors import Phrase
from spieltisch.core.options import Conflict, Options
from spieltisch.core.title import Title
from spieltisch.games.twilight.knowledge.inference import TwilightKnowledge
from spieltisch.games.twilight.rules.actions import notation
from spieltisch.games.twilight.rules.options import OPTIONS, conflict, match_of
from spieltisch.games.twilight.rules.position import TwilightPosition
from spieltisch.games.twilight.rules.refusals import refusal


class Twilight(Title[TwilightPosition]):
    id = "twilight"
    options = OPTIONS
    presenter = f"{__name__}.text.presenter:TwilightPresenter"
    picture = f"{__name__}.text.picture:draw"
    observation = f"{__name__}.knowledge.observation:observation"
    tensor = f"{__name__}.knowledge.tensor:ENCODING"
    board = f"{__name__}.board"
    coach = f"{__name__}.coach:TwilightCoach"
    foresight = f"{__name__}.coach.endings:TwilightForesight"
    lesson = f"{__name__}.lesson"
    study_terms = f"{__name__}.text.study:TERMS"
    paper = f"{__name__}.paper:TwilightPaper"
    policy = f"{__name__}.bots.policy:TwilightPolicy"
    levels = f"{__name__}.bots.levels:TwilightLevels"
    features = f"{__name__}.bots.features:TwilightFeatures"
    expert = f"{__name__}.bots.expert:TwilightExpert"

    def conflict(self, options: Options) -> Phrase | Conflict | None:
        return conflict(options)

    def sides(self, options: Options) -> tuple[tuple[int, ...], ...] | None:
        if options["players"] == 4:
            return (0, 2), (1, 3)
        return ((0,), (1, 2)) if options["fixed_teams"] else None

    def start(self, options: Options) -> TwilightPosition:
        return TwilightPosition(match_of(options))

    def knowledge(self, options: Options) -> TwilightKnowledge:
        return TwilightKnowledge(self.start(options))

    def notation(self, options: Options) -> Mapping[int, str]:
        return notation()

    def refusal(self, position: TwilightPosition, action: int) -> Phrase:
        return refusal(position, action)

    def shows_if_forced(self, position: TwilightPosition) -> bool:
        """The backs show how many cards of each cult a hand holds."""
        return True
