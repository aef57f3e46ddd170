"""The sprites of effects, such as a roll or a capture. Each sheet is loaded only while it shows."""

import math

from PIL import Image, ImageDraw, ImageOps

from fuss_firmware.assets.formats import LAST_TURNS, MAP_BORDER, MAP_TILE
from fuss_tools.art.font import glyph
from fuss_tools.art.sprites import PALETTE, Sheet, drawing, enlarged, outlined, saucer, sheet

_SKY = ("#101038", "#302060", "#602878", "#a03870", "#e05850", "#ff9840", "#ffd870")


def effect_sheets(small: bool, mono: bool) -> dict[str, Sheet]:
    sweat = Image.new("RGBA", (1, 2), PALETTE["w"]) if small else outlined(drawing("sweat"))
    car = _in_black("car", small, mono)
    return {
        "die": _faces((13, 13) if small else (22, 22), small, mono),
        "card": _faces((13, 17) if small else (22, 28), small, mono),
        "shield": sheet(shield=[_shield(small, mono)]),
        "sweat": sheet(sweat=[sweat]),
        "glow": sheet(glow=[_glow(small, mono)]),
        "beam": sheet(beam=[_beam(small, mono)]),
        "saucer": sheet(saucer=[enlarged(saucer(small, mono), 2)]),
        "man": sheet(man=[_in_black("man", small, mono)]),
        "car": sheet(right=[car], left=[ImageOps.mirror(car)]),
        "sunrise": sheet(sunrise=[_sunrise(turn, small) for turn in range(LAST_TURNS + 1)]),
    }


def _in_black(name: str, small: bool, mono: bool) -> Image.Image:
    """With a pale edge, or the night would hide it."""
    if mono:
        return outlined(drawing(f"small-{name}"))
    return outlined(drawing(name) if small else enlarged(drawing(name), 2), "s")


def _sunrise(turns_left: int, small: bool) -> Image.Image:
    """A piece of the sky above the map, which is the brighter the fewer turns are left."""
    height = 3 if small else MAP_BORDER
    image = Image.new("RGBA", (MAP_TILE, height))
    for y in range(height):
        glow = LAST_TURNS - turns_left - (height - 1 - y) * 6 // height
        image.paste(_SKY[max(0, glow + 2) * len(_SKY) // (LAST_TURNS + 3)], (0, y, MAP_TILE, y + 1))
    return image


def _faces(size: tuple[int, int], small: bool, mono: bool) -> Sheet:
    """A die or a card, for an icon to stand on. The firmware shows it three times as large."""

    def body(fill: str, edge: str) -> Image.Image:
        image = Image.new("RGBA", size)
        pen, (right, bottom) = ImageDraw.Draw(image), (size[0] - 1, size[1] - 1)
        pen.rounded_rectangle((0, 0, right, bottom), 2 if small else 4, PALETTE["k"])
        inside = (1, 1, right - 1, bottom - 1)
        pen.rounded_rectangle(inside, 1 if small else 3, PALETTE[fill], PALETTE[edge])
        return image

    unknown = body("k", "w") if mono else body("d", "y")
    mark = glyph("?", small).crop(glyph("?", small).getbbox())
    corner = (size[0] - mark.width) // 2, (size[1] - mark.height) // 2
    unknown.paste(PALETTE["w" if mono else "y"], corner, mark)
    safe, fatal = (body("k", "w"),) * 2 if mono else (body("w", "s"), body("R", "r"))
    return sheet(safe=[safe], fatal=[fatal], unknown=[unknown])


def _shield(small: bool, mono: bool) -> Image.Image:
    size = 33 if small else 44
    image = Image.new("RGBA", (size, size))
    pen = ImageDraw.Draw(image)
    pen.ellipse((0, 0, size - 1, size - 1), None, PALETTE["k"], 3 if small else 5)
    pen.ellipse((1, 1, size - 2, size - 2), None, PALETTE["w" if mono else "y"], 1 if small else 3)
    return image


def _glow(small: bool, mono: bool) -> Image.Image:
    """Rays, for a house to stand in."""
    reach, rays = (9, 8) if small else (22, 12)
    image = Image.new("RGBA", (2 * reach + 1,) * 2)
    pen, colour = ImageDraw.Draw(image), PALETTE["w" if mono else "y"]
    for ray in range(rays):
        across, down = math.cos(math.tau * ray / rays), math.sin(math.tau * ray / rays)
        ends = [(round(reach + across * r), round(reach + down * r)) for r in (reach * 0.7, reach)]
        pen.line(ends, colour, 1 if small else 2)
    if not small:
        pen.circle((reach, reach), 16, None, colour, 2)
    return image


def _beam(small: bool, mono: bool) -> Image.Image:
    """A cone that the player shows through."""
    width, height = (19, 20) if small else (36, 48)
    image = Image.new("RGBA", (width, height))
    pen, colour = ImageDraw.Draw(image), PALETTE["w" if mono else "c"]
    for y in range(height):
        left = (width // 4) * (height - 1 - y) // (height - 1)
        pen.line((left, y, width - 1 - left, y), PALETTE["k" if mono else "b"])
        pen.point([(x, y) for x in range(left + y % 2, width - left, 2) if not mono], colour)
        pen.point([(left, y), (width - 1 - left, y)], PALETTE["w"])
    return image
