"""Paper and braille: a game's PDF, and labels for its cards."""
