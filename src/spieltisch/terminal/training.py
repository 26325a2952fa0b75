"""How a training goes: a progress bar, and the learning curve as one line for each point."""

from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from babel.numbers import format_decimal, format_percent
from rich.progress import BarColumn, Progress, TextColumn

from spieltisch._build import WHY_INTERPRETED
from spieltisch.bots.learned.weights import About, Point
from spieltisch.core.game import Game
from spieltisch.core.options import written
from spieltisch.terminal.screen import Screen
from spieltisch.text.shell import own_command, shell_word
from spieltisch.text.words import printable

BAR_CELLS = 24


def clock(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))


class TrainingDisplay:
    def __init__(self, screen: Screen, game: Game, seconds: float, output: Path) -> None:
        self.screen, self.game, self.seconds, self.output = screen, game, seconds, output
        self.words, self.path = screen.words, printable(str(output))

    def follow(self, about: About, news: Iterator[About]) -> None:
        say, write = self.words.say, self.screen.write
        if about.seconds >= self.seconds:
            had = clock(about.seconds)
            write(say("{path} has had {time} already. More --minutes train it on.", path=self.path, time=had))
            return
        if about.seconds:
            write(say("Going on after {time}. --replace begins anew.", time=clock(about.seconds)))
        if WHY_INTERPRETED:
            write(say("The engine is not compiled, so it learns many times more slowly."), "yellow")
        if self.game.players > 1:
            opponent = printable(about.opponent or "easy")
            write(say("Its score against {bot}, without searching:", bot=opponent), "bold")
        else:
            write(say("Its score, without searching:"), "bold")
        columns = BarColumn(), TextColumn("{task.description}", markup=False)
        with Progress(
            *columns,
            console=self.screen.console,
            transient=True,
            refresh_per_second=2,
            disable=self.screen.plain,
        ) as bar:
            task, shown = bar.add_task("", total=self.seconds), 0
            for about in news:
                for point in about.curve[shown:]:
                    self.write_point(point)
                shown, left = len(about.curve), clock(max(0, self.seconds - about.seconds))
                bar.update(task, completed=about.seconds, description=say("{time} left", time=left))
        decisions = format_decimal(about.decisions, locale=self.words.language)
        write(say("Wrote {path} after {count} decisions. To measure it:", path=self.path, count=decisions))
        self.write_measuring_command()

    def write_point(self, point: Point) -> None:
        score = format_percent(point.score, locale=self.words.language)
        line = self.words.say_n(
            "{time}: {score} in {n} game",
            "{time}: {score} in {n} games",
            point.games,
            time=clock(point.seconds),
            score=score,
        )
        bar = "" if self.screen.plain else ("█" * round(BAR_CELLS * point.score)).ljust(BAR_CELLS, "·") + " "
        self.screen.write(bar + line)

    def write_measuring_command(self) -> None:
        game = self.game
        changed = [option for option in game.title.options if game.options[option.name] != option.default]
        options = [f"-o {shell_word(f'{one.name}={written(game.options[one.name])}')}" for one in changed]
        if len(game.sides) > 1:
            words = ["arena", game.id, *options, "--bots", shell_word(f"{self.path},search")]
        else:
            words = ["study", game.id, *options, "--bot", shell_word(self.path)]
        self.screen.write_for_copying(" ".join([own_command(), *words]))

    def interrupted(self) -> None:
        self.screen.write(
            self.words.say(
                "Interrupted. {path} is kept. Without --replace, the same command goes on from there.",
                path=self.path,
            )
        )
