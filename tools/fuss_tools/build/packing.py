"""The chunks and pictures that `fuss_firmware.drive` and `fuss_firmware.ui.sheet` read."""

import struct
import zlib
from collections import Counter
from collections.abc import Iterable

from PIL import Image

LANGUAGES = ("en", "hu")
_MOST_TILES = 255  # of one TileGrid in CircuitPython 9
_CLEAR = (0, 0, 0, 0)


def chunks(parts: Iterable[bytes]) -> bytes:
    return b"".join(struct.pack("<H", len(part)) + part for part in parts)


def picture(image: Image.Image, tile_size: tuple[int, int] | None = None) -> bytes:
    """With as few bits a pixel as its colours need. The darkest comes first, or the see-through."""
    rgba = image.convert("RGBA").tobytes()
    pixels = [pixel if pixel[3] else _CLEAR for pixel in struct.iter_unpack("4B", rgba)]
    colours = sorted(set(pixels), key=lambda colour: (colour[3], colour))
    if len(colours) > 16:
        raise ValueError(f"a picture has {len(colours)} colours, and 16 is the limit")
    bits = next(bits for bits in (1, 2, 4) if len(colours) <= 1 << bits)
    index = {colour: number for number, colour in enumerate(colours)}
    indexed = Image.frombytes("P", image.size, bytes(map(index.__getitem__, pixels)))
    facts = struct.pack("<HHHHBB", *image.size, *(tile_size or image.size), bits, _CLEAR in index)
    palette = b"".join(bytes(colour[:3]) for colour in colours)
    stride = 4 * -(-image.width * bits // 32)  # displayio keeps each row in whole words
    return chunks([facts, palette, zlib.compress(indexed.tobytes("raw", f"P;{bits}", stride), 9)])


def tiled(image: Image.Image, side: int) -> bytes:
    """A picture as strips of tiles. Each is a sheet of different tiles, and which goes where."""
    rows = [
        [image.crop((x, y, x + side, y + side)).tobytes() for x in range(0, image.width, side)]
        for y in range(0, image.height, side)
    ]
    strips: list[list[bytes]] = [[]]
    for row in rows:
        if len({*strips[-1], *row}) > _MOST_TILES:
            strips.append([])
        strips[-1] += row
    parts = [chunks([bytes([len(strips), len(rows[0])])])]
    for strip in strips:
        tiles = [tile for tile, _ in Counter(strip).most_common()]
        sheet = Image.frombytes(image.mode, (side, side * len(tiles)), b"".join(tiles))
        parts += [picture(sheet, (side, side)), chunks([bytes(map(tiles.index, strip))])]
    return b"".join(parts)
