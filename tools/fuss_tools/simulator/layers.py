"""Only host_tests/firmware/test_heap.py still imports these from here."""

from fuss_tools.simulator.displayio import Bitmap, TileGrid

__all__ = ["Bitmap", "TileGrid"]
