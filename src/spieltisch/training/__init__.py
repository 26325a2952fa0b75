"""Teaches the network of `spieltisch.bots.learned` any game, by self-play."""
