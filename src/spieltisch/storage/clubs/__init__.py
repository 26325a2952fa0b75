"""Clubs in the database: who belongs to each, and its games."""
