"""The game in words, and its picture in a terminal."""
