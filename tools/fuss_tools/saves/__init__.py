"""Saves on the laptop: reading one, replacing one, and the simulator's folder."""
