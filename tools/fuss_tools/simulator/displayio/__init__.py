"""CircuitPython's `displayio`, after its C source, for both the simulator and the web page.

So this package must also run on MicroPython. It says what to draw and where. The pixels are made
by `simulator/display.py` with Pillow, and by `web/chip/display.py` with `framebuf`.
"""

from fuss_tools.simulator.displayio.bitmap import Bitmap, Glyph, Palette
from fuss_tools.simulator.displayio.layers import Group, TileGrid

__all__ = ["Bitmap", "Glyph", "Group", "Palette", "TileGrid"]
