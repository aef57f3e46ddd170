"""`displayio.Bitmap` and `Palette`, and the rectangular areas in which changes are recorded."""

from __future__ import annotations

from array import array
from collections import namedtuple

from fuss_tools.simulator.arguments import as_int, in_range, refuse_slice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Area = tuple[int, int, int, int]  # left, top, right, bottom; the last two lie outside it

# `fontio.Glyph`
Glyph = namedtuple("Glyph", "bitmap tile_index width height dx dy shift_x shift_y")


def overlap(a: Area, b: Area) -> Area | None:
    if a[0] >= b[2] or b[0] >= a[2] or a[1] >= b[3] or b[1] >= a[3]:
        return None
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def union(a: Area | None, b: Area) -> Area:
    if a is None:
        return b
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def read_only(attribute: str) -> Any:
    return property(lambda self: getattr(self, attribute))


class Bitmap(bytearray):
    """A bytearray, because only so can `memoryview` reach its storage, as it can on the chip.

    Each row is padded to 32-bit words, and the leftmost pixel is in a byte's highest bits.
    """

    width = read_only("_width")
    height = read_only("_height")
    bits_per_value = read_only("_bits")

    def __init__(self, width: int, height: int, value_count: int, /) -> None:
        self._width = in_range(width, 0, 32767, "width")
        self._height = in_range(height, 0, 32767, "height")
        if in_range(value_count, 1, 65536, "value_count") > 256:
            raise NotImplementedError("a simulated bitmap has at most 256 values")
        self._bits = min(bits for bits in (1, 2, 4, 8) if value_count <= 1 << bits)
        self._mask = (1 << self._bits) - 1
        self.row_size = (width * self._bits + 31) // 32 * 4
        super().__init__(self.row_size * height)
        self.dirty_area: Area | None = (0, 0, width, height)

    @property
    def _storage(self) -> memoryview:
        return memoryview(self)

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        raise TypeError("object of type 'Bitmap' has no len()")

    def __getitem__(self, index: Any) -> int:  # type: ignore[override]
        offset, shift = self._locate(*self._point(index))
        return self._storage[offset] >> shift & self._mask

    def __setitem__(self, index: Any, value: int) -> None:  # type: ignore[override]
        x, y = self._point(index)
        offset, shift = self._locate(x, y)
        others = self._storage[offset] & ~(self._mask << shift)
        self._storage[offset] = others | in_range(value, 0, self._mask, "value") << shift
        self.dirty(x, y, x + 1, y + 1)

    def fill(self, value: int, /) -> None:
        in_range(value, 0, self._mask, "value")
        byte = sum(value << shift for shift in range(0, 8, self._bits))
        self._storage[:] = bytes([byte]) * len(self._storage)
        self.dirty()

    def dirty(self, x1: int = 0, y1: int = 0, x2: int = -1, y2: int = -1) -> None:
        left, right = sorted((x1, self._width if x2 == -1 else x2))
        top, bottom = sorted((y1, self._height if y2 == -1 else y2))
        area = union(self.dirty_area, (left, top, right, bottom))
        self.dirty_area = overlap(area, (0, 0, self._width, self._height))

    def _point(self, index: Any) -> tuple[int, int]:
        refuse_slice(index)
        if isinstance(index, int):
            in_range(index, 0, self._width * self._height - 1, "index", IndexError)
            return index % self._width, index // self._width
        x, y = index
        in_range(x, 0, self._width - 1, "x", IndexError)
        in_range(y, 0, self._height - 1, "y", IndexError)
        return x, y

    def _locate(self, x: int, y: int) -> tuple[int, int]:
        """The offset of the pixel's byte, and how far left the pixel is shifted in it."""
        offset, bits_before = divmod(x * self._bits, 8)
        return y * self.row_size + offset, 8 - bits_before - self._bits


class Palette:
    def __init__(self, color_count: int) -> None:
        self._colours = [0] * in_range(color_count, 1, 32767, "color_count")
        self._transparent = [False] * color_count
        self._rgb565: tuple[array[int], int] | None = None
        self.needs_refresh = False

    def __len__(self) -> int:
        return len(self._colours)

    def __getitem__(self, index: int) -> int:
        return self._colours[as_int(index)]

    def __setitem__(self, index: int, colour: Any) -> None:
        if isinstance(colour, (tuple, list, bytes, bytearray, memoryview)):
            if len(colour) not in (3, 4):
                raise ValueError("color buffer must be 3 bytes (RGB) or 4 bytes (RGB + pad byte)")
            colour = int.from_bytes(bytes(colour)[:3], "big")
        if self[index] != in_range(colour, 0, 0xFFFFFF, "color", TypeError):
            self._colours[index] = colour
            self._mark_changed()

    def make_transparent(self, index: int, /) -> None:
        self._transparent[self._checked(index)] = True
        self._mark_changed()

    def make_opaque(self, index: int, /) -> None:
        self._transparent[self._checked(index)] = False
        self._mark_changed()

    def as_rgb565(self) -> tuple[array[int], int]:
        """A colour for each value of a byte, and the colour key, which means transparent."""
        if self._rgb565 is None:
            packed = [c >> 8 & 0xF800 | c >> 5 & 0x07E0 | c >> 3 & 0x001F for c in self._colours]
            key = min(set(range(len(packed) + 1)) - set(packed))
            table = array("H", [key] * 256)
            for index, colour in enumerate(packed[:256]):
                if not self._transparent[index]:
                    table[index] = colour
            self._rgb565 = table, key
        return self._rgb565

    def _checked(self, index: int) -> int:
        return in_range(index, 0, len(self) - 1, "palette_index")

    def _mark_changed(self) -> None:
        self._rgb565 = None
        self.needs_refresh = True
