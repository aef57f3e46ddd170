"""Measuring programs that run on the emulated chip, beside the game. They are never shipped."""
