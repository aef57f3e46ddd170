"""Turns grids into pixels, with MicroPython's `framebuf` for the inner loops."""

from __future__ import annotations

import framebuf

from fuss_tools.web.chip.scene import overlap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_tools.web.chip.displayio import Bitmap
    from fuss_tools.web.chip.scene import Box, Placed

_FORMATS = {1: framebuf.MONO_HLSB, 2: framebuf.GS2_HMSB, 4: framebuf.GS4_HMSB, 8: framebuf.GS8}
# With two bits a pixel, and only then, `framebuf` has the leftmost in the lowest bits.
_PAIRS_REVERSED = bytes(b >> 6 | b >> 2 & 0x0C | b << 2 & 0x30 | b << 6 & 0xC0 for b in range(256))


class Painting:
    """A screen's worth of RGB565."""

    def __init__(self, width: int, height: int) -> None:
        self.pixels, self._width = memoryview(bytearray(2 * width * height)), width

    def repaint(self, box: Box, scene: list[Placed]) -> None:
        self._window(*box).fill(0)
        for placed in scene:
            if part := overlap(box, placed.box):
                is_plain = placed.scale == 1 and not any(placed.turns)
                (self._copy_tiles if is_plain else self._plot_pixels)(placed, part)

    def _window(self, left: int, top: int, right: int, bottom: int) -> framebuf.FrameBuffer:
        pixels = self.pixels[2 * (top * self._width + left) :]
        return framebuf.FrameBuffer(
            pixels, right - left, bottom - top, framebuf.RGB565, self._width
        )

    def _copy_tiles(self, placed: Placed, part: Box) -> None:
        """Each tile is a window, behind which the whole sheet is laid."""
        grid, (left, top, right, bottom), (grid_x, grid_y) = placed.grid, part, placed.box[:2]
        width, height = grid.tile_width, grid.tile_height
        sheet, across = _sheet(grid.bitmap), grid.bitmap.width // width
        colours, none = grid.pixel_shader.as_rgb565()
        palette = framebuf.FrameBuffer(colours, len(colours), 1, framebuf.RGB565)
        for row in range((top - grid_y) // height, (bottom - 1 - grid_y) // height + 1):
            y = grid_y + row * height
            y1, y2 = max(top, y), min(bottom, y + height)
            for column in range((left - grid_x) // width, (right - 1 - grid_x) // width + 1):
                x, tile = grid_x + column * width, grid.tiles[row * grid.width + column]
                x1, x2 = max(left, x), min(right, x + width)
                sheet_x, sheet_y = x - x1 - tile % across * width, y - y1 - tile // across * height
                self._window(x1, y1, x2, y2).blit(sheet, sheet_x, sheet_y, none, palette)

    def _plot_pixels(self, placed: Placed, part: Box) -> None:
        grid, scale, window = placed.grid, placed.scale, self._window(*part)
        width, height = grid.tile_width, grid.tile_height
        sheet, across = _sheet(grid.bitmap), grid.bitmap.width // width
        colours, none = grid.pixel_shader.as_rgb565()
        left, top = placed.box[0] - part[0], placed.box[1] - part[1]
        for y in range(-top // scale, (part[3] - 1 - placed.box[1]) // scale + 1):
            for x in range(-left // scale, (part[2] - 1 - placed.box[0]) // scale + 1):
                u, v = (y, x) if grid.transpose_xy else (x, y)
                u = grid.width * width - 1 - u if grid.flip_x else u
                v = grid.height * height - 1 - v if grid.flip_y else v
                tile = grid.tiles[v // height * grid.width + u // width]
                u, v = tile % across * width + u % width, tile // across * height + v % height
                if (colour := colours[sheet.pixel(u, v)]) != none:
                    window.fill_rect(left + x * scale, top + y * scale, scale, scale, colour)


def _sheet(bitmap: Bitmap) -> framebuf.FrameBuffer:
    bits, pixels = bitmap.bits_per_value, memoryview(bitmap)
    if bits == 2:
        pixels = memoryview(bytearray([_PAIRS_REVERSED[byte] for byte in pixels]))
    stride = 8 * bitmap.row_size // bits
    return framebuf.FrameBuffer(pixels, bitmap.width, bitmap.height, _FORMATS[bits], stride)
