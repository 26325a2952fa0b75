"""The pause on a deal's sum."""

from spieltisch import Record
from tests.terminal.pty import terminal
from tests.web.positions import before_a_sum


def test_a_local_game_shows_the_next_hand_only_after_enter(tmp_path):
    state, _ = before_a_sum()
    seats = tuple("human" if seat == state.actor else "easy" for seat in range(4))
    Record(state.game, tuple(state.steps), seats=seats).save(path := tmp_path / "game.json")
    with terminal("play", "--resume", path, "--plain", "--pace=0") as child:
        child.expect("your turn> ")
        child.sendline("1")
        child.expect("Next deal, press Enter> ")
        assert ("Totals: " in child.before, "Deal 2" in child.before) == (True, False)
        child.sendline("score")
        child.expect("Deal 1: .*Next deal, press Enter> ")
        child.sendline("")
        child.expect("Deal 2: Bravo leads.*Your hand.*your turn> ")
