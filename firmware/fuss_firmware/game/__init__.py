"""One game: its state, its set-up, its way into the save and back, and its result."""
