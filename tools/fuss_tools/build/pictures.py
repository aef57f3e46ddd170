"""The sprite sheets of one screen, in one file."""

from dataclasses import dataclass
from functools import cache

from PIL import Image

from fuss_tools.art import effects, font, map_sprites, menu_sprites, scenery, sprites
from fuss_tools.build.packing import picture
from fuss_tools.devices import Screen

# The others are loaded in a full heap, which may have no room to unpack them.
_LOADED_AT_START = ("font", "pieces", "figures", "houses", "cursors", "ship")


@dataclass(frozen=True)
class ArtFile:
    content: bytes
    places: dict[str, int]
    tiles: dict[str, int]  # the first of each run, by "sheet.run"


@cache
def art_file(screen: Screen) -> ArtFile:
    sheets = {
        **map_sprites.map_sheets(screen.small, screen.mono),
        **effects.effect_sheets(screen.small, screen.mono),
        **menu_sprites.menu_sheets(screen.small, screen.mono),
        "pieces": sprites.icons(screen.small, screen.mono),
        "font": sprites.Sheet(font.glyph_sheet(screen.small), font.glyph_size(screen.small)),
        "logo": sprites.sheet(logo=[scenery.logo(screen.small, screen.mono)]),
        "sky": scenery.sky(screen.small, screen.mono),
        "skyline": scenery.skyline(screen.small, screen.mono),
    }
    content, places, tiles = b"", {}, dict[str, int]()
    for name, sheet in sheets.items():
        places[name] = len(content)
        image = sheet.image if name == "font" else _in_a_row(sheet)
        content += picture(image, sheet.tile_size, is_packed=name in _LOADED_AT_START)
        tiles |= {f"{name}.{run}": first for run, first in sheet.runs.items()}
    return ArtFile(content, places, tiles)


def _in_a_row(sheet: sprites.Sheet) -> Image.Image:
    """The device pads each row of a bitmap to whole words, so few long rows waste the least."""
    width, height = sheet.tile_size
    tiles = sheet.tiles()
    row = Image.new("RGBA", (width * len(tiles), height))
    for at, tile in enumerate(tiles):
        row.paste(tile, (at * width, 0))
    return row
