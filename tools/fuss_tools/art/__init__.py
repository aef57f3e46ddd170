"""The game's pictures, drawn on the laptop for the handheld and for the paper game."""
