"""A club's games in words, for its page and the lobby."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlencode

from spieltisch.core.options import Options, written
from spieltisch.core.title import Title
from spieltisch.tables.clubs.games import ClubGame
from spieltisch.tables.clubs.members import Club, Member
from spieltisch.text.presenter import about_of, shown_titles
from spieltisch.text.seats import OPEN, seat_kind
from spieltisch.text.words import Words, isolated
from spieltisch.web.addresses import site_path
from spieltisch.web.render.my_games import ago


class ClubLine(NamedTuple):
    game: ClubGame
    title: str
    # Which form of the game it is, and the address of its rules.
    form: str
    rules: str
    company: str
    result: str
    ago: str
    own: bool
    # The seats that are worth choosing between, by their buttons' labels.
    offers: dict[str, int]


def club_lines(club: Club, games: Iterable[ClubGame], reader: Member | None, words: Words) -> list[ClubLine]:
    """Without the tables of games that are no longer installed."""
    titles = {title.id: title for title in shown_titles()}
    names = {member: isolated(name) for member, name in club.names(words).items()}
    own = {old for old, now in club.current_ids.items() if reader and now == reader.id}
    return [_line(game, titles[game.game], names, own, words) for game in games if game.game in titles]


def sitters(game: ClubGame, names: dict[str, str], words: Words) -> list[str]:
    """Empty for a free seat."""
    gone = words.say("Former member")
    return [
        names.get(seat.member, gone)
        if seat.member
        else ""
        if seat.kind == OPEN
        else seat_kind(words, seat.kind)
        for seat in game.seats
    ]


def _line(game: ClubGame, title: Title, members: dict[str, str], own: set[str], words: Words) -> ClubLine:
    about, own_words = about_of(title, words)
    names = sitters(game, members, words)
    company = [" & ".join(filter(None, (names[seat] for seat in side))) for side in game.sides]
    if free := names.count(""):
        company.append(words.say_n("{n} free seat", "{n} free seats", free))
    query = urlencode({name: written(value) for name, value in game.options.items()})
    return ClubLine(
        game=game,
        title=own_words.phrase(about.name),
        form=_form(game, title, words),
        rules=site_path(f"/games/{title.id}/rules?{query}").removesuffix("?"),
        company=", ".join(filter(None, company)),
        result=_result(game, names, words) if game.status == "over" else "",
        ago=ago(game.changed_at, words),
        own=not own.isdisjoint(game.members),
        offers=_offers(game, names, words),
    )


def _form(game: ClubGame, title: Title, words: Words) -> str:
    def changed(options: Options) -> Options:
        return {
            option.name: options[option.name]
            for option in title.options
            if option.name != "players" and options.get(option.name, option.default) != option.default
        }

    about, own_words = about_of(title, words)
    if not (played := changed(game.options)):
        return words.say("Full game")
    if about.short_form and played == changed(about.short_form.options(len(game.seats))):
        return words.say("Short game")
    house = next((house for house in title.house_variants if played == changed(house.options)), None)
    return own_words.phrase(house.label) if house else words.say("House rules")


def _result(game: ClubGame, names: list[str], words: Words) -> str:
    winners = [
        words.say("{name}'s stand-in", name=names[seat]) if game.seats[seat].stood_in else names[seat]
        for seat in game.winners
    ]
    if not winners:
        return words.say("No winner")
    return words.say_n("{names} won", "{names} won", len(winners), names=words.listing(winners))


def _offers(game: ClubGame, names: list[str], words: Words) -> dict[str, int]:
    """One for each choice of partner."""
    by_partners: dict[tuple[str, ...], int] = {}
    for side in game.sides:
        if free := [seat for seat in side if not names[seat]]:
            by_partners.setdefault(tuple(names[seat] for seat in side if names[seat]), free[0])
    if len(by_partners) == 1:
        return {words.say("Sit down"): seat for seat in by_partners.values()}
    against = words.say("Play against {names}", names=words.listing(filter(None, names)))
    return {
        words.say("Play with {names}", names=words.listing(partners)) if partners else against: seat
        for partners, seat in sorted(by_partners.items(), key=lambda offer: not offer[0])
    }
