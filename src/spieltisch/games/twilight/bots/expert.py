"""The expert: the network and search of all games, with this game's weights."""

from pathlib import Path

from spieltisch.bots.learned.bot import LearnedExpert, one_thread, shipped
from spieltisch.bots.learned.network import network_of
from spieltisch.bots.learned.playouts import NO_HERO, Playout, notes_of
from spieltisch.core.dice import Dice
from spieltisch.core.game import View
from spieltisch.games.twilight.bots.features import TwilightFeatures
from spieltisch.games.twilight.rules.actions import DEAL
from spieltisch.games.twilight.rules.position import TwilightPosition


class TwilightExpert(LearnedExpert):
    file = Path(__file__).with_suffix(".npz")


def played_on(view: View, deals: list[TwilightPosition], action: int, luck: int) -> list[list[int]]:
    """For each deal: the action, and how the expert's policy goes on, to the next deal."""
    features, dice = TwilightFeatures(view.game), Dice(0)
    features.solved_cards = 0
    network = network_of(shipped(TwilightExpert.file), view.game.players)
    notes = notes_of(features, view)
    playouts = [
        Playout(features, deal, notes, NO_HERO, dice, 0).branch(action, luck + index)
        for index, deal in enumerate(deals)
    ]
    with one_thread():
        network.play_on(features, playouts, lambda playout: max(playout.steps) < DEAL)
    return [playout.steps for playout in playouts]
