"""CircuitPython runs this file after boot.py."""

import gc

# CircuitPython grows its heap in separate pieces, and only after collecting in vain. One large list
# makes it one large piece. At four bytes an item it takes 92%, and leaves the rest for the display
# and for USB. This comes before any import of ours, which would begin a small piece.
# gc.mem_free() rounds that rest down in steps of 4 to 8 KB, so measure before changing the share.
heap = [None] * (gc.mem_free() * 230 // 1000)  # type: ignore[attr-defined]
heap.clear()
heap.extend([None] * 8)  # a piece with only its first block in use is taken for empty

from fuss_firmware.runtime import memory, runner  # noqa: E402

memory.wipe_stack()
runner.run()
