"""Pictures from the drive, cut into tiles."""

from __future__ import annotations

import io
import struct
import zlib

import bitmaptools
from displayio import Bitmap, Group, Palette, TileGrid

from fuss_firmware.drive import chunk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


def _bitmaps_are_plain_bytes() -> bool:
    """Copying pixels is fifty times as fast as unpacking them, but the layout is no promise."""
    sample = Bitmap(3, 2, 16)
    sample[0], sample[5] = 1, 2
    try:
        return bytes(memoryview(sample)) == b"\x10\0\0\0\0\x20\0\0"  # type: ignore[arg-type]
    except TypeError:
        return False


_BITMAPS_ARE_PLAIN_BYTES = _bitmaps_are_plain_bytes()


class Sheet:
    def __init__(self, file: BinaryIO) -> None:
        facts = struct.unpack("<HHHHBB", chunk(file))
        width, height, self.width, self.height, bits, see_through = facts
        colours = chunk(file)
        self.palette = Palette(len(colours) // 3)
        for index in range(len(self.palette)):
            self.palette[index] = colours[3 * index : 3 * index + 3]
        if see_through:
            self.palette.make_transparent(0)
        self.bitmap = Bitmap(width, height, 1 << bits)
        pixels = zlib.decompress(chunk(file))
        if _BITMAPS_ARE_PLAIN_BYTES:
            memoryview(self.bitmap)[:] = pixels  # type: ignore[arg-type]
        else:
            bitmaptools.readinto(self.bitmap, io.BytesIO(pixels), bits, 4, True)

    def sprite(
        self, group: Group, x: int = 0, y: int = 0, columns: int = 1, rows: int = 1
    ) -> TileGrid:
        """A grid of tiles, all the first, added to `group`."""
        sprite = TileGrid(
            self.bitmap,
            pixel_shader=self.palette,
            width=columns,
            height=rows,
            tile_width=self.width,
            tile_height=self.height,
            x=x,
            y=y,
        )
        group.append(sprite)
        return sprite


def load(name: str) -> Sheet:
    with open("fuss/art/%s.bin" % name, "rb") as file:
        return Sheet(file)


def place(sprite: TileGrid, tile: int, x: int, y: int) -> None:
    """Show a tile with its centre on a point. Only a real change may cause a redraw."""
    if sprite[0] != tile:
        sprite[0] = tile
    sprite.x, sprite.y = x - sprite.tile_width // 2, y - sprite.tile_height // 2
    if sprite.hidden:
        sprite.hidden = False


def hide(sprite: TileGrid) -> None:
    if not sprite.hidden:
        sprite.hidden = True
