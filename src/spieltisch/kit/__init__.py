"""What games and front ends share for words, menus and typed commands."""
