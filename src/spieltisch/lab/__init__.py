"""Experiments with many games: the arena and the study. Their interface is the command line."""
