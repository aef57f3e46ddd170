"""CircuitPython runs this file after boot.py."""

from fuss_firmware.runtime import memory

heap = memory.claim_heap()
runner = memory.load("fuss_firmware.runtime.runner")
memory.wipe_stack()
runner.run()
