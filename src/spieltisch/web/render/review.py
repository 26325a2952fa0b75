"""One moment of a review as HTML, region by region."""

from typing import Any

from spieltisch.analysis.commentary import Commentary, grade_of
from spieltisch.analysis.directions import PLAY, SUMMARY, Directions
from spieltisch.analysis.tour import Tour
from spieltisch.authoring.board import Scene
from spieltisch.live.review_library import Subject
from spieltisch.live.review_queue import Progress
from spieltisch.text.commands import Answer, Refusal, Wish
from spieltisch.text.detail import Detail
from spieltisch.text.presenter import presenter_for
from spieltisch.text.questions import QUIT, RULES
from spieltisch.text.seats import HUMAN, seat_kind
from spieltisch.text.words import Words
from spieltisch.web.render.review_graph import graph
from spieltisch.web.render.templates import board_html, render

LOG_MOVES = 30


class Showing:
    def __init__(
        self, subject: Subject, tour: Tour, progress: Progress, words: Words, detail: Detail = Detail.NORMAL
    ) -> None:
        self.subject = subject
        self.tour = tour
        self.progress = progress
        self.words = words
        self.told = Commentary(tour, progress.review, words, subject.names(words), detail)

    def moment(self) -> dict[str, Any]:
        tour, told = self.tour, self.told
        decisions = tour.timeline.decisions(tour.seat)
        context = {
            "earlier": tour.preceding(decisions),
            "later": tour.following(decisions),
            "log": self._log(),
        }
        regions = {
            name: self._render(name, **context) for name in ("status", "steps", "weighing", "log", "words")
        }
        return {
            "seat": tour.seat,
            "move": tour.move,
            "at": tour.at,
            "moves": len(tour.stops),
            "open": tour.all_open,
            "place": told.place(),
            "playable": tour.at in tour.timeline.turns,
            "judged": told.verdict is not None,
            "best": told.verdict and told.verdict.best.step,
            "regions": regions | {"board": board_html(self._scene())},
            "announce": " ".join([f"{told.place()}.", *told.news(), told.status(), *told.remarks()]),
        }

    def analysis(self) -> dict[str, Any]:
        told, stage = self.told, self.progress.stage
        drawn = graph(told.points(), len(self.tour.stops))
        return {
            "stage": stage,
            "weighed": [self.tour.move_at(verdict.at) for verdict in told.review.verdicts],
            "regions": {name: self._render(name, graph=drawn) for name in ("graph", "findings", "course")},
            "announce": self.words.say("The analysis is done.") + f" {told.tally()}"
            if stage == "done"
            else "",
        }

    def command(self, text: str) -> dict[str, Any]:
        meaning = Directions(self.told).meaning(text)
        match meaning:
            case Tour(seat=seat, move=move, all_open=all_open):
                return {"go": {"seat": seat, "move": move, "open": all_open}}
            case Answer(lines):
                return {"lines": lines}
            case Refusal(refused):
                return {"lines": [refused]}
            case Wish(word) if word is SUMMARY:
                return {"lines": self._summary()}
        return {"wish": {PLAY: "play", RULES: "rules", QUIT: "quit"}[meaning.word]}

    def _summary(self) -> list[str]:
        if self.progress.stage != "done":
            return [self.words.say("The analysis is not done yet.")]
        return self.told.summary()

    def _render(self, name: str, **context: Any) -> str:
        shared = {"tour": self.tour, "told": self.told, "progress": self.progress, "grade_of": grade_of}
        return render(f"review/{name}.html", self.words, **shared | context)

    def _log(self) -> list[str]:
        """What came before the latest news."""
        tour = self.tour
        start = tour.to(tour.move - LOG_MOVES).before
        return self.told.presenter.sentences(tour.timeline.history(start, tour.before, tour.eyes), tour.eyes)

    def _scene(self) -> Scene:
        tour, timeline = self.tour, self.tour.timeline
        kinds = timeline.record.seats or (HUMAN,) * timeline.game.players
        # Boards turn every card over when nobody is to act.
        still = tour.all_open or (tour.at_end and timeline.outcome is not None)
        return Scene(
            # Captions have room for the usual level of detail only.
            presenter=presenter_for(timeline.game, self.words, self.told.presenter.names),
            view=tour.view,
            seat=tour.seat,
            legal=() if still else tuple(tour.view.legal_steps()),
            actor=None if still else tour.view.actor,
            latest=tuple(event for sight in tour.latest() for event in sight),
            version=tour.at,
            tags=tuple("" if kind == HUMAN else seat_kind(self.words, kind) for kind in kinds),
            ask_less=None,
        )
