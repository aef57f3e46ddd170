"""`displayio`'s pictures and layers. Each change leaves a new stamp, for the display to notice."""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    Index = int | tuple[int, int]

_last_stamp = 0


def _new_stamp() -> int:
    global _last_stamp
    _last_stamp += 1
    return _last_stamp


def _point(index: Index, width: int, height: int) -> tuple[int, int]:
    x, y = (index % width, index // width) if isinstance(index, int) else index
    if not (0 <= x < width and 0 <= y < height):
        raise IndexError("index out of bounds")
    return x, y


class Bitmap(bytearray):
    """Only by being a bytearray can it lend its storage to `memoryview`, as the chip's does.

    Rows are padded to 32-bit words, and the leftmost pixel is in a byte's highest bits.
    """

    def __init__(self, width: int, height: int, value_count: int) -> None:
        if not 1 <= value_count <= 256:
            raise ValueError("value_count must be 1-256")
        bits = min(bits for bits in (1, 2, 4, 8) if value_count <= 1 << bits)
        self.width, self.height, self.bits_per_value = width, height, bits
        self.row_size = (width * bits + 31) // 32 * 4
        super().__init__(self.row_size * height)
        self._bytes = memoryview(self)
        self.dirty()

    def dirty(self, x1: int = 0, y1: int = 0, x2: int = -1, y2: int = -1) -> None:
        self.stamp = _new_stamp()

    def __getitem__(self, index: Index) -> int:  # type: ignore[override]
        at, shift, mask = self._locate(index)
        return (self._bytes[at] & mask) >> shift

    def __setitem__(self, index: Index, value: int) -> None:  # type: ignore[override]
        at, shift, mask = self._locate(index)
        self._bytes[at] = self._bytes[at] & ~mask | value << shift & mask
        self.dirty()

    def fill(self, value: int) -> None:
        byte = sum(value << shift for shift in range(0, 8, self.bits_per_value))
        self._bytes[:] = bytes((byte,)) * len(self._bytes)
        self.dirty()

    def _locate(self, index: Index) -> tuple[int, int, int]:
        (x, y), bits = _point(index, self.width, self.height), self.bits_per_value
        shift = 8 - bits - x * bits % 8
        return y * self.row_size + x * bits // 8, shift, (1 << bits) - 1 << shift


class Palette:
    def __init__(self, color_count: int) -> None:
        self._colours, self._clear = [0] * color_count, [False] * color_count
        self._rgb565: tuple[array[int], int] | None = None
        self.stamp = _new_stamp()

    def __len__(self) -> int:
        return len(self._colours)

    def __getitem__(self, index: int) -> int:
        return self._colours[index]

    def __setitem__(self, index: int, colour: int | Sequence[int]) -> None:
        if not isinstance(colour, int):
            colour = colour[0] << 16 | colour[1] << 8 | colour[2]
        self._colours[index] = colour
        self._changed()

    def make_transparent(self, index: int) -> None:
        self._clear[index] = True
        self._changed()

    def make_opaque(self, index: int) -> None:
        self._clear[index] = False
        self._changed()

    def is_transparent(self, index: int) -> bool:
        return self._clear[index]

    def as_rgb565(self) -> tuple[array[int], int]:
        """A colour for every value of a byte, and the one among them that stands for none."""
        if self._rgb565 is None:
            packed = [c >> 8 & 0xF800 | c >> 5 & 0x07E0 | c >> 3 & 0x001F for c in self._colours]
            none = min(set(range(len(packed) + 1)) - set(packed))
            shown = [none if clear else colour for colour, clear in zip(packed, self._clear)]
            self._rgb565 = array("H", shown + [none] * (256 - len(shown))), none
        return self._rgb565

    def _changed(self) -> None:
        self._rgb565, self.stamp = None, _new_stamp()


class Layer:
    def __init__(self, x: int, y: int) -> None:
        self.x, self.y, self.hidden = x, y, False
        self.in_group = False
        self.stamp = _new_stamp()


class TileGrid(Layer):
    def __init__(
        self,
        bitmap: Bitmap,
        *,
        pixel_shader: Palette,
        width: int = 1,
        height: int = 1,
        tile_width: int = 0,
        tile_height: int = 0,
        default_tile: int = 0,
        x: int = 0,
        y: int = 0,
    ) -> None:
        super().__init__(x, y)
        self.bitmap, self.pixel_shader = bitmap, pixel_shader
        self.width, self.height = width, height
        self.tile_width, self.tile_height = tile_width or bitmap.width, tile_height or bitmap.height
        self.flip_x = self.flip_y = self.transpose_xy = False
        self.tiles = [default_tile] * (width * height)

    def __getitem__(self, index: Index) -> int:
        x, y = _point(index, self.width, self.height)
        return self.tiles[y * self.width + x]

    def __setitem__(self, index: Index, tile: int) -> None:
        x, y = _point(index, self.width, self.height)
        self.tiles[y * self.width + x] = int(tile)
        self.stamp = _new_stamp()


class Group(Layer):
    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        super().__init__(x, y)
        self.own_scale = scale  # a label gives `scale` another meaning
        self.layers: list[Layer] = []

    @property
    def scale(self) -> int:
        return self.own_scale

    @scale.setter
    def scale(self, scale: int) -> None:
        self.own_scale = scale

    def __len__(self) -> int:
        return len(self.layers)

    def __iter__(self) -> Iterator[Layer]:
        return iter(self.layers)

    def __getitem__(self, index: int) -> Layer:
        return self.layers[index]

    def __setitem__(self, index: int, layer: Layer) -> None:
        self.layers[index].in_group = False
        self.layers[index] = _adopted(layer)

    def __delitem__(self, index: int) -> None:
        self.pop(index)

    def append(self, layer: Layer) -> None:
        self.layers.append(_adopted(layer))

    def insert(self, index: int, layer: Layer) -> None:
        self.layers.insert(index, _adopted(layer))

    def index(self, layer: Layer) -> int:
        return self.layers.index(layer)

    def pop(self, index: int = -1) -> Layer:
        layer = self.layers.pop(index)
        layer.in_group = False
        return layer

    def remove(self, layer: Layer) -> None:
        self.pop(self.index(layer))


def _adopted(layer: Layer) -> Layer:
    if layer.in_group:
        raise ValueError("Layer already in a group")
    layer.in_group, layer.stamp = True, _new_stamp()
    return layer
