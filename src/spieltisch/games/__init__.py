"""One folder a game, found through the entry points `spieltisch.games`."""
