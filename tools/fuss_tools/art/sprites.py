"""The game's palette and its characters, and the making of sheets."""

import io
import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

from fuss_tools.art.font import ICONS, MEDALS, PIECES

PALETTE = {
    "k": "#000000",
    "w": "#f8f8f8",
    "r": "#f04030",
    "y": "#ffe040",
    "g": "#30c890",
    "b": "#4880ff",
    "d": "#383050",
    "s": "#b0b8d0",
    "p": "#ffc8a0",
    "m": "#ff70c8",
    "c": "#60e8ff",
    "h": "#985828",
    "R": "#982028",
    "W": "#787098",
    "n": "#181830",
    "o": "#ffb040",
    "M": "#d01888",
    "S": "#6050d0",
    "H": "#ffffff",  # the brightest, so last in a sheet's palette, where the firmware can change it
}
ALIENS = PIECES[:6]
OWN_COLOUR = dict(zip(ICONS, "rygbdwswmcosy", strict=True))


@dataclass(frozen=True)
class Sheet:
    """Tiles of one size, in a column."""

    image: Image.Image
    tile_size: tuple[int, int]
    runs: Mapping[str, int] = field(default_factory=dict)  # the first tile of each, by name

    def tiles(self) -> list[Image.Image]:
        width, height = self.tile_size
        tops = range(0, self.image.height, height)
        return [self.image.crop((0, top, width, top + height)) for top in tops]


@cache
def _drawings() -> dict[str, list[str]]:
    drawings = {}
    text = Path(__file__).with_name("drawings.txt").read_text(encoding="utf-8")
    for block in text.split("\n= ")[1:]:
        names, *rows = (line.split() for line in block.strip().splitlines())
        for column, name in enumerate(names):
            drawings[name] = [row[column] for row in rows]
    return drawings


def drawing(name: str, recolour: dict[str, str] | None = None) -> Image.Image:
    """One of the drawings, cropped. `recolour` swaps its letters; # is white unless swapped."""
    rows = _drawings()[name]
    letters = {"#": "w", **(recolour or {})}
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    pen = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                pen.point((x, y), PALETTE[letters.get(letter, letter)])
    return image.crop(image.getbbox())


def centred(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    tile = Image.new("RGBA", size)
    tile.alpha_composite(image, ((size[0] - image.width) // 2, (size[1] - image.height) // 2))
    return tile


def outlined(image: Image.Image, colour: str = "k") -> Image.Image:
    inner = centred(image, (image.width + 2, image.height + 2))
    outline = Image.new("RGBA", inner.size)
    outline.paste(PALETTE[colour], mask=inner.getchannel("A").filter(ImageFilter.MaxFilter(3)))
    return Image.alpha_composite(outline, inner)


def enlarged(image: Image.Image, times: int) -> Image.Image:
    return image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)


def piece(name: str) -> Image.Image:
    """An alien, a face of the die or a player, by its name in `font.ICONS`: 16×16, in colour."""
    return centred(outlined(drawing(name), "s" if name in ("black", "all") else "k"), (16, 16))


def house(level: int) -> Image.Image:
    """A red space's house on paper, with one lit window for each level of its alarm."""
    return outlined(drawing("house", {str(n): "y" if n <= level else "n" for n in range(1, 7)}))


def saucer(small: bool = False, mono: bool = False) -> Image.Image:
    return outlined(drawing("small-saucer" if mono else "compact-saucer" if small else "saucer"))


def small_piece(name: str, mono: bool) -> Image.Image:
    if mono:
        return outlined(drawing(f"small-{name}"))
    if name == "black":
        return outlined(drawing("small-black", {"#": "d", "k": "y"}), "s")
    return outlined(drawing(f"small-{name}", {"#": OWN_COLOUR[name]}))


def sheet(**runs: list[Image.Image]) -> Sheet:
    """Tiles are centred in the size of the largest."""
    tiles = [tile for run in runs.values() for tile in run]
    size = max(tile.width for tile in tiles), max(tile.height for tile in tiles)
    image = Image.new("RGBA", (size[0], size[1] * len(tiles)))
    for index, tile in enumerate(tiles):
        image.paste(centred(tile, size), (0, index * size[1]))
    starts = itertools.accumulate(map(len, runs.values()), initial=0)
    return Sheet(image, size, dict(zip(runs, starts, strict=False)))


def icons(small: bool, mono: bool) -> Sheet:
    """The pieces as they stand in a line of text."""
    # The rule book's cross for "nobody moves" would look like the X button.
    large_names = ["blank" if name == "none" else name for name in ICONS]
    pieces = [small_piece(n, mono) for n in ICONS] if small else [piece(n) for n in large_names]
    players, medals = PIECES.index("p1"), ICONS.index(MEDALS[0])
    return sheet(roll=pieces[:players], player=pieces[players:medals], medal=pieces[medals:])


def as_png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
