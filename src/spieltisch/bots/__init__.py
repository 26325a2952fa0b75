"""Bots that work for any game."""
