"""The sprites on the map during play: aliens, players, houses, arrows and cursors.

So that one look tells who is who, only a player is a round or square token, only a house
ever shows a digit, and only a house that is awake is lit.
"""

from PIL import Image, ImageDraw

from fuss_engine.rules import AWAKE_LEVEL, TOP_LEVEL
from fuss_firmware.assets import formats
from fuss_tools.art.sprites import (
    ALIENS,
    OWN_COLOUR,
    PALETTE,
    Sheet,
    centred,
    drawing,
    outlined,
    saucer,
    sheet,
    small_piece,
)

_CLEAR = (0, 0, 0, 0)
_OPEN_WIDTHS = formats.HOUSE_FOR_ONE, formats.HOUSE_FOR_TWO, formats.HOUSE_FOR_MORE


def map_sheets(small: bool, mono: bool) -> dict[str, Sheet]:
    levels = range(TOP_LEVEL + 1)
    house = _mono_house if mono else _compact_house if small else _house
    houses = [house(level) for level in levels]
    signs = [_level_sign(tile, (4, 4, 7, 9) if mono else (4, 1, 9, 8)) for tile in houses if small]
    if mono:
        opened = [_open_house(level, width) for width in _OPEN_WIDTHS for level in levels]
        houses += opened
        signs += [_level_sign(tile, (1, 7, formats.OPEN_HOUSE_WALL, 12)) for tile in opened]
    shoes = drawing("small-shoes") if small else drawing("shoes", {"#": "m"})
    return {
        "figures": sheet(
            alien=[_alien(name, small, mono) for name in ALIENS],
            player=[_player(name, small, mono) for name in ("p1", "p2")],
            huddled=[_huddled(name, small, mono) for name in ALIENS],
            shoes=[outlined(shoes)],  # all that the beam leaves behind
        ),
        "houses": sheet(level=houses, sign=signs),
        "ways": sheet(arrow=[_arrow(eighth, small) for eighth in range(8)]),
        "cursors": _cursors(small, mono),
        "ship": sheet(ship=[saucer(small, mono)]),
    }


def _alien(name: str, small: bool, mono: bool) -> Image.Image:
    """With a halo, which the firmware gives the colour of the player whom it chases."""
    if mono:
        return _underlined(small_piece(name, mono))
    if small:
        return outlined(outlined(drawing(f"compact-{name}")), "H")
    return outlined(outlined(drawing(name, {"d": "W"})), "H")


def _huddled(name: str, small: bool, mono: bool) -> Image.Image:
    """One size down, for those who share a space or wait at the saucer."""
    if mono:
        return _underlined(outlined(drawing(f"tiny-{name}")))
    if not small:
        return _alien(name, True, mono)
    colours = {"#": "W", "k": "y"} if name == "black" else {"#": OWN_COLOUR[name]}
    return outlined(outlined(drawing(f"small-{name}", colours)), "H")


def _underlined(figure: Image.Image) -> Image.Image:
    size = figure.width + 2
    tile = centred(figure, (size, size))
    tile.paste(PALETTE["k"], (1, size - 2, size - 1, size - 1))
    tile.paste(PALETTE["H"], (2, size - 1, size - 2, size))
    return tile


def _player(name: str, small: bool, mono: bool) -> Image.Image:
    """Player 1's token is round and player 2's square."""
    size, colour = 11 if small else 18, "w" if mono else OWN_COLOUR[name]
    token = Image.new("RGBA", (size, size))
    pen, box = ImageDraw.Draw(token), (0, 0, size - 1, size - 1)
    if small:
        if name == "p1":
            pen.ellipse(box, PALETTE[colour])
        else:
            pen.rectangle(box, PALETTE[colour])
        figure = drawing(f"small-{name}", {"#": "k"})
    else:
        pen.rounded_rectangle(box, 8 if name == "p1" else 2, PALETTE["w"], PALETTE[colour], 2)
        darker = {"p": "o", "h": "k", "w": "k", "c": "b", "b": "k", "m": "M", "R": "k"}
        figure = drawing(name, darker)
    return Image.alpha_composite(token, centred(figure, token.size))


