"""Paper and braille."""
