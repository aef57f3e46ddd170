"""Pictures from the drive, cut into tiles."""

from __future__ import annotations

import struct

from displayio import Bitmap, Group, Palette, TileGrid

from fuss_firmware import drive
from fuss_firmware.drive import read_chunk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


def read_palette(file: BinaryIO) -> Palette:
    colours = read_chunk(file)
    palette = Palette(len(colours) // 3)
    for index in range(len(palette)):
        palette[index] = colours[3 * index : 3 * index + 3]
    return palette


class Sheet:
    def __init__(self, file: BinaryIO) -> None:
        facts = struct.unpack("<HHHHBBB", read_chunk(file))
        width, height, self.width, self.height, bits, see_through, is_packed = facts
        self.palette = read_palette(file)
        if see_through:
            self.palette.make_transparent(0)
        self.bitmap = Bitmap(width, height, 1 << bits)
        if is_packed:
            drive.unpack(file, self.bitmap)
        else:
            file.readinto(self.bitmap)  # type: ignore[attr-defined]

    def sprite(
        self, group: Group | None, x: int = 0, y: int = 0, columns: int = 1, rows: int = 1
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
        if group is not None:
            group.append(sprite)
        return sprite

    def tinted(self, colour: int | None) -> Palette:
        """A copy of the palette with another last colour, or with that one see-through."""
        last = len(self.palette) - 1
        palette = Palette(last + 1)
        for index in range(last):
            palette[index] = self.palette[index] or 0
        palette.make_transparent(0)
        if colour is None:
            palette.make_transparent(last)
        else:
            palette[last] = colour
        return palette


def load(picture: int) -> Sheet:
    with open(drive.ART_FILE, "rb") as file:
        file.seek(picture)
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
