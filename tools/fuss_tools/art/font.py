"""The two pixel fonts, and the one-byte code in which the handheld keeps its text."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from PIL import Image

from fuss_firmware import tiles

# In the order of the glyphs in the font sheets. A character's code is its place here plus 32.
CHARACTERS = "".join(map(chr, range(32, 127))) + "ÁÉÍÓÖŐÚÜŰáéíóöőúüű" + "ⒶⒷⓍⓎⓘ↑→↓←✚↔↕★⌂◆✓☾»…·"
SHEET_COLUMNS = 16
ICONS = {
    **dict(zip(("red", "yellow", "green", "blue", "black", "white"), range(6), strict=True)),
    "all": tiles.ALL_FACE,
    "none": tiles.NONE_FACE,
    "p1": tiles.PLAYER,
    "p2": tiles.PLAYER + 1,
}


@cache
def glyph_sheet(mono: bool) -> Image.Image:
    with Image.open(
        Path(__file__).parent / "fonts" / ("small.png" if mono else "large.png")
    ) as file:
        return file.convert("1")


def glyph_size(mono: bool) -> tuple[int, int]:
    return (5, 8) if mono else (8, 14)


def encode(text: str) -> bytes:
    """The game's own text, in which {red} stands for an icon. A missing glyph is an error."""
    encoded = bytearray()
    for icon, character in re.findall(r"\{(\w+)\}|(.)", text, re.DOTALL):
        if icon:
            encoded += tiles.icon(ICONS[icon])
        elif character == "\n":
            encoded += b"\n"
        elif character in CHARACTERS:
            encoded.append(CHARACTERS.index(character) + tiles.FIRST_GLYPH)
        else:
            raise ValueError(f"the font has no {character!r}, which {text!r} needs")
    return bytes(encoded)


def encode_name(name: str, longest: int) -> bytes:
    """A user's text, whatever it holds: the nearest glyphs, cut to fit, and never an icon."""
    letters = " ".join(unicodedata.normalize("NFC", name).split())
    if len(letters) > longest:
        letters = letters[: longest - 1] + "…"
    shown = (c if c in CHARACTERS else unicodedata.normalize("NFKD", c)[0] for c in letters)
    return b"".join(encode(c if c in CHARACTERS else "?") for c in shown)


def decode(encoded: bytes) -> str:
    return "".join(CHARACTERS[code - tiles.FIRST_GLYPH] for code in encoded)


def draw_text(image: Image.Image, corner: tuple[int, int], text: str, colour: str) -> None:
    """In the large font."""
    width, height = glyph_size(mono=False)
    for column, code in enumerate(encode(text)):
        row, place = divmod(code - tiles.FIRST_GLYPH, SHEET_COLUMNS)
        box = (place * width, row * height, (place + 1) * width, (row + 1) * height)
        image.paste(colour, (corner[0] + column * width, corner[1]), glyph_sheet(False).crop(box))
