"""The game in a pseudo-terminal."""

import os
import signal

import pytest

from spieltisch import Record
from tests.running import COMMAND

pexpect = pytest.importorskip("pexpect")
ERASE_SCROLLBACK = "\x1b[3J"


@pytest.fixture
def terminal(tmp_path):
    started = []

    def start(*arguments, term="xterm-256color"):
        arguments = [
            *COMMAND[1:],
            "play",
            "twilight",
            "--seed",
            "2",
            "--save",
            str(tmp_path / "g.json"),
            *arguments,
        ]
        environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {
            "TERM": term
        }
        started.append(pexpect.spawn(COMMAND[0], arguments, env=environment, encoding="utf-8", timeout=60))
        return started[-1]

    yield start
    for child in started:
        child.close(force=True)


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


def test_the_hand_over_clears_the_last_players_cards(terminal):
    child = terminal("--seats", "human,human,easy,easy")
    child.expect("Player A, press Enter> ")
    assert "Hierarch" not in child.before
    child.sendline("")
    child.expect("your turn> ")
    assert "Hierarch" in child.before
    child.sendline("5")
    child.expect("Player B, press Enter> ")
    left_on_screen = child.before.split(ERASE_SCROLLBACK)[1]
    assert "Player A plays Moon 7." in left_on_screen
    assert "Hierarch" not in left_on_screen


def test_a_name_is_never_markup(terminal):
    child = terminal("--names", "[red]x[/red]")
    child.expect("your turn> ")
    assert child.before.count("[red]x[/red]") >= 3


@pytest.mark.parametrize(("arguments", "term"), [(["--plain"], "xterm"), ([], "dumb")])
def test_plain_text_has_no_escape_codes_or_drawing(terminal, arguments, term):
    child = terminal(*arguments, term=term)
    child.expect("your turn> ")
    assert child.before.isascii()
    assert "\x1b" not in child.before
