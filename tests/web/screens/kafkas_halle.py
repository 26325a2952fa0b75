from tests.games.kafkas_halle.situations import dealt, do, on_turn, until

RIVALS = ("light dark veto-move extra", "extra clockwise left right", "pull extra veto-manipulate")
LARGE = {"hand": 6, "blocks": "c3 f6", "light": "b2-b3", "dark": "c1-c2 e4-f4"}


def round_of_four(*steps):
    """The others have played eight permits and two vetoes since the first seat's turn."""
    state = dealt("right pull swap veto-push", *RIVALS, despair=True)
    do(state, "play right", "end", "play light", "play dark", "end")
    do(state, "play extra", "play clockwise", "play left", "allow", "allow", "veto", "allow", "veto")
    return until(state, "redraw", "end", "play extra", "play pull 0", *steps)


POSITIONS = {
    "opening": lambda: dealt("right anticlockwise veto-manipulate extra", ""),
    "full-file": lambda: do(round_of_four(), "redraw", "end"),
    "veto-chain": lambda: round_of_four("veto"),
    "trade": lambda: do(on_turn("swap run-up left left", "pull extra veto-manipulate", ""), "play swap 1"),
    "large-trade": lambda: do(
        dealt("swap run-up left pull", "pull extra", "", "", variant=LARGE), "play swap 1"
    ),
    "solo": lambda: do(on_turn("run-up right swap light", despair=True), "play run-up"),
}
