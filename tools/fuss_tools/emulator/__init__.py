"""Real CircuitPython on an emulated RP2040. It needs the `emulator` extra."""
