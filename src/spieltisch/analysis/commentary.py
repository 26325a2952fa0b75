"""A review in words. Terminal and browser show the same sentences."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.analysis.cursor import Cursor
from spieltisch.analysis.hints import chance_text, reason_text
from spieltisch.analysis.reviews import Review
from spieltisch.analysis.turning_point import lost_to_the_cards, result_for, turning_point
from spieltisch.analysis.verdicts import BLUNDER_FROM, MISTAKE_FROM, Verdict
from spieltisch.core.errors import Phrase
from spieltisch.text.detail import Detail
from spieltisch.text.presenter import presenter_for
from spieltisch.text.results import result_names, result_text, takeover_lines
from spieltisch.text.words import Words, capitalised

# So many points of the graph are read out.
LANDMARKS = 8


class Grade(NamedTuple):
    kind: str
    name: Phrase
    # As in chess, so that colour is never the only sign.
    sign: str


BEST = Grade("best", Phrase("best move"), "")
FINE = Grade("fine", Phrase("about as good"), "")
INACCURACY = Grade("inaccuracy", Phrase("inaccuracy"), "?!")
MISTAKE = Grade("mistake", Phrase("mistake"), "?")
BLUNDER = Grade("blunder", Phrase("blunder"), "??")


def grade_of(verdict: Verdict) -> Grade:
    if not verdict.loss:
        return BEST if verdict.played == verdict.best.step else FINE
    return (
        BLUNDER if verdict.loss >= BLUNDER_FROM else MISTAKE if verdict.loss >= MISTAKE_FROM else INACCURACY
    )


class Point(NamedTuple):
    """The seat's chance after one of its decisions or, without a verdict, the result."""

    move: int
    chance: float
    verdict: Verdict | None

    @property
    def peak(self) -> float:
        """What a mistake fell from."""
        return self.verdict.best.chance if self.verdict and self.verdict.loss else self.chance


