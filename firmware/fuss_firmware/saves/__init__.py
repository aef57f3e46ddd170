"""Scores, settings and the game in progress, kept in `microcontroller.nvm` (docs/saves.md)."""
