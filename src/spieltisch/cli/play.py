import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.bots.base import bot_names
from spieltisch.cli.common import (
    Braille,
    Language,
    Level,
    Plain,
    Replace,
    Settings,
    Traceback,
    VariantSource,
    listed,
    reporting_errors,
)
from spieltisch.cli.names import bot_named, parsed_options, title_named
from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.files import check_writable
from spieltisch.core.game import Game
from spieltisch.core.record import AWAY, Record, Takeover
from spieltisch.core.registry import find_title, seated
from spieltisch.terminal.autosave import play_and_save
from spieltisch.terminal.interview import Interview
from spieltisch.terminal.lesson import offer_lesson
from spieltisch.terminal.lobby import choose_game, choose_table
from spieltisch.terminal.local_game import PACE_SECONDS, BotSettings, LocalGame
from spieltisch.terminal.saves import SaveFile
from spieltisch.terminal.screen import Screen
from spieltisch.text.detail import Detail
from spieltisch.text.seats import HUMAN, STAND_IN, default_names
from spieltisch.text.words import Words


def play(
    game: Annotated[str | None, typer.Argument(help="Without one, a menu asks.", show_default=False)] = None,
    settings: Settings = None,
    variant: VariantSource = None,
    seats: Annotated[
        str | None,
        typer.Option(
            metavar="human,level-3",
            help="Who sits in each seat: human, level-1 to level-6, expert, easy, search or random.",
        ),
    ] = None,
    names: Annotated[
        str | None, typer.Option(metavar="Anna,Ben", help="The players' names, by seat.")
    ] = None,
    lang: Language = None,
    seed: Annotated[int | None, typer.Option(help="Makes the cards and the bots repeatable.")] = None,
    effort: Annotated[int | None, typer.Option(help="Simulations for each choice of a bot.")] = None,
    seconds: Annotated[float | None, typer.Option(help="Time for each choice of a bot.")] = None,
    pace: Annotated[
        float, typer.Option(min=0, max=60, help="The least seconds that each step of a bot takes.")
    ] = PACE_SECONDS,
    plain: Plain = False,
    braille: Braille = False,
    detail: Level = Detail.NORMAL,
    hints: Annotated[bool, typer.Option("--hints", help="Allow hints though several people play.")] = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to write the record.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")] = None,
    overwrite: Replace = False,
    traceback: Traceback = False,
) -> None:
    """Play a game in the terminal."""
    with reporting_errors(lang, traceback) as words:
        screen = Screen(words, plain, braille, detail)
        kinds = [bot_named(kind, HUMAN) for kind in listed(seats)]
        if resume and (game or settings or variant):
            raise InputError(Phrase("A saved game brings its own game and options; leave them out."))
        if save and resume and os.path.realpath(save) == os.path.realpath(resume):
            save = None
        if save:
            check_writable(save, replace=overwrite)
        # A variant may come through a pipe, which can be read only once, and so for one game.
        options_for = cache(lambda game_id: parsed_options(find_title(game_id), settings, variant))

        def questions(interview: Interview) -> Path | tuple[Game, list[str]]:
            chosen = title_named(game) if game else choose_game(interview)
            if isinstance(chosen, Path):
                return chosen
            if variant:
                interview.settle()
            options, seated_kinds = options_for(chosen.id), kinds
            # Whoever names seats or a seed knows the game, or is a program that expects no question.
            if not kinds and seed is None:
                offer_lesson(screen, chosen)
            if not game:
                options, seated_kinds = choose_table(interview, chosen, options, kinds)
            rules = seated(chosen, options, len(seated_kinds)) if seated_kinds else Game(chosen, options)
            return rules, seated_kinds

        resumed = None
        try:
            picked = resume or Interview(screen).conduct(questions)
            if isinstance(picked, Path):
                resumed = SaveFile(picked)
                start = resumed.read()
            else:
                start, kinds = Record(picked[0], ()), picked[1]
        except (EOFError, KeyboardInterrupt):
            screen.write()
            return
        start = _with_players(start, kinds, listed(names), words)
        local = LocalGame(screen, start, BotSettings(seed, effort, seconds, pace), hints)
        play_and_save(local, resumed, save, overwrite)


def _with_players(record: Record, kinds: list[str], names: list[str], words: Words) -> Record:
    players = record.game.players
    # A record may come from anyone, and a bot named as module:factory is code that would run.
    if not kinds and (strangers := set(record.seats) - {HUMAN, *bot_names()}):
        raise InputError(
            Phrase(
                "The record seats {name}, which is no installed bot. Give --seats.",
                name=quoted(min(strangers)),
            )
        )
    kinds = kinds or list(record.seats) or [HUMAN, *[STAND_IN] * (players - 1)]
    seated(record.game.title, record.game.options, len(kinds))
    if len(names) > players:
        raise InputError(Phrase("There are more names than seats."))
    known = record.players or default_names(words, kinds)
    names = names + [""] * (players - len(names))
    # A person's seat that --seats gives to a bot.
    left = [
        Takeover(seat, now, AWAY, len(record.steps))
        for seat, (before, now) in enumerate(zip(record.seats, kinds, strict=False))
        if before == HUMAN != now and record.steps and not record.outcome(record.replay())
    ]
    shown = tuple(a or b for a, b in zip(names, known, strict=True))
    return replace(record, seats=tuple(kinds), players=shown, stand_ins=(*record.stand_ins, *left))
