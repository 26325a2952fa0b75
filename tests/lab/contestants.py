"""Bots and a game as another package would write them."""

import os
import random
import signal
import time
from pathlib import Path

import spieltisch
from spieltisch.core.events import Event
from spieltisch.core.position import CHANCE, Knowledge, Position
from spieltisch.core.title import Title


class First:
    """No base class and no settings."""

    def choose(self, view):
        print("thinking aloud")
        return view.legal_steps()[0]


class Moody(spieltisch.Bot):
    """Plays at random. While MOOD is set, it misbehaves in about one game of twenty."""

    def choose(self, view):
        mood = os.environ.get("MOOD") if self.seed % 40 == 0 else None
        if mood == "raises":
            raise KeyError("no idea")
        if mood == "interrupted":
            raise KeyboardInterrupt
        if mood == "hangs up":
            signal.raise_signal(signal.SIGHUP)
        if mood == "crashes":
            os._exit(1)
        if mood == "cheats":
            return "deal sun-7"
        return random.Random(f"{self.seed} {view.to_json()}").choice(view.legal_steps())


class Stuck(Moody):
    """In a process with STUCK set, it soon leaves that file as a sign and never answers."""

    def choose(self, view):
        if os.environ.get("STUCK") and self.seed % 10 == 0:
            Path(os.environ["STUCK"]).touch()
            time.sleep(600)
        return super().choose(view)


class CoinPosition(Position):
    def __init__(self, coin=None):
        super().__init__(2)
        self.coin = coin
        self.actor = CHANCE if coin is None else 0

    def copy(self):
        twin = CoinPosition(self.coin)
        twin.copy_standing(self)
        return twin

    def legal(self):
        return [0, 1] if self.actor == CHANCE else [2, 3]

    def apply(self, action):
        self.tell("step", (action,))
        if action < 2:
            self.coin, self.actor = action, 0
        else:
            self.finish(1 if action - 2 == self.coin else 2, "=called<b>")

    def own_cards(self, seat):
        return ()


class CoinKnowledge(Knowledge):
    def __init__(self, table):
        self.table = table

    def copy(self):
        return CoinKnowledge(self.table.copy())

    def observe(self, events: tuple[Event, ...]):
        self.table.apply(events[0].facts[0])

    def learn(self, seat, own_cards):
        pass

    def sample(self, dice):
        return self.table.copy()


class Coin(Title):
    """Seat 0 wins by naming a coin that lies open."""

    id = "coin"

    def start(self, options):
        return CoinPosition()

    def knowledge(self, options):
        return CoinKnowledge(CoinPosition())

    def notation(self, options):
        return dict(enumerate(["toss heads", "toss tails", "call heads", "call tails"]))

    def refusal(self, position, action):
        return spieltisch.core.errors.Phrase("Not now.")


def install_coin(folder):
    """Returns the PYTHONPATH under which the game and the bot `first` are installed."""
    info = folder / "coin-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: coin\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        f"[spieltisch.games]\ncoin = {__name__}:Coin\n[spieltisch.bots]\nfirst = {__name__}:First\n"
    )
    return os.pathsep.join([str(folder), str(Path(__file__).parents[2])])


class Tuned(spieltisch.Bot):
    def __init__(self, seed, **parameters):
        super().__init__(seed)
        self.parameters = parameters

    def choose(self, view):
        return self.parameters.get("step") or self.ponder(view)

    def ponder(self, view):
        if self.parameters.get("fails"):
            raise KeyError("tuned")
        return view.legal_steps()[0]
