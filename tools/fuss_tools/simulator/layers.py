"""Blinka's palettes and layers, made to refuse what the chip's refuse."""

from collections.abc import Iterator
from typing import Any

from fuss_tools.simulator import blinka
from fuss_tools.simulator.arguments import in_range, whole
from fuss_tools.simulator.bitmap import Bitmap

_SHORT = (-32768, 32767)


class Palette(blinka.displayio.Palette):  # type: ignore[misc]
    def __init__(self, color_count: int, *, dither: bool = False) -> None:
        super().__init__(in_range(color_count, 1, 32767, "color_count"), dither=dither)

    def __getitem__(self, index: int) -> int:
        return int(self._colors[whole(index)].rgb888)

    def __setitem__(self, index: int, colour: Any) -> None:
        if isinstance(colour, tuple | list | bytes | bytearray | memoryview):
            if len(colour) not in (3, 4):
                raise ValueError("color buffer must be 3 bytes (RGB) or 4 bytes (RGB + pad byte)")
            colour = int.from_bytes(bytes(colour)[:3])
        super().__setitem__(whole(index), in_range(colour, 0, 0xFFFFFF, "color", TypeError))

    def make_transparent(self, index: int, /) -> None:
        super().make_transparent(in_range(index, 0, len(self) - 1, "palette_index"))

    def make_opaque(self, index: int, /) -> None:
        super().make_opaque(in_range(index, 0, len(self) - 1, "palette_index"))


class TileGrid(blinka.displayio.TileGrid):  # type: ignore[misc]
    def __init__(self, bitmap: Bitmap, *, pixel_shader: Palette, **numbers: int) -> None:
        if not isinstance(pixel_shader, Palette):
            raise TypeError("unsupported pixel_shader type")
        numbers = {name: whole(number) for name, number in numbers.items()}
        numbers["tile_height"] = numbers.get("tile_height") or bitmap.height
        super().__init__(bitmap, pixel_shader=pixel_shader, **numbers)

    def __setitem__(self, index: Any, tile: int) -> None:
        x, y = self._extract_and_check_index(index)
        self._set_tile(x, y, in_range(tile, 0, min(self._tiles_in_bitmap - 1, 255), "tile"))

    def _extract_and_check_index(self, index: Any) -> tuple[int, int]:
        if isinstance(index, slice):
            raise NotImplementedError("Slices not supported")
        columns, rows = self._width_in_tiles, self._height_in_tiles
        x, y = (index % columns, index // columns) if isinstance(index, int) else index
        if not (0 <= whole(x) < columns and 0 <= whole(y) < rows):
            raise IndexError("Tile index out of bounds")
        return x, y


class Rectangle(blinka.vectorio.Rectangle):  # type: ignore[misc]
    _cover_kind = blinka.vectorio.Rectangle._cover_kind  # or Blinka would ask about each pixel
    _in_group = False

    def __init__(self, *, pixel_shader: Palette, **numbers: int) -> None:
        numbers = {name: in_range(number, *_SHORT, name) for name, number in numbers.items()}
        super().__init__(pixel_shader=pixel_shader, **numbers)

    def _update_transform(self, transform: Any) -> None:
        self._in_group = transform is not None
        super()._update_transform(transform)


class Group(blinka.displayio.Group):  # type: ignore[misc]
    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        super().__init__(scale=in_range(scale, 1, 32767, "scale"), x=whole(x), y=whole(y))

    def insert(self, index: int, layer: Any, /) -> None:
        if not -len(self) <= index <= len(self):
            raise IndexError("Group index out of range")
        if getattr(layer, "_in_group", False):
            raise ValueError("Layer already in a group")
        super().insert(index + len(self) if index < 0 else index, layer)

    def __getitem__(self, index: int) -> Any:
        return self._layers[_no_slice(index)]

    def __delitem__(self, index: int) -> None:
        super().__delitem__(_no_slice(index))

    def __iter__(self) -> Iterator[Any]:
        yield from self._layers


def _no_slice(index: int | slice) -> int:
    if isinstance(index, slice):
        raise NotImplementedError("Slices not supported")
    return index


blinka.draw_quickly(Bitmap, Palette)
