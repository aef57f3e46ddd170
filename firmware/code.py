"""CircuitPython runs this file after boot.py."""

from fuss_firmware import loading

heap = loading.claim_heap()
runner = loading.load("fuss_firmware.runner")
loading.wipe_stack()
runner.run()
