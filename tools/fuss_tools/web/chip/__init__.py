"""What CircuitPython has and MicroPython lacks. All of this package runs in the browser."""
