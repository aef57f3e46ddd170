"""CircuitPython runs this file at power-on, before a computer can claim the drive."""

import os

try:
    os.stat("code.txt")  # `fuss flash` keeps this here while the game is only half copied
except OSError:
    from fuss_firmware.saves.compaction import compact_if_due

    compact_if_due()
