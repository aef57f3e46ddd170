"""Showing why a game or a puzzle was lost."""
