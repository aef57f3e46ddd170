"""CircuitPython runs this file after boot.py."""

from fuss_firmware.main import run

run()
