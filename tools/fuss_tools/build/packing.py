"""The chunks and pictures that `fuss_firmware.drive` and `fuss_firmware.assets` read."""

import math
import struct
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PIL import Image

from fuss_firmware.assets.formats import MAP_TILE

PIECE = 1024  # the device unpacks this much at a time
_MOST_TILES = 255  # of one TileGrid in CircuitPython 9
_CLEAR = (0, 0, 0, 0)

_Colour = tuple[int, ...]


def chunks(parts: Iterable[bytes]) -> bytes:
    return b"".join(struct.pack("<H", len(part)) + part for part in parts)


def packed(content: bytes) -> bytes:
    pieces = (zlib.compress(content[at : at + PIECE], 9) for at in range(0, len(content), PIECE))
    return chunks([*pieces, b""])


def _indexed(image: Image.Image) -> tuple[Image.Image, list[_Colour]]:
    """The darkest colour comes first, or the transparent one if there is one."""
    rgba = image.convert("RGBA").tobytes()
    pixels = [pixel if pixel[3] else _CLEAR for pixel in struct.iter_unpack("4B", rgba)]
    colours = sorted(set(pixels), key=lambda colour: (colour[3], colour))
    if len(colours) > 16:
        raise ValueError(f"a picture has {len(colours)} colours, and 16 is the limit")
    index = {colour: number for number, colour in enumerate(colours)}
    return Image.frombytes("P", image.size, bytes(map(index.__getitem__, pixels))), colours


def _palette(colours: Sequence[_Colour]) -> bytes:
    return b"".join(bytes(colour[:3]) for colour in colours)


def picture(image: Image.Image, tile_size: tuple[int, int], is_packed: bool) -> bytes:
    """With as few bits a pixel as its colours need."""
    indexed, colours = _indexed(image)
    bits = next(bits for bits in (1, 2, 4) if len(colours) <= 1 << bits)
    header = struct.pack("<HHHHBBB", *image.size, *tile_size, bits, _CLEAR in colours, is_packed)
    stride = 4 * math.ceil(image.width * bits / 32)  # displayio keeps each row in whole words
    pixels = indexed.tobytes("raw", f"P;{bits}", stride)
    return chunks([header, _palette(colours)]) + (packed(pixels) if is_packed else pixels)


@dataclass(frozen=True)
class TiledMap:
    content: bytes
    tiles: tuple[int, ...]  # how many different ones each strip has


def tiled(image: Image.Image) -> TiledMap:
    """A picture as strips of tiles. Each is its different tiles, and which goes where."""
    indexed, colours = _indexed(image)
    rows = [
        [
            indexed.crop((x, y, x + MAP_TILE, y + MAP_TILE)).tobytes("raw", "P;4")
            for x in range(0, image.width, MAP_TILE)
        ]
        for y in range(0, image.height, MAP_TILE)
    ]
    strips: list[list[bytes]] = [[]]
    for row in rows:
        if len({*strips[-1], *row}) > _MOST_TILES:
            strips.append([])
        strips[-1] += row
    content, counts = chunks([bytes([len(strips), len(rows[0])]), _palette(colours)]), []
    for strip in strips:
        tiles = list(dict.fromkeys(strip))
        cells = bytes(map(tiles.index, strip))
        content += packed(b"".join(tiles)) + chunks([zlib.compress(cells, 9)])
        counts.append(len(tiles))
    return TiledMap(content, tuple(counts))
