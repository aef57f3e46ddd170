"""The pieces on a simulated screen, found among its layers."""

from functools import cache

from fuss_tools.art.on_the_map import map_sheets
from fuss_tools.simulator import blinka


@cache
def _sheet(screen, name):
    return map_sheets(screen.small, screen.mono)[name]


def sprites_of(handheld, sheet_name):
    """For each visible sprite of that sheet, its picture and the box round its pixels."""
    sheet = _sheet(handheld.machine.device.screen, sheet_name)
    width, height = sheet.tile_size
    row_width = width * sheet.image.height // height

    def walk(group, x, y):
        for layer in group:
            if layer.hidden:
                continue
            if isinstance(layer, blinka.displayio.Group):
                yield from walk(layer, x + layer.x, y + layer.y)
            elif (layer.bitmap.width, layer.bitmap.height) == (row_width, height):
                top = layer[0] * height
                tile = sheet.image.crop((0, top, width, top + height))
                if box := tile.getbbox():
                    corner = (x + layer.x, y + layer.y) * 2
                    yield tile, tuple(a + b for a, b in zip(box, corner, strict=True))

    return list(walk(handheld.chip.display.root_group, 0, 0))


def pieces_off_screen(handheld):
    """Only the two pixels of a piece's outline may be lost."""
    screen = handheld.machine.device.screen
    return [
        (left, top, right, bottom)
        for _, (left, top, right, bottom) in sprites_of(handheld, "figures")
        if left < -2 or top < -2 or right > screen.width + 2 or bottom > screen.height + 2
    ]
