"""A player's list of games in words, for the page and for the terminal."""

import time
from collections import Counter
from datetime import timedelta
from typing import NamedTuple

from babel.dates import format_timedelta

from spieltisch.core.errors import Phrase
from spieltisch.tables import leaving
from spieltisch.tables.summary import LOST, TIED, WON, ListedTable, Listing, Urgency
from spieltisch.text.presenter import about_of, shown_titles
from spieltisch.text.results import taken_over
from spieltisch.text.seats import HUMAN, OPEN, seat_kind
from spieltisch.text.words import Words, isolated

HEADINGS = {
    Urgency.AWAITED: Phrase("Waiting for you"),
    Urgency.RUNNING: Phrase("In progress"),
    Urgency.WAITING: Phrase("Not yet started"),
    Urgency.OVER: Phrase("Finished games"),
}


class Removal(NamedTuple):
    label: Phrase
    # Asked first, where it cannot be undone.
    question: Phrase | None
    done: Phrase


REMOVALS = {
    leaving.CANCEL: Removal(
        Phrase("Cancel the invitation"),
        Phrase("Cancel this table? It is deleted for everyone, and its invitation stops working."),
        Phrase("The table is cancelled."),
    ),
    leaving.LEAVE: Removal(
        Phrase("Leave the table"),
        Phrase("Leave this table? Your seat becomes free for someone else."),
        Phrase("You have left the table."),
    ),
    leaving.DROP: Removal(
        Phrase("Drop the game"),
        Phrase("Drop this game? You resign, and it leaves your list."),
        Phrase("The game is dropped."),
    ),
    leaving.HIDE: Removal(Phrase("Hide"), None, Phrase("The game is hidden.")),
}


class GameLine(NamedTuple):
    table: ListedTable
    game: str
    company: str
    state: str
    ago: str
    removal: Removal | None

    @property
    def heading(self) -> Phrase:
        return HEADINGS[self.table.summary.urgency]


def ago(moment: float, words: Words) -> str:
    if (seconds := time.time() - moment) < 60:
        return words.say("just now")
    return format_timedelta(
        timedelta(seconds=-seconds), threshold=1, add_direction=True, locale=words.language
    )


def game_lines(listing: Listing, words: Words) -> list[GameLine]:
    """Without the tables of games that are no longer installed."""
    abouts = {title.id: about_of(title, words) for title in shown_titles()}
    games = {game: own_words.phrase(about.name) for game, (about, own_words) in abouts.items()}
    return [_line(table, games[table.game], words) for table in listing.tables if table.game in games]


def _line(table: ListedTable, game: str, words: Words) -> GameLine:
    names = [*map(isolated, table.names(words))]
    company, state = _company(table, names, words), _state(table, names, words)
    removal = REMOVALS.get(table.summary.removal or "")
    return GameLine(table, game, company, state, ago(table.moved_at, words), removal)


def _people(table: ListedTable) -> list[int]:
    """Also those whose seat a bot has taken."""
    gone = taken_over(table.summary.stand_ins)
    return [number for number, seat in enumerate(table.seats) if seat.kind == HUMAN or number in gone]


def _company(table: ListedTable, names: list[str], words: Words) -> str:
    """People by name, and bots by level. Where several share the device, none of them is the reader."""
    own, people = table.summary.own, _people(table)
    company = [names[seat] for seat in people if (seat,) != own]
    others = Counter(seat.kind for number, seat in enumerate(table.seats) if number not in people)
    free = others.pop(OPEN, 0)
    company += [seat_kind(words, bot) + (f" ×\u00a0{n}" if n > 1 else "") for bot, n in others.items()]
    company += [words.say_n("{n} free seat", "{n} free seats", free)] * bool(free)
    return ", ".join(company)


def _state(table: ListedTable, names: list[str], words: Words) -> str:
    summary, say = table.summary, words.say
    if summary.outcome:
        return _result(table, names, words)
    if summary.actor is None:
        return say("Waiting for players")
    if summary.your_turn:
        return say("Your turn")
    if all(table.seats[seat].away for seat in summary.own):
        return say("A bot sits in for you")
    actor = table.seats[summary.actor]
    if actor.kind != HUMAN or actor.away:
        return say("A bot is to play")
    return say("Waiting for {name}", name=names[summary.actor])


def _result(table: ListedTable, names: list[str], words: Words) -> str:
    summary = table.summary
    assert summary.outcome
    winners = summary.outcome.winners
    if not winners:
        return words.say("No winner")
    if summary.result in (WON, TIED):
        return words.say("You won") if summary.result == WON else words.say("You shared the win")
    if summary.result == LOST and not set(winners).intersection(_people(table)):
        return words.say("You lost")
    listed = words.listing(names[seat] for seat in winners)
    return words.say_n("{names} won", "{names} won", len(winners), names=listed)