def _house(level: int) -> Image.Image:
    """The level is on the roof, above the head of whoever stands at the door."""
    awake = level >= AWAKE_LEVEL
    image = Image.new("RGBA", (20, 24))
    pen = ImageDraw.Draw(image)
    pen.rectangle((1, 10, 18, 23), PALETTE["h" if awake else "s"])
    pen.polygon([(4, 0), (15, 0), (19, 9), (0, 9)], PALETTE["o" if awake else "S"])
    for window in range(TOP_LEVEL):
        x, y = 3 + window % 3 * 5, 12 + window // 3 * 6
        pen.rectangle((x, y, x + 3, y + 3), PALETTE["y" if awake and window < level else "n"])
    sign = drawing(f"large-{level}" if level else "zz", {"#": "k" if awake else "w"})
    if level and not awake:
        image.alpha_composite(sign, (4, 1))
        image.alpha_composite(drawing("z"), (11, 2))
    else:
        image.alpha_composite(centred(sign, (20, 10)))
    return outlined(image)


def _compact_house(level: int) -> Image.Image:
    """Mostly roof, so that its level can be read."""
    awake = level >= AWAKE_LEVEL
    image = Image.new("RGBA", (11, 16))
    pen = ImageDraw.Draw(image)
    pen.rectangle((1, 7, 9, 15), PALETTE["h" if awake else "s"])
    pen.polygon([(2, 0), (8, 0), (10, 6), (0, 6)], PALETTE["o" if awake else "S"])
    for window in range(TOP_LEVEL):
        x, y = 2 + window % 3 * 3, 9 + window // 3 * 3
        pen.line((x, y, x, y + 1), PALETTE["y" if awake and window < level else "n"])
    sign = drawing(str(level) if level else "moon", {"#": "k" if awake else "w"})
    image.alpha_composite(centred(sign, (11, 7)))
    return outlined(image)


def _level_sign(house: Image.Image, box: tuple[int, int, int, int]) -> Image.Image:
    """The part that shows its level, to lie over a crowd and hide nobody."""
    sign = Image.new("RGBA", house.size)
    sign.paste(house.crop(box), box)
    return sign


def _mono_house(level: int) -> Image.Image:
    awake = level >= AWAKE_LEVEL
    tile = drawing("small-awake" if awake else "small-stirring" if level else "small-asleep")
    if level:
        tile.alpha_composite(drawing(str(level), {"#": "k" if awake else "w"}), (3, 3))
    return outlined(tile)


def _open_house(level: int, width: int) -> Image.Image:
    """One that pieces stand in. Its thick wall bears the level."""
    awake, white, black = level >= AWAKE_LEVEL, PALETTE["w"], PALETTE["k"]
    image = Image.new("RGBA", (width, 15))
    pen, fill, right = ImageDraw.Draw(image), white if awake else black, width - 1
    pen.rectangle((0, 3, right, 14), black)
    pen.line((right, 3, right, 14), white)
    pen.polygon([(0, 3), (width // 2, 0), (right, 3)], white)
    pen.rectangle((0, 4, formats.OPEN_HOUSE_WALL - 1, 14), fill)
    pen.line((0, 3, 0, 14), white)
    if level:
        corner = (1 if awake else 2, 7)
        image.alpha_composite(drawing(str(level), {"#": "k" if awake else "w"}), corner)
    return image


def _arrow(eighth: int, small: bool) -> Image.Image:
    """Clockwise from the right. The firmware gives it an alien's colour."""
    name = "down-right" if eighth % 2 else "right"
    return outlined(
        drawing(f"small-{name}" if small else name, {"#": "H"}).rotate(-90 * (eighth // 2))
    )


def _cursors(small: bool, mono: bool) -> Sheet:
    """Corners mark the mover. An aim is a frame in the mover's colour, or a broken red one."""
    size, stroke = (15 if mono else 17, 1) if small else (24, 2)

    def frame(colour: str, gap: int = 0, width: int = size, height: int = size) -> Image.Image:
        image = Image.new("RGBA", (width, height))
        pen, ink = ImageDraw.Draw(image), PALETTE["w" if mono else colour]
        pen.rectangle((0, 0, width - 1, height - 1), None, ink, stroke)
        if gap:
            corner = (size - gap) // 2
            pen.rectangle((corner, 0, size - 1 - corner, size), _CLEAR)
            pen.rectangle((0, corner, size, size - 1 - corner), _CLEAR)
        return image

    house_frames = [(21, 15)] + [(width + 4, 19) for width in _OPEN_WIDTHS]
    return sheet(
        turn=[frame("w", size - size // 5 * 2)] * 2,
        safe=[frame("c")],
        own=[frame(OWN_COLOUR[player]) for player in ("p1", "p2")],
        risky=[frame("r", size // 4)],
        house=[frame("w", 0, *room) for room in house_frames if mono],
    )
