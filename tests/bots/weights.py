"""Weights that have learned nothing, for the tests that run without PyTorch."""

import numpy as np

from spieltisch.bots.learned.network import features_for
from spieltisch.bots.learned.weights import About, Weights, digest_of, shapes_for, write_weights


def random_weights(game, width=16, lowest=-40, highest=40):
    features, rng = features_for(game), np.random.default_rng(0)
    arrays = {
        name: rng.integers(lowest, highest, shape, np.int8, endpoint=True)
        for name, shape in shapes_for(features, game.players, width).items()
    }
    about = About(
        game=game.id,
        options=dict(game.options),
        players=(game.players,),
        inputs=digest_of(features),
        temperature=0.002,
    )
    return Weights(about, arrays)


def weights_file(game, path):
    write_weights(path, random_weights(game))
    return path
