"""The pieces on a simulated screen, found among its layers."""

from functools import cache

from fuss_tools.art.map_sprites import map_sheets
from fuss_tools.simulator.displayio import TileGrid


@cache
def _sheet(screen, name):
    return map_sheets(screen.small, screen.mono)[name]


def sprites_of(handheld, sheet_name):
    """For each visible sprite of that sheet, its picture and the box round its pixels."""
    sheet = _sheet(handheld.machine.device.screen, sheet_name)
    width, height = sheet.tile_size
    row_width = width * sheet.image.height // height
    sprites = []
    for layer in handheld.chip.display.root_group.flattened():
        is_grid = isinstance(layer, TileGrid) and layer.is_shown()
        if is_grid and (layer.bitmap.width, layer.bitmap.height) == (row_width, height):
            top = layer[0] * height
            tile = sheet.image.crop((0, top, width, top + height))
            if box := tile.getbbox():
                sprites.append((tile, layer.to_screen(box)))
    return sprites


def pieces_off_screen(handheld):
    """Only the two pixels of a piece's outline may be lost."""
    screen = handheld.machine.device.screen
    return [
        (left, top, right, bottom)
        for _, (left, top, right, bottom) in sprites_of(handheld, "figures")
        if left < -2 or top < -2 or right > screen.width + 2 or bottom > screen.height + 2
    ]