class Commentary:
    """`review` may still be growing."""

    def __init__(
        self,
        cursor: Cursor,
        review: Review,
        words: Words,
        names: Sequence[str],
        detail: Detail = Detail.NORMAL,
    ) -> None:
        self.cursor = cursor
        self.timeline = cursor.timeline
        self.review = review
        self.presenter = presenter_for(cursor.timeline.game, words, names, detail)
        self.words = self.presenter.words
        self.say, self.say_n = self.words.say, self.words.say_n
        self.name = names[cursor.seat]
        self.verdict = review.verdict_at(cursor.at)

    def percent(self, chance: float) -> str:
        return chance_text(self.words, chance)

    def step(self, at: int, step: str) -> str:
        return self.presenter.step_text(self.timeline.view(at, self.cursor.seat), step)

    def mover(self, at: int) -> str:
        names = result_names(self.words, self.presenter.names, self.timeline.record.stand_ins, at)
        return names[self.timeline.turns[at].seat]

    def grade(self, verdict: Verdict) -> str:
        return self.words.phrase(grade_of(verdict).name)

    # The moment at which the cursor stands.

    def place(self) -> str:
        if self.cursor.played is None:
            return self.say("After the last move")
        return self.say("Move {n} of {last}", n=self.cursor.move, last=self.cursor.moves)

    def news(self) -> list[str]:
        return self.presenter.sentences(self.cursor.latest(), self.cursor.viewer)

    def status(self) -> str:
        cursor, outcome, presenter = self.cursor, self.timeline.outcome, self.presenter
        record = self.timeline.record
        if cursor.played is None and outcome:
            return result_text(presenter, cursor.view, outcome, record.ended, record.stand_ins)
        if cursor.played is None:
            return self.say("The record stops here, before the end.")
        turn = self.timeline.turns[cursor.at]
        if turn.seat != cursor.seat:
            return self.say("{name} is to move.", name=self.mover(cursor.at))
        if self.verdict:
            return self.judgement(self.verdict)
        step = self.step(cursor.at, cursor.played)
        if turn.free:
            return self.say("{name} chose “{step}”.", name=self.mover(cursor.at), step=step)
        return self.say("{name} had no choice but “{step}”.", name=self.mover(cursor.at), step=step)

    # One decision.

    def judgement(self, verdict: Verdict) -> str:
        step, best = (self.step(verdict.at, step) for step in (verdict.played, verdict.experts.step))
        name = self.mover(verdict.at)
        if verdict.loss:
            return self.say(
                "{grade}: {name} chose “{step}”. Better was “{best}”.",
                grade=capitalised(self.grade(verdict)),
                name=name,
                step=step,
                best=best,
            )
        if verdict.played == verdict.experts.step:
            return self.say("{name} chose “{step}”, as the expert would.", name=name, step=step)
        if grade_of(verdict) is BEST:
            return self.say(
                "{name} chose “{step}”. That is at least as good as the expert's “{best}”.",
                name=name,
                step=step,
                best=best,
            )
        return self.say(
            "{name} chose “{step}”. The expert's “{best}” is not clearly better.",
            name=name,
            step=step,
            best=best,
        )

    def cost(self, verdict: Verdict) -> str:
        chance = self.percent(verdict.taken.chance)
        if not verdict.loss:
            return self.say("Chance of winning: {chance}.", chance=chance)
        best = self.percent(verdict.best.chance)
        return self.say("Chance of winning: {chance} instead of {best}.", chance=chance, best=best)

    def reason(self, verdict: Verdict) -> str:
        if verdict.best != verdict.experts:
            return ""
        text = reason_text(self.presenter, self.timeline.view(verdict.at, self.cursor.seat), verdict.reasons)
        if not text or verdict.played == verdict.best.step:
            return text
        return self.say("For “{best}”: {reason}", best=self.step(verdict.at, verdict.best.step), reason=text)

    def remarks(self) -> list[str]:
        """What follows the status."""
        return (
            list(filter(None, (self.cost(self.verdict), self.reason(self.verdict)))) if self.verdict else []
        )

    # The whole game.

    def points(self) -> list[Point]:
        cursor, result = self.cursor, result_for(self.timeline, self.review)
        points = [Point(cursor.move_at(each.at), each.taken.chance, each) for each in self.review.verdicts]
        if points and result is not None:
            points.append(Point(len(cursor.stops), result, None))
        return points

    def course(self) -> list[str]:
        """The graph in words."""
        graph = self.points()
        points = [point for point in graph if point.verdict]
        if not points:
            return []
        high, low = (pick(points, key=lambda point: point.chance) for pick in (max, min))
        spread = dict.fromkeys(round(n * (len(points) - 1) / (LANDMARKS - 1)) for n in range(LANDMARKS))
        landmarks = [
            self.say("{chance} at move {n}", chance=self.percent(points[n].chance), n=points[n].move)
            for n in spread
        ]
        if not graph[-1].verdict:
            landmarks.append(self.say("{chance} at the end", chance=self.percent(graph[-1].chance)))
        lines = [
            self.say("Chance of winning for {name}: {course}.", name=self.name, course=", ".join(landmarks)),
            self.say(
                "During play it was highest at move {high_move} ({high}) "
                "and lowest at move {low_move} ({low}).",
                high_move=high.move,
                high=self.percent(high.chance),
                low_move=low.move,
                low=self.percent(low.chance),
            ),
        ]
        return lines if len(points) > 1 else lines[:1]

    def tally(self) -> str:
        verdicts = self.review.verdicts
        if not verdicts:
            return self.say("{name} never had a choice.", name=self.name)
        grades = Counter(map(grade_of, verdicts))
        faults = {
            BLUNDER: self.say_n("{n} blunder", "{n} blunders", grades[BLUNDER]),
            MISTAKE: self.say_n("{n} mistake", "{n} mistakes", grades[MISTAKE]),
            INACCURACY: self.say_n("{n} inaccuracy", "{n} inaccuracies", grades[INACCURACY]),
        }
        found = [text for grade, text in faults.items() if grades[grade]]
        line = self.say_n(
            "{name} made {n} decision in the game's {moves} moves: {faults}.",
            "{name} made {n} decisions in the game's {moves} moves: {faults}.",
            len(verdicts) + self.review.skipped,
            name=self.name,
            moves=self.cursor.moves,
            faults=self.words.listing(found) if found else self.say("no clear mistake"),
        )
        if self.review.skipped:
            line += " " + self.say("Only the last {n} were weighed.", n=len(verdicts))
        if self.timeline.game.players == 1:
            line += " " + self.say(
                "In a game alone, the chance also stands for speed: it falls with every turn lost."
            )
        own = [each for each in self.timeline.record.stand_ins if each.seat == self.cursor.seat]
        return " ".join([line, *takeover_lines(self.presenter, own)])

    def turning_move(self) -> int | None:
        point = turning_point(self.timeline, self.review)
        return self.cursor.move_at(point.at) if point else None

    def luck(self) -> str:
        if not lost_to_the_cards(self.timeline, self.review):
            return ""
        return self.say("This game was lost to the cards: no decision cost {name} much.", name=self.name)

    def turning(self) -> str:
        if not (point := turning_point(self.timeline, self.review)):
            return ""
        values = {
            "n": self.turning_move(),
            "before": self.percent(point.before),
            "after": self.percent(point.after),
        }
        if point.mistake:
            return self.say(
                "The game turned at move {n}, which took the chance from {before} to {after}.", **values
            )
        return self.say(
            "The game turned after move {n}, when the chance went from {before} to {after}.", **values
        )

    def findings(self) -> list[str]:
        """What a finished review says first."""
        return list(filter(None, (self.luck(), self.turning(), self.tally())))

    def summary(self) -> list[str]:
        costliest = [line for verdict in self.review.costliest() for line in self.costly(verdict)]
        return [*self.findings(), *self.course(), *costliest]

    def costly(self, verdict: Verdict) -> list[str]:
        heading = self.say("Move {n}.", n=self.cursor.move_at(verdict.at))
        return [
            f"{heading} {self.judgement(verdict)}",
            f"{self.cost(verdict)} {self.reason(verdict)}".strip(),
        ]
