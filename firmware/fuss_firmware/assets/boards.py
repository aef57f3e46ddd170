"""The boards on the drive, and the memory in which one of them at a time lies open.

The heap is never tidied, so late in a sitting there may be no room left for a large object. These
buffers are taken once, at start-up, at the size that the largest board on the drive needs.
"""

from __future__ import annotations

import gc
import struct

from displayio import Bitmap, TileGrid

from fuss_engine.board import Board
from fuss_firmware import drive
from fuss_firmware.assets import sprites
from fuss_firmware.assets.formats import MAP_TILE, NOTHING, SPARE_KEY
from fuss_firmware.drive import chunk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from displayio import Group


class Listing:
    """What the menus know of a board."""

    def __init__(self, facts: bytes, name: bytes) -> None:
        self.id, self.name = facts[:3], name
        self.players, self.houses, self.difficulty = facts[3:6]
        self.medals, self.pars = facts[6:9], facts[9:]  # the least scores; and from night 1


class Shelf:
    def __init__(self) -> None:
        with open(drive.BOARDS_FILE, "rb") as file:
            self.table = bytearray(int.from_bytes(chunk(file), "little"))
            self.strips = [Bitmap(MAP_TILE, MAP_TILE * tiles, 16) for tiles in chunk(file)]
            self._listings_at = file.tell()
        self._open: BoardFile | None = None

    def open(self, path: str, language: int, start: int = 0) -> BoardFile:
        """The board that was open is spoilt, unless it is this one."""
        if self._open is None or self._open.source != (path, language, start):
            self._open = None
            self._open = BoardFile(self, path, language, start)
        return self._open

    def listings(self, language: int) -> list[Listing]:
        found = []
        with open(drive.BOARDS_FILE, "rb") as file:
            file.seek(self._listings_at)
            while facts := chunk(file):
                found.append(Listing(facts, _name(file, language)))
        return found


class BoardFile:
    """A board with its place on this screen."""

    def __init__(self, shelf: Shelf, path: str, language: int, start: int) -> None:
        self.source, self._strips = (path, language, start), shelf.strips
        with open(path, "rb") as file:
            file.seek(start)
            sprites.unpack(file, shelf.table)
            gc.collect()  # or what follows would be scattered among the unpacked pieces
            self.board = Board(shelf.table)  # type: ignore[arg-type]
            self.name = _name(file, language)
            self.medals, self.pars = chunk(file), chunk(file)
            self._centres = chunk(file)
            self._exits = chunk(file)
            self._map_at = file.tell()

    def centre(self, space: int) -> tuple[int, int]:
        x, y = struct.unpack_from("<HH", self._centres, 4 * space)
        return x, y

    def exit(self, space: int, direction: int) -> int:
        """The neighbour that a direction key leads to, or NOTHING."""
        end = self._exits[4 * space + direction]
        return end if end == NOTHING else end % SPARE_KEY

    def is_best_key(self, space: int, direction: int) -> bool:
        return self._exits[4 * space + direction] < SPARE_KEY

    def draw_map(self, group: Group) -> int:
        """Returns its height. As tiles that repeat, a map takes half the memory of one bitmap."""
        y = 0
        with open(self.source[0], "rb") as file:
            file.seek(self._map_at)
            strips, columns = chunk(file)
            palette = sprites.read_palette(file)
            for bitmap in self._strips[:strips]:
                sprites.unpack(file, bitmap)
                cells = chunk(file)
                grid = TileGrid(
                    bitmap,
                    pixel_shader=palette,
                    width=columns,
                    height=len(cells) // columns,
                    tile_width=MAP_TILE,
                    tile_height=MAP_TILE,
                    y=y,
                )
                for at in range(len(cells)):
                    grid[at] = cells[at]
                group.append(grid)
                y += grid.height * MAP_TILE
        return y


def _name(file: BinaryIO, language: int) -> bytes:
    return chunk(file).split(b"\n")[language]
