"""One moment of a review as HTML, region by region."""

from typing import Any

from spieltisch.analysis.commentary import Commentary, grade_of
from spieltisch.analysis.directions import PLAY, SUMMARY, Directions
from spieltisch.analysis.tour import Tour
from spieltisch.authoring.board import Scene
from spieltisch.live.replays import Replay
from spieltisch.live.review_queue import ReviewStatus
from spieltisch.text.commands import QUIT, RULES, Answer, Refusal
from spieltisch.text.detail import Detail
from spieltisch.text.presenter import presenter_for
from spieltisch.text.seats import HUMAN, seat_kind
from spieltisch.text.words import Words
from spieltisch.web.render.review_graph import graph
from spieltisch.web.render.templates import board_html, render

LOG_MOVES = 30


class ReviewPage:
    def __init__(
        self, replay: Replay, tour: Tour, progress: ReviewStatus, words: Words, detail: Detail = Detail.NORMAL
    ) -> None:
        self.replay = replay
        self.tour = tour
        self.progress = progress
        self.words = words
        self.commentary = Commentary(tour, progress.review, words, replay.names(words), detail)

    def moment(self) -> dict[str, Any]:
        tour, commentary = self.tour, self.commentary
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
            "place": commentary.place(),
            "playable": tour.at in tour.timeline.turns,
            "judged": commentary.verdict is not None,
            "best": commentary.verdict and commentary.verdict.best.step,
            "regions": regions | {"board": board_html(self._scene())},
            "announce": " ".join(
                [f"{commentary.place()}.", *commentary.news(), commentary.status(), *commentary.remarks()]
            ),
        }

    def analysis(self) -> dict[str, Any]:
        commentary, stage = self.commentary, self.progress.stage
        drawn = graph(commentary.points(), len(self.tour.stops))
        return {
            "stage": stage,
            "weighed": [self.tour.move_at(verdict.at) for verdict in commentary.review.verdicts],
            "regions": {name: self._render(name, graph=drawn) for name in ("graph", "findings", "course")},
            "announce": self.words.say("The analysis is done.") + f" {commentary.tally()}"
            if stage == "done"
            else "",
        }

    def command(self, text: str) -> dict[str, Any]:
        meaning = Directions(self.commentary).meaning(text)
        match meaning:
            case Tour(seat=seat, move=move, all_open=all_open):
                return {"go": {"seat": seat, "move": move, "open": all_open}}
            case Answer(lines):
                return {"lines": lines}
            case Refusal(refused):
                return {"lines": [refused]}
            case word if word is SUMMARY:
                return {"lines": self._summary()}
        return {"wish": {PLAY: "play", RULES: "rules", QUIT: "quit"}[meaning]}

    def _summary(self) -> list[str]:
        if self.progress.stage != "done":
            return [self.words.say("The analysis is not done yet.")]
        return self.commentary.summary()

    def _render(self, name: str, **context: Any) -> str:
        shared = {
            "tour": self.tour,
            "commentary": self.commentary,
            "progress": self.progress,
            "grade_of": grade_of,
        }
        return render(f"review/{name}.html", self.words, **shared | context)

    def _log(self) -> list[str]:
        """What came before the latest news."""
        tour = self.tour
        start = tour.to(tour.move - LOG_MOVES).before
        return self.commentary.presenter.sentences(
            tour.timeline.history(start, tour.before, tour.viewer), tour.viewer
        )

    def _scene(self) -> Scene:
        tour, timeline = self.tour, self.tour.timeline
        kinds = timeline.record.seats or (HUMAN,) * timeline.game.players
        # Boards turn every card over when nobody is to act.
        still = tour.all_open or (tour.at_end and timeline.outcome is not None)
        return Scene(
            # Captions have room for the usual level of detail only.
            presenter=presenter_for(timeline.game, self.words, self.commentary.presenter.names),
            view=tour.view,
            seat=tour.seat,
            legal=() if still else tuple(tour.view.legal_steps()),
            actor=None if still else tour.view.actor,
            latest=tuple(event for sight in tour.latest() for event in sight),
            version=tour.at,
            tags=tuple("" if kind == HUMAN else seat_kind(self.words, kind) for kind in kinds),
        )
