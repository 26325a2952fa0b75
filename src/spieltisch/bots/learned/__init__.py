"""The bot that learns any game: a network, and a search on top of it. `spieltisch.training` teaches it."""
