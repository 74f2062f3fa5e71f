"""Measures of how hard a class or a game is to learn."""
