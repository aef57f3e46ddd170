"""`displayio.Bitmap` with the chip's storage, and the ways into that storage."""

from array import array
from functools import cached_property
from typing import Any

from fuss_tools.simulator import blinka
from fuss_tools.simulator.arguments import in_range


class Bitmap(blinka.displayio.Bitmap):  # type: ignore[misc]
    """Each row is padded to 32-bit words, and the leftmost pixel is in a byte's highest bits."""

    def __init__(self, width: int, height: int, value_count: int, /) -> None:
        super().__init__(
            in_range(width, 0, 32767, "width"),
            in_range(height, 0, 32767, "height"),
            in_range(value_count, 1, 65536, "value_count"),
        )

    @property
    def bits_per_value(self) -> int:
        return int(self._bits_per_value)

    @property
    def _data(self) -> "array[int]":
        """What Blinka draws from: the leftmost of its packed pixels is in a word's highest bits."""
        words = array("I", self._storage)
        if self._bits_per_value < 8:
            words.byteswap()
        return words

    @_data.setter
    def _data(self, words: "array[int]") -> None:
        self._storage = bytearray(4 * len(words))

    @cached_property
    def _cells(self) -> memoryview:
        return memoryview(self._storage).cast("H" if self._bits_per_value == 16 else "B")

    def __getitem__(self, index: Any) -> int:
        return self._get_pixel(*self._point(index))

    def __setitem__(self, index: Any, value: int) -> None:
        super().__setitem__(self._point(index), in_range(value, 0, self._bitmask, "value"))

    def fill(self, value: int, /) -> None:
        bits, value = self._bits_per_value, in_range(value, 0, self._bitmask, "value")
        word = sum(value << shift for shift in range(0, 32, bits))
        self._storage[:] = word.to_bytes(4, "little") * (len(self._storage) // 4)
        self.dirty()

    def _point(self, index: Any) -> tuple[int, int]:
        if isinstance(index, slice):
            raise NotImplementedError("Slices not supported")
        width, height = self.width, self.height
        if isinstance(index, int):
            y, x = divmod(in_range(index, 0, width * height - 1, "index", IndexError), width)
            return x, y
        x, y = index
        return (
            in_range(x, 0, width - 1, "x", IndexError),
            in_range(y, 0, height - 1, "y", IndexError),
        )

    def _locate(self, x: int, y: int) -> tuple[int, int]:
        """The pixel's cell, and how far it is shifted there."""
        bits, cell_bits = self._bits_per_value, 8 * self._cells.itemsize
        cell, before = divmod(32 * self._stride * y + bits * x, cell_bits)
        return cell, cell_bits - before - bits

    def _get_pixel(self, x: int, y: int) -> int:
        if not (0 <= x < self._bmp_width and 0 <= y < self._bmp_height):
            return 0
        cell, shift = self._locate(x, y)
        return int(self._cells[cell] >> shift & self._bitmask)

    def _write_pixel(self, x: int, y: int, value: int) -> None:
        cell, shift = self._locate(x, y)
        self._cells[cell] = self._cells[cell] & ~(self._bitmask << shift) | value << shift


def view_of(buffer: Any) -> memoryview:
    """Before Python 3.12 a class cannot offer a buffer, so whatever takes one asks here."""
    return memoryview(buffer._cells if isinstance(buffer, Bitmap) else buffer)


class _MakesViews(type):
    def __call__(cls, buffer: Any) -> memoryview:
        return view_of(buffer)

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, memoryview)


class Memoryview(metaclass=_MakesViews):
    """The firmware's `memoryview`."""


def readinto(bitmap: Bitmap, file: Any, *layout: int, **named_layout: int) -> None:
    """`bitmaptools.readinto`."""
    if "swap_bytes_in_element" in named_layout:
        named_layout["swap_bytes"] = named_layout.pop("swap_bytes_in_element")
    blinka.bitmaptools.readinto(bitmap, file, *layout, **named_layout)
