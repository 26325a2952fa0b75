"""Choosing one of a player's games on a server, for `spieltisch join`."""

from urllib.parse import quote

from spieltisch.terminal.remote import Link, Remote
from spieltisch.terminal.screen import Screen
from spieltisch.text.menu import Choice
from spieltisch.text.protocol import MyGames, SignedIn
from spieltisch.text.shell import shell_word


def choose_my_game(screen: Screen, link: Link) -> Link | None:
    """A personal link signs this terminal in first."""
    remote, say = Remote(link, screen), screen.words.say
    if link.secret and not _sign_in(screen, remote, link.secret):
        return None
    after = ""
    while True:
        listed = remote.call(MyGames, f"/games?after={quote(after)}", None)
        if not listed.games and not listed.next:
            screen.write(say("You have no games on this server. Your personal link brings them here."))
            return None
        menu = [
            Choice(f"{game.game}: {game.state}", ", ".join(filter(None, (game.company, game.ago))), ())
            for game in listed.games
        ]
        menu += [Choice(say("More games"), "", ())] * bool(listed.next)
        if (chosen := screen.choose(say("My games"), menu)) < len(listed.games):
            return Link(link.site, listed.games[chosen].id)
        after = listed.next or ""


def _sign_in(screen: Screen, remote: Remote, code: str) -> bool:
    say = screen.words.say
    answer = remote.call(SignedIn, "/return", {"code": code})
    if not answer.done:
        menu = [Choice(say("No: change nothing"), "", ()), Choice(say("Yes: put the games together"), "", ())]
        if screen.choose(answer.question, menu) == 0:
            screen.write(say("For a second player at this terminal, set SPIELTISCH_HOME to another folder."))
            return False
        answer = remote.call(SignedIn, "/return", {"code": code, "same_person": True})
    screen.write(say("This terminal is signed in. From now on, this lists your games:"))
    screen.write_command(f"join {shell_word(remote.address)}")
    return answer.done
