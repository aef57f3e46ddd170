"""The game as one web page: the firmware on MicroPython, in a thin shell of JavaScript."""
