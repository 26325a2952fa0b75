"""Makes the expert's weights again: python -m spieltisch.games.twilight.bots.expert.training"""

from pathlib import Path

from spieltisch.core.dice import Dice
from spieltisch.games.twilight.bots.expert import WEIGHT_FILES
from spieltisch.games.twilight.bots.expert.self_play import SelfPlay

BATCH = 50
# Players, deals, and the first temperature and learning rate. Three players go on from what four learned.
SCHEDULES = ((4, 2_400_000, 9.0, 0.003), (3, 400_000, 6.0, 0.0015))
LAST_TEMPERATURE = 3.5
LAST_RATE = 0.00005


def train(folder: Path) -> None:
    self_play = SelfPlay(Dice("twilight"))
    for players, deals, temperature, rate in SCHEDULES:
        for done in range(0, deals, BATCH):
            left = 1 - done / deals
            self_play.play(
                BATCH,
                players == 3,
                LAST_TEMPERATURE + (temperature - LAST_TEMPERATURE) * left,
                LAST_RATE + (rate - LAST_RATE) * left * left,
            )
        path = folder / WEIGHT_FILES[players]
        path.write_bytes(self_play.draft.weights)
        print(f"Wrote {path} after {deals} deals.", flush=True)


if __name__ == "__main__":
    train(Path(__file__).parent)
