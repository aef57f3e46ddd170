"""Turns `displayio`'s tile grids into pixels, with Pillow."""

from array import array
from functools import lru_cache

from PIL import Image

from fuss_tools.simulator.displayio import Bitmap, TileGrid
from fuss_tools.simulator.displayio.bitmap import overlap

_RAW_MODES = {1: "P;1", 2: "P;2", 4: "P;4", 8: "P"}

Area = tuple[int, int, int, int]


def render(area: Area, grids: list[TileGrid]) -> Image.Image:
    """An area of the screen. The image's two bands are the high and low bytes of RGB565."""
    left, top, right, bottom = area
    canvas = Image.new("RGBA", (right - left, bottom - top))
    for grid in grids:
        if part := overlap(area, grid.area):
            own = grid.from_screen(part)
            x1, y1, x2, y2 = grid.to_screen(own)
            picture = _picture(grid, own).resize((x2 - x1, y2 - y1), Image.Resampling.NEAREST)
            colours, key = grid.pixel_shader.as_rgb565()
            picture.putpalette(_palette(colours.tobytes(), key), "RGBA")
            picture = picture.convert("RGBA")
            canvas.paste(picture, (x1 - left, y1 - top), picture)
    return Image.merge("LA", canvas.split()[:2])


def _picture(grid: TileGrid, own: Area) -> Image.Image:
    """An area of the grid's own pixels, flipped and transposed as it is on the screen."""
    sheet = _image(grid.bitmap)
    picture = Image.new("P", (own[2] - own[0], own[3] - own[1]))
    for x, y, left, top, width, height in grid.tiles_in(own):
        picture.paste(sheet.crop((left, top, left + width, top + height)), (x, y))
    if grid.flip_x:
        picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if grid.flip_y:
        picture = picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    if grid.transpose_xy:
        picture = picture.transpose(Image.Transpose.TRANSPOSE)
    return picture


def _image(bitmap: Bitmap) -> Image.Image:
    size, raw_mode = (bitmap.width, bitmap.height), _RAW_MODES[bitmap.bits_per_value]
    return Image.frombytes("P", size, bytes(bitmap), "raw", raw_mode, bitmap.row_size)


@lru_cache
def _palette(colours: bytes, key: int) -> bytes:
    """The high byte travels as red, and the low byte as green."""
    return b"".join(
        bytes((colour >> 8, colour & 0xFF, 0, 0 if colour == key else 0xFF))
        for colour in array("H", colours)
    )
