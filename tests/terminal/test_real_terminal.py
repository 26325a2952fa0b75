"""The game in a pseudo-terminal."""

import contextlib
import re
import signal

import pytest

from spieltisch import Record
from tests.terminal import pty

ERASE_SCROLLBACK = "\x1b[3J"


@pytest.fixture
def terminal(tmp_path):
    game = ("play", "twilight", "--seed", "2", "--save", tmp_path / "g.json")
    with contextlib.ExitStack() as stack:
        yield lambda *more, **kind: stack.enter_context(pty.terminal(*game, *more, **kind))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_saves_the_game_even_while_a_bot_thinks(terminal, tmp_path, number):
    child = terminal("--seconds", "600")
    child.expect("your turn> ")
    child.sendline("1")
    child.expect("Player plays")
    child.kill(number)
    child.expect("The game is saved")
    assert child.wait() == 0
    assert len(Record.read(tmp_path / "g.json").steps) == 29


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGHUP])
def test_a_killed_game_has_lost_no_move(terminal, tmp_path, number):
    child = terminal("--seconds", "600")
    child.expect("your turn> ")
    child.sendline("1")
    child.expect("Player plays")
    child.kill(number)
    child.close()
    assert len(Record.read(tmp_path / "g.json").steps) == 29


def test_the_hand_over_clears_the_last_players_cards(terminal):
    child = terminal("--seats", "human,human,easy,easy")
    child.expect("Player A, press Enter> ")
    assert "Hierarch" not in child.before
    child.sendline("")
    child.expect("your turn> ")
    assert "Hierarch" in child.before
    child.sendline("play moon 7")
    child.expect("Player B, press Enter> ")
    left_on_screen = child.before.split(ERASE_SCROLLBACK)[1]
    assert "Player A plays Moon 7." in left_on_screen
    assert "Hierarch" not in left_on_screen


@pytest.mark.parametrize("mode", [[], ["--plain"]])
def test_an_enter_typed_ahead_does_not_show_the_next_hand(terminal, mode):
    child = terminal("--seats", "human,human,easy,easy", *mode)
    child.expect("Player A, press Enter> ")
    child.sendline("")
    child.expect("your turn> ")
    child.send("play moon 7\n\n\n")
    child.expect("Player B, press Enter> ")
    child.sendline("quit")
    child.expect("The game is saved")
    assert "your turn" not in child.before


def test_a_name_is_never_markup(terminal):
    child = terminal("--names", "[red]x[/red]")
    child.expect("your turn> ")
    assert child.before.count("[red]x[/red]") >= 3


@pytest.mark.parametrize(
    ("arguments", "term"), [(["--plain"], "xterm"), (["--braille"], "xterm"), ([], "dumb")]
)
def test_plain_text_has_no_escape_codes_or_drawing(terminal, arguments, term):
    child = terminal(*arguments, term=term)
    child.expect("your turn> ")
    assert child.before.isascii()
    assert "\x1b" not in child.before


def test_the_lesson_is_offered_on_first_play_only(tmp_path):
    for first in (True, False):
        with pty.terminal("play", "detonator", "--plain") as child:
            child.expect("> $")
            assert ("lesson" in child.before) == first
            child.sendline("2" if first else "quit")
            child.expect("your turn> " if first else "The game is saved")


def test_a_long_line_of_a_menu_goes_on_under_its_words():
    with pty.terminal("play", "--lang", "en", columns=60, NO_COLOR="1") as child:
        child.expect("> ")
        _, *lines = re.sub(r"\x1b\[[\d;?]*\w", "", child.before).splitlines()
    assert len(lines) > 4
    assert {line[:5].strip() for line in lines} == {"1", "2", "3", "4", ""}
