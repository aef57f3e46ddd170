"""Opening a board from the drive, one at a time.

The collector moves nothing, so after long play there may be no room left for a large object. The
buffers are taken once, at start-up, at the size that the largest board on the drive needs.
"""

from __future__ import annotations

import gc
import struct
import zlib

from displayio import Bitmap, TileGrid

from fuss_engine.board import Board
from fuss_firmware import drive
from fuss_firmware.assets import sprites, texts
from fuss_firmware.assets.formats import MAP_TILE, NOTHING, SPARE_KEY
from fuss_firmware.drive import read_chunk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Group

    from fuss_engine.house_rules import HouseRules


class Boards:
    def __init__(self) -> None:
        with open(drive.BOARDS_FILE, "rb") as file:
            self.table = bytearray(int.from_bytes(read_chunk(file), "little"))
            self.strips = [Bitmap(MAP_TILE, MAP_TILE * tiles, 16) for tiles in read_chunk(file)]
        self._open: BoardFile | None = None
        self._source: object = None

    def open(self, board_id: bytes) -> BoardFile:
        """The board that was open is overwritten, unless it is this one."""
        if number := drive.estate_of(board_id):
            from fuss_firmware.assets.estates import Estate

            self._open = self._find(number) or Estate(number).load(self)
            return self._open
        return self.open_at(drive.board_path(board_id), 0)

    def open_at(self, path: str, start: int) -> BoardFile:
        self._open = self._find(path, start) or BoardFile(path, start).load(self)
        return self._open

    def _find(self, *source: object) -> BoardFile | None:
        """The open board if it came from there. Any other is let go, to make room."""
        if self._source != (source, texts.language):
            self._open, self._source = None, (source, texts.language)
        return self._open


class BoardFile:
    """A board with its place on this screen. It has its `board` and its map after `load`."""

    def __init__(self, path: str, start: int) -> None:
        self._path = path
        self.house_rules: HouseRules | None = None  # an estate has its own
        with open(path, "rb") as file:
            file.seek(start)
            self.name = read_chunk(file).split(b"\n")[texts.language]
            self.medals = read_chunk(file)
            self.pars = read_chunk(file)
            self.centres = read_chunk(file)  # four bytes for each space, in both
            self.exits = read_chunk(file)
            self._table_at = file.tell()

    def load(self, buffers: Boards) -> BoardFile:
        self._strips = buffers.strips
        with open(self._path, "rb") as file:
            file.seek(self._table_at)
            drive.unpack(file, buffers.table)
            gc.collect()  # or what follows would be scattered among the unpacked pieces
            self.board = Board(buffers.table)  # type: ignore[arg-type]
            self._map_at = file.tell()
        return self

    def centre(self, space: int) -> tuple[int, int]:
        x, y = struct.unpack_from("<HH", self.centres, 4 * space)
        return x, y

    def exit(self, space: int, direction: int) -> int:
        """The neighbour that a direction key leads to, or NOTHING."""
        end = self.exits[4 * space + direction]
        return end if end == NOTHING else end % SPARE_KEY

    def is_best_key(self, space: int, direction: int) -> bool:
        return self.exits[4 * space + direction] < SPARE_KEY

    def draw_map(self, group: Group) -> int:
        """Returns its height. As tiles that repeat, a map takes half the memory of one bitmap."""
        y = 0
        with open(self._path, "rb") as file:
            file.seek(self._map_at)
            strips, columns = read_chunk(file)
            palette = sprites.read_palette(file)
            for bitmap in self._strips[:strips]:
                drive.unpack(file, bitmap)
                cells = zlib.decompress(read_chunk(file))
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
