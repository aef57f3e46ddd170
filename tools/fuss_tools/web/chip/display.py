"""`board.DISPLAY`, which draws with MicroPython's `framebuf` into a buffer that the shell reads."""

from __future__ import annotations

import framebuf
import uctypes

from fuss_tools.simulator.displayio.bitmap import overlap, union
from fuss_tools.simulator.displayio.core import DisplayCore
from fuss_tools.web.chip import shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_tools.simulator.displayio import Bitmap, TileGrid
    from fuss_tools.simulator.displayio.bitmap import Area

_FORMATS = {1: framebuf.MONO_HLSB, 2: framebuf.GS2_HMSB, 4: framebuf.GS4_HMSB, 8: framebuf.GS8}
# With two bits a pixel, and only then, `framebuf` has the leftmost in the lowest bits.
_PAIRS_REVERSED = bytes(b >> 6 | b >> 2 & 0x0C | b << 2 & 0x30 | b << 6 & 0xC0 for b in range(256))


class Display(DisplayCore):
    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.rotation = 0
        self.brightness = 1.0
        self._shown_brightness: float | None = None
        self._screen = _Surface(width, height)

    def catch_up(self) -> None:
        if self.brightness != self._shown_brightness:
            self._shown_brightness = self.brightness
            shell.set_backlight(self.brightness)
        super().catch_up()

    def _draw(self, areas: list[Area], grids: list[TileGrid]) -> None:
        for area in _merged(areas):
            left, top, right, bottom = area
            self._screen.window(left, top, right - left, bottom - top).fill(0)
            for grid in grids:
                if part := overlap(area, grid.area):
                    self._draw_grid(grid, part)
            shell.paint(uctypes.addressof(self._screen.pixels), *area)

    def _draw_grid(self, grid: TileGrid, part: Area) -> None:
        own = grid.from_screen(part)
        if not grid.is_scaled():
            self._screen.copy_tiles(grid, own, part[0], part[1])
            return
        # `framebuf` cannot scale, so this goes pixel by pixel.
        width, height = own[2] - own[0], own[3] - own[1]
        key = grid.pixel_shader.as_rgb565()[1]
        plain = _Surface(width, height)
        source = plain.window(0, 0, width, height)
        source.fill(key)
        plain.copy_tiles(grid, own, 0, 0)
        target = self._screen.window(part[0], part[1], part[2] - part[0], part[3] - part[1])
        for y in range(own[1], own[3]):
            for x in range(own[0], own[2]):
                if (colour := source.pixel(x - own[0], y - own[1])) != key:
                    left, top, right, _ = grid.to_screen((x, y, x + 1, y + 1))
                    scale = right - left
                    target.fill_rect(left - part[0], top - part[1], scale, scale, colour)


class _Surface:
    """Pixels in RGB565."""

    def __init__(self, width: int, height: int) -> None:
        self.pixels = memoryview(bytearray(2 * width * height))
        self._width = width

    def window(self, x: int, y: int, width: int, height: int) -> framebuf.FrameBuffer:
        pixels = self.pixels[2 * (y * self._width + x) :]
        return framebuf.FrameBuffer(pixels, width, height, framebuf.RGB565, self._width)

    def copy_tiles(self, grid: TileGrid, own: Area, left: int, top: int) -> None:
        """`blit` takes no source rectangle, so a window of the tile's size crops the sheet."""
        sheet = _frame_buffer(grid.bitmap)
        colours, key = grid.pixel_shader.as_rgb565()
        palette = framebuf.FrameBuffer(colours, len(colours), 1, framebuf.RGB565)
        for x, y, sheet_x, sheet_y, width, height in grid.tiles_in(own):
            window = self.window(left + x, top + y, width, height)
            window.blit(sheet, -sheet_x, -sheet_y, key, palette)


def _frame_buffer(bitmap: Bitmap) -> framebuf.FrameBuffer:
    bits, pixels = bitmap.bits_per_value, memoryview(bitmap)
    if bits == 2:
        pixels = memoryview(bytearray([_PAIRS_REVERSED[byte] for byte in pixels]))
    stride = 8 * bitmap.row_size // bits
    return framebuf.FrameBuffer(pixels, bitmap.width, bitmap.height, _FORMATS[bits], stride)


def _merged(areas: list[Area]) -> list[Area]:
    """The chip draws overlapping areas twice. Here that would only cost time."""
    merged: list[Area] = []
    for area in areas:
        for other in [other for other in merged if overlap(area, other)]:
            merged.remove(other)
            area = union(area, other)
        merged.append(area)
    return merged
