"""The title's lettering and the skyline of the sleeping estate."""

import random

from PIL import Image, ImageDraw

from fuss_tools.art.sprites import PALETTE, Sheet, drawing, enlarged, sheet

_BLOCKS = 4
_WALL, _DARK_WINDOW = "#282850", "#484878"


def logo(small: bool, mono: bool) -> Image.Image:
    if mono:
        return enlarged(drawing("logo"), 2)
    times, left = (2, 14) if small else (3, 23)
    streaks = (
        ((3, 7, 15), (9, 0, 13), (15, 4, 11)) if small else ((3, 8, 24), (13, 0, 21), (23, 6, 18))
    )
    face = enlarged(drawing("logo", {"#": "y"}), times)
    image = Image.new("RGBA", (face.width + left + times, face.height + times))
    image.alpha_composite(enlarged(drawing("logo", {"#": "r"}), times), (left + times, times))
    image.alpha_composite(face, (left, 0))
    pen = ImageDraw.Draw(image)
    for y, start, end in streaks:  # the word means "run!"
        pen.rectangle((start, y, end, y + times - 2), fill=PALETTE["r"])
    return image


def sky(small: bool, mono: bool) -> Sheet:
    """A moon and two stars."""
    size = 7 if small else 15
    moon = Image.new("RGBA", (size, size))
    pen = ImageDraw.Draw(moon)
    pen.ellipse((0, 0, size - 1, size - 1), fill=PALETTE["w"])
    pen.ellipse((size // 3, -size // 5, size + size // 4, size - size // 4), fill=(0, 0, 0, 0))
    colour = PALETTE["w" if mono else "s"]
    sparkle = Image.new("RGBA", (3, 3))
    ImageDraw.Draw(sparkle).point([(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)], colour)
    dot = Image.new("RGBA", (1, 1), colour)
    return sheet(moon=[moon], star=[sparkle], speck=[dot])


def skyline(small: bool, mono: bool) -> Sheet:
    """Four blocks of flats asleep, then the same four awake."""
    draw = _mono_block if mono else _compact_block if small else _block
    asleep, awake = ([draw(index, lit) for index in range(_BLOCKS)] for lit in (False, True))
    return sheet(asleep=asleep, awake=awake)


def _block(index: int, awake: bool) -> Image.Image:
    image = Image.new("RGBA", (30, 32))
    pen, rng = ImageDraw.Draw(image), random.Random(index)
    left, right, top = ((1, 27, 6), (3, 19, 0), (0, 29, 14), (4, 26, 19))[index]
    pen.rectangle((left, top + 2, right, 31), fill=_WALL)
    pen.rectangle((0, 30, 29, 31), fill=_WALL)
    if index == 3:
        pen.polygon([(left - 2, top + 2), (15, top - 7), (right + 2, top + 2)], fill=_WALL)
    else:
        pen.rectangle((left + 3, top, left + 7, top + 2), fill=_WALL)
    if index == 1:
        pen.ellipse((21, 16, 29, 27), fill=_WALL)
        pen.rectangle((25, 26, 25, 31), fill=_WALL)
    for y in range(top + 5, 28, 5):
        for x in range(left + 3, right - 2, 5):
            lit = awake and rng.random() < 0.85
            pen.rectangle((x, y, x + 1, y + 2), fill=PALETTE["y"] if lit else _DARK_WINDOW)
    return image


def _compact_block(index: int, awake: bool) -> Image.Image:
    image = Image.new("RGBA", (16, 18))
    pen, rng = ImageDraw.Draw(image), random.Random(index)
    left, right, top = ((1, 14, 5), (1, 8, 1), (0, 13, 9), (3, 13, 11))[index]
    pen.rectangle((left, top, right, 17), fill=_WALL)
    pen.line((0, 17, 15, 17), fill=_WALL)
    if index == 3:
        pen.polygon([(left - 1, top), (8, top - 5), (right + 1, top)], fill=_WALL)
    else:
        pen.line((left + 2, top - 1, left + 4, top - 1), fill=_WALL)
    if index == 1:
        pen.ellipse((10, 9, 14, 15), fill=_WALL)
        pen.point((12, 16), _WALL)
    for y in range(top + 2, 16, 3):
        for x in range(left + 2, right - 1, 3):
            lit = awake and rng.random() < 0.85
            pen.rectangle((x, y, x, y + 1), fill=PALETTE["y"] if lit else _DARK_WINDOW)
    return image


def _mono_block(index: int, awake: bool) -> Image.Image:
    image = Image.new("RGBA", (16, 10))
    pen, white = ImageDraw.Draw(image), PALETTE["w"]
    right, top = ((13, 2), (10, 0), (13, 4), (10, 3))[index]
    pen.line((0, 9, 15, 9), fill=white)
    pen.rectangle((1, top, right + 1, 9), outline=white)
    for y in range(top + 2, 8, 3):
        for x in range(3, right, 3):
            pen.rectangle((x, y, x + 1, y + 1) if awake else (x, y, x, y), fill=white)
    return image
