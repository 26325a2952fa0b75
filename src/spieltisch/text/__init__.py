"""What all games and front ends share for words: translation, the presenter, menus and typed commands."""
