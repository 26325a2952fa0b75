"""The list of games, and the menus before a game."""

import contextlib
import time
from pathlib import Path

from spieltisch.bots.expert import EXPERT, plays
from spieltisch.core.errors import InputError
from spieltisch.core.files import make_folder, read_limited, write_whole
from spieltisch.core.home import home
from spieltisch.core.options import Options, Value, written
from spieltisch.core.registry import seated
from spieltisch.core.title import Title
from spieltisch.terminal.interview import Interview
from spieltisch.terminal.saves import unfinished
from spieltisch.terminal.screen import Screen
from spieltisch.text.menu import Choice
from spieltisch.text.presenter import (
    about_of,
    minutes_text,
    other_house_variants,
    player_counts,
    players_text,
    shown_titles,
)
from spieltisch.text.seats import HUMAN, LEVELS, UNLISTED, seat_kind, shown_names
from spieltisch.text.words import Words, capitalised

SAVES_OFFERED = 5


def list_games(screen: Screen) -> None:
    for title in shown_titles():
        about, words = about_of(title, screen.words)
        screen.write(f"{words.phrase(about.name)} ({title.id})", "bold")
        screen.write(words.phrase(about.pitch))
        screen.write(f"{_summary(screen.words, title)}. {words.phrase(about.credit)}.")
        for option in title.options:
            setting = f"{option.name}={written(option.default)}"
            line = words.say(
                "{setting} ({allowed}): {text}",
                setting=setting,
                allowed=option.allowed(),
                text=about.options[option.name],
            )
            screen.write(f"  {line}", "dim")
            for value, meaning in about.values.get(option.name, {}).items():
                screen.write("    " + words.say("{value}: {meaning}", value=value, meaning=meaning), "dim")
        for house in title.house_variants:
            line = words.say("{value}: {meaning}", value="--variant " + house.name, meaning=house.label)
            screen.write(f"  {line}", "dim")
        screen.write()


def _summary(words: Words, title: Title) -> str:
    about, words = about_of(title, words)
    return f"{players_text(title, words)}, {about.full_length(words)}"


def choose_game(interview: Interview) -> Title | Path:
    """A new game, or a saved one."""
    say = interview.words.say
    picks: list[Title | Path] = []
    menu = []
    for title in shown_titles():
        about, words = about_of(title, interview.words)
        picks.append(title)
        menu.append(Choice(words.phrase(about.name), _summary(interview.words, title), ()))
    for path, record in unfinished()[:SAVES_OFFERED]:
        about, words = about_of(record.game.title, interview.words)
        picks.append(path)
        left = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
        note = f"{left}, {words.listing(shown_names(record.players, record.game.players))}"
        menu.append(Choice(say("Go on with {game}", game=words.phrase(about.name)), note, ()))
    return picks[interview.choose(say("Which game would you like to play?"), menu)]


def choose_table(
    interview: Interview, title: Title, given: Options, seats: list[str]
) -> tuple[dict[str, Value], list[str]]:
    """Asks for what the command line left open."""
    options: dict[str, Value] = dict(given)
    players = len(seats) or int(options.get("players", 0)) or _choose_players(interview, title, options)
    chosen = seats or _choose_seats(interview, title, players)
    options = {**_choose_length(interview, title, options, players), **options}
    if not seats and chosen[-1] != HUMAN:
        _remember_level(chosen[-1])
    return options, chosen


def _choose_length(interview: Interview, title: Title, given: Options, players: int) -> Options:
    """A variant that was given is played as it is."""
    about, words = about_of(title, interview.words)
    short = about.short_form
    offers = [(short.name, short.minutes, short.options(players))] if short else []
    offers += [(house.label, house.minutes, house.options) for house in other_house_variants(title)]
    offers = [
        (name, minutes, options)
        for name, minutes, options in offers
        if not (options.keys() & given.keys()) - {"players"} and _fits(title, {**given, **options}, players)
    ]
    if not offers or any(title.option(name).material for name in given):
        return {}
    menu = [Choice(words.phrase(name), minutes_text(minutes, words), ()) for name, minutes, _ in offers]
    menu.append(Choice(words.say("Full game"), about.full_length(words), ()))
    chosen = interview.choose(words.say("How long a game?"), menu)
    return offers[chosen][2] if chosen < len(offers) else {}


def _fits(title: Title, options: Options, players: int) -> bool:
    try:
        seated(title, options, players)
    except InputError:
        return False
    return True


def _choose_players(interview: Interview, title: Title, given: Options) -> int:
    """A number picks a line of the menu, so the lines spell theirs out."""
    say = interview.words.say
    counts = [count for count in player_counts(title) if _fits(title, given, count)] or player_counts(title)[
        :1
    ]
    if len(counts) == 1:
        return counts[0]
    spelled = {1: say("Alone"), 2: say("Two players"), 3: say("Three players"), 4: say("Four players")}
    menu = [Choice(spelled.get(count, str(count)), "", ()) for count in counts]
    return counts[interview.choose(say("How many at the table, you included?"), menu)]


def _choose_seats(interview: Interview, title: Title, players: int) -> list[str]:
    say = interview.words.say
    if players == 1:
        return [HUMAN]
    notes = {1: say("good for a first game"), len(LEVELS): say("they overlook nothing")}
    company = {
        **{kind: Choice(say("Level {n} bots", n=n), notes.get(n, ""), ()) for kind, n in LEVELS.items()},
        EXPERT: Choice(say("Experts"), say("they think longer, and are the hardest to beat"), ()),
        HUMAN: Choice(say("Other people"), say("taking turns at this terminal"), ()),
    }
    if (last := _last_level()) in UNLISTED:
        company[last] = Choice(capitalised(seat_kind(interview.words, last)), "", ())
    company = {kind: choice for kind, choice in company.items() if plays(kind, title)}
    kinds, default = list(company), 0
    if last in company:
        default = kinds.index(last)
        company[last] = Choice(company[last].text, say("as last time: just press Enter"), ())
    chosen = kinds[interview.choose(say("Who plays with you?"), list(company.values()), default)]
    return [HUMAN, *[chosen] * (players - 1)]


def _last_level() -> str:
    with contextlib.suppress(InputError, OSError):
        return read_limited(home() / "level", 100).decode(errors="replace")
    return ""


def _remember_level(level: str) -> None:
    """A data folder that cannot be written must not keep anyone from playing."""
    with contextlib.suppress(InputError, OSError):
        make_folder(home())
        write_whole(home() / "level", level)
