"""Detonator, by Jarrid Steward."""

from collections.abc import Mapping

from spieltisch.core.errors import Phrase
from spieltisch.core.options import SWITCH, Option, Options
from spieltisch.core.position import Position
from spieltisch.core.title import Title, Tuning
from spieltisch.games.detonator.cards import DECKS
from spieltisch.games.detonator.knowledge import DetonatorKnowledge
from spieltisch.games.detonator.refusals import refusal
from spieltisch.games.detonator.rules import (
    DEAL,
    DETONATE,
    DRAW,
    FLIP,
    PLAY,
    YIELD,
    DetonatorPosition,
    with_rank,
)
from spieltisch.games.detonator.variant import Variant


class Detonator(Title):
    id = "detonator"
    options = (
        Option("players", 3, (2, 3, 4)),
        Option("deck", "bridge", tuple(DECKS)),
        Option("jokers", 0, (0, 1, 2)),
        Option("dump", "all", ("all", "under")),
        Option("max_turns", 2000, range(1, 100_001)),
        Option("fewest_wins", False, SWITCH),
    )
    tuning = Tuning(exploration=0.5, playout_steps=30)
    presenter = f"{__name__}.presenter:DetonatorPresenter"
    picture = f"{__name__}.picture:draw"
    tensor = f"{__name__}.tensor:ENCODING"
    expert = f"{__name__}.expert:DetonatorExpert"
    board = f"{__name__}.board"
    coach = f"{__name__}.coach:DetonatorCoach"
    lesson = f"{__name__}.lesson"
    paper = f"{__name__}.paper"

    def conflict(self, options: Options) -> Phrase | None:
        if options["jokers"] and options["deck"] != "bridge":
            return Phrase("jokers needs deck=bridge.")
        return None

    def start(self, options: Options) -> DetonatorPosition:
        return DetonatorPosition(Variant(options))

    def knowledge(self, options: Options) -> DetonatorKnowledge:
        return DetonatorKnowledge(self.start(options))

    def notation(self, options: Options) -> Mapping[int, str]:
        verbs = {PLAY: "play", DEAL: "deal", FLIP: "flip", DRAW: "draw"}
        return (
            {
                with_rank(verb, rank): f"{word} {name}"
                for verb, word in verbs.items()
                for rank, name in enumerate(Variant(options).names)
            }
            | {DETONATE + seat: f"detonate {seat}" for seat in range(4)}
            | {YIELD: "yield"}
        )

    def refusal(self, position: Position, action: int) -> Phrase:
        assert isinstance(position, DetonatorPosition)
        return refusal(position, action)
