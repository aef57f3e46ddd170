"""Ways to play the simulator: in a window, in a terminal, or by a bot at its buttons."""
