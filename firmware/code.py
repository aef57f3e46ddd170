"""CircuitPython runs this file after boot.py."""

from fuss_firmware import loading

heap = loading.claim_heap()
loading.load("fuss_firmware.runner").run()
