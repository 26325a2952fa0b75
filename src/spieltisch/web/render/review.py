"""One moment of a review as HTML, region by region."""

from typing import Any

from spieltisch.analysis.commentary import Commentary, grade_of
from spieltisch.analysis.cursor import Cursor
from spieltisch.analysis.parser import PLAY, SUMMARY, ReviewParser
from spieltisch.authoring.board import Scene
from spieltisch.live.replays import Replay
from spieltisch.live.review_queue import ReviewStatus
from spieltisch.text.commands import QUIT, RULES, Answer, Refusal
from spieltisch.text.detail import Detail
from spieltisch.text.presenter import presenter_for
from spieltisch.text.results import result_names
from spieltisch.text.seats import HUMAN, seat_kind
from spieltisch.text.words import Words, isolated
from spieltisch.web.render.review_graph import graph
from spieltisch.web.render.templates import board_html, render

LOG_MOVES = 30


class ReviewPage:
    def __init__(
        self,
        replay: Replay,
        cursor: Cursor,
        progress: ReviewStatus,
        words: Words,
        detail: Detail = Detail.NORMAL,
    ) -> None:
        self.replay = replay
        self.cursor = cursor
        self.progress = progress
        self.words = words
        self.commentary = Commentary(
            cursor, progress.review, words, [*map(isolated, replay.names(words))], detail
        )

    @property
    def query(self) -> str:
        cursor = self.cursor
        return f"seat={cursor.seat}&move={cursor.move}" + "&open=1" * cursor.all_open

    def moment(self) -> dict[str, Any]:
        cursor, commentary = self.cursor, self.commentary
        decisions = cursor.timeline.decisions(cursor.seat)
        context = {
            "earlier": cursor.preceding(decisions),
            "later": cursor.following(decisions),
            "log": self._log(),
            "turning": self.progress.stage == "done" and commentary.turning_move() == cursor.move,
        }
        regions = {
            name: self._render(name, **context) for name in ("status", "steps", "weighing", "log", "words")
        }
        return {
            "seat": cursor.seat,
            "move": cursor.move,
            "at": cursor.at,
            "moves": len(cursor.stops),
            "open": cursor.all_open,
            "place": commentary.place(),
            "playable": cursor.at in cursor.timeline.turns,
            "judged": commentary.verdict is not None,
            "best": commentary.verdict and commentary.verdict.best.step,
            "regions": regions | {"board": board_html(self._scene())},
            "announce": " ".join(
                [f"{commentary.place()}.", *commentary.news(), commentary.status(), *commentary.remarks()]
            ),
        }

    def analysis(self) -> dict[str, Any]:
        commentary, stage = self.commentary, self.progress.stage
        drawn = graph(commentary.points(), len(self.cursor.stops))
        return {
            "stage": stage,
            "turning": commentary.turning_move() if stage == "done" else None,
            "weighed": [self.cursor.move_at(verdict.at) for verdict in commentary.review.verdicts],
            "regions": {name: self._render(name, graph=drawn) for name in ("graph", "findings", "course")},
            "announce": " ".join([self.words.say("The analysis is done."), *commentary.findings()])
            if stage == "done"
            else "",
        }

    def command(self, text: str) -> dict[str, Any]:
        meaning = ReviewParser(self.commentary).meaning(text)
        match meaning:
            case Cursor(seat=seat, move=move, all_open=all_open):
                return {"go": {"seat": seat, "move": move, "open": all_open}}
            case Answer(lines):
                return {"lines": lines}
            case Refusal(refused):
                return {"lines": [refused]}
            case word if word is SUMMARY:
                return {"lines": self._summary()}
        return {"command": {PLAY: "play", RULES: "rules", QUIT: "quit"}[meaning]}

    def _summary(self) -> list[str]:
        if self.progress.stage != "done":
            return [self.words.say("The analysis is not done yet.")]
        return self.commentary.summary()

    def _render(self, name: str, **context: Any) -> str:
        shared = {
            "cursor": self.cursor,
            "commentary": self.commentary,
            "progress": self.progress,
            "grade_of": grade_of,
        }
        return render(f"review/{name}.html", self.words, **shared | context)

    def _log(self) -> list[str]:
        """What came before the latest news."""
        cursor = self.cursor
        start = cursor.to(cursor.move - LOG_MOVES).before
        return self.commentary.presenter.sentences(
            cursor.timeline.history(start, cursor.before, cursor.viewer), cursor.viewer
        )

    def _scene(self) -> Scene:
        cursor, timeline = self.cursor, self.cursor.timeline
        kinds = timeline.record.seats or (HUMAN,) * timeline.game.players
        # Boards turn every card over when nobody is to act.
        still = cursor.all_open or (cursor.at_end and timeline.outcome is not None)
        return Scene(
            # Captions have room for the usual level of detail only.
            presenter=presenter_for(
                timeline.game,
                self.words,
                result_names(
                    self.words, self.commentary.presenter.names, timeline.record.stand_ins, self.cursor.at
                ),
            ),
            view=cursor.view,
            seat=cursor.seat,
            legal=() if still else tuple(cursor.view.legal_steps()),
            actor=None if still else cursor.view.actor,
            latest=tuple(event for sight in cursor.latest() for event in sight),
            since_my_turn=tuple(event for sight in cursor.since_own_turn() for event in sight),
            version=cursor.at,
            tags=tuple("" if kind == HUMAN else seat_kind(self.words, kind) for kind in kinds),
        )
