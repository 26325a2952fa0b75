"""Bots play a game many times, and the results become figures and sentences. For the workshop and the lab."""
