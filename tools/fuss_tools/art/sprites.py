"""Sprites in the game's palette, and the sheets that the firmware gets."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

from fuss_tools.art.font import ICONS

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
}
ALIENS = ICONS[:6]
_OWN_COLOUR = dict(zip(ICONS, "rygbdwswmc", strict=True))


@dataclass(frozen=True)
class Sheet:
    """Tiles of one size, in a column."""

    image: Image.Image
    tile_size: tuple[int, int]
    runs: Mapping[str, int] = field(default_factory=dict)  # the first tile of each, by name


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


def centred(image: Image.Image, size: tuple[int, int], fill: str | int = 0) -> Image.Image:
    tile = Image.new("RGBA", size, fill)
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
    """A red space's house, with one lit window for each level of its alarm."""
    return outlined(drawing("house", {str(n): "y" if n <= level else "n" for n in range(1, 7)}))


def saucer(mono: bool = False) -> Image.Image:
    return outlined(drawing("small-saucer" if mono else "saucer"))


def _small_piece(name: str, mono: bool) -> Image.Image:
    if mono:
        return outlined(drawing(f"small-{name}"))
    if name == "black":
        return outlined(drawing("small-black", {"#": "d", "k": "y"}), "s")
    return outlined(drawing(f"small-{name}", {"#": _OWN_COLOUR[name]}))


def _house_on_its_disc(level: int) -> Image.Image:
    tile = Image.new("RGBA", (22, 22))
    ImageDraw.Draw(tile).ellipse((0, 0, 21, 21), fill=PALETTE["R"])
    return Image.alpha_composite(tile, centred(house(level), tile.size))


def _level_badge(level: int, mono: bool) -> Image.Image:
    paper, ink = ("w", "k") if mono else ("y", "k") if level >= 2 else ("n", "w")
    badge = centred(drawing(str(level), {"#": ink}), (5, 7) if mono else (7, 7), PALETTE[paper])
    return centred(outlined(badge, "k" if mono or level >= 2 else "W"), (9, 9))


def _ghost(name: str, mono: bool) -> Image.Image:
    paper = "w" if mono else "s" if name == "black" else _OWN_COLOUR[name]
    return centred(drawing(f"small-{name}", {"#": "k", "k": paper}), (9, 9), PALETTE[paper])


def _crowd(count: int) -> Image.Image:
    tile = Image.new("RGBA", (9, 7), PALETTE["k"])
    tile.alpha_composite(drawing("crowd"))
    tile.alpha_composite(drawing(str(count)), (6, 1))
    return outlined(tile)


def _small_house(level: int) -> Image.Image:
    awake = level >= 2
    tile = drawing("small-house", {"k": "w"} if awake else None)
    tile.alpha_composite(drawing(str(level), {"#": "k" if awake else "w"}), (3, 2))
    return outlined(tile)


def _cursor(size: int, colour: str, corner: int, thickness: int) -> Image.Image:
    image = Image.new("RGBA", (size, size))
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, size - 1, size - 1), outline=PALETTE[colour], width=thickness)
    if 2 * corner < size:
        pen.rectangle((corner, 0, size - 1 - corner, size), fill=(0, 0, 0, 0))
        pen.rectangle((0, corner, size, size - 1 - corner), fill=(0, 0, 0, 0))
    return image


def sheet(**runs: list[Image.Image]) -> Sheet:
    """Tiles are centred in the size of the largest."""
    tiles = [tile for run in runs.values() for tile in run]
    size = max(tile.width for tile in tiles), max(tile.height for tile in tiles)
    image = Image.new("RGBA", (size[0], size[1] * len(tiles)))
    for index, tile in enumerate(tiles):
        image.paste(centred(tile, size), (0, index * size[1]))
    starts = itertools.accumulate(map(len, runs.values()), initial=0)
    return Sheet(image, size, dict(zip(runs, starts, strict=False)))


def sprite_sheets(mono: bool) -> dict[str, Sheet]:
    pieces = [_small_piece(name, mono) if mono else piece(name) for name in ICONS]
    marks = {
        "alien": [_small_piece(name, mono) for name in ALIENS],
        "level": [_level_badge(level, mono) for level in range(7)],
        "ghost": [_ghost(name, mono) for name in ALIENS],
    }
    if mono:
        marks["crowd"] = [*map(_crowd, range(2, 7))]
        marks["both_players"] = [outlined(drawing("small-both"))]
        box = _cursor(13, "w", 13, 1)
        cursors = sheet(turn=[_cursor(13, "w", 2, 1)] * 2, safe=[box], risky=[box])
    else:
        cursors = sheet(
            turn=[_cursor(24, colour, 5, 1) for colour in "mc"],
            safe=[_cursor(24, "w", 7, 2)],
            risky=[_cursor(24, "r", 24, 2)],
        )
    draw_house = _small_house if mono else _house_on_its_disc
    return {
        "pieces": sheet(roll=pieces[:-2], player=pieces[-2:]),
        "marks": sheet(**marks),
        "houses": sheet(level=[draw_house(level) for level in range(7)]),
        "cursors": cursors,
        "saucer": sheet(saucer=[saucer(True) if mono else enlarged(saucer(), 2)]),
    }
