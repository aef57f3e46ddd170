"""One UF2 file with CircuitPython and the game's drive, for `fuss uf2`."""
