"""Positions, states, views, options and records: what every game and front end stands on."""
