"""Runs the output of `fuss build` on this computer. Only the hardware beneath it is simulated."""
