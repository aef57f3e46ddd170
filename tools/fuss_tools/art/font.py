"""The two pixel fonts, and the one-byte code in which the handheld keeps its text."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from PIL import Image

from fuss_firmware.assets.formats import FIRST_GLYPH, FIRST_ICON
from fuss_tools.files.languages import languages

SHEET_COLUMNS = 16
# The icons, in the order of the pieces sheet: the engine's rolls, the players, and the medals.
PIECES = ("red", "yellow", "green", "blue", "black", "white", "all", "none", "p1", "p2")
MEDALS = ("bronze", "silver", "gold")
ICONS = PIECES + MEDALS
BUTTON_SYMBOLS = {
    "up": "↑",
    "right": "→",
    "down": "↓",
    "left": "←",
    "a": "Ⓐ",
    "b": "Ⓑ",
    "x": "Ⓧ",
    "y": "Ⓨ",
    "info": "ⓘ",
}

# In the order of their sheets. Saves hold initials in this code, so new glyphs go last.
_OWN = "".join(map(chr, range(32, 127))) + "ÁÉÍÓÖŐÚÜŰáéíóöőúüű" + "ⒶⒷⓍⓎⓘ↑→↓←✚↔↕★⌂◆✓☾»…·⧗▲♥"
_LATIN = "".join(map(chr, range(0xC0, 0x180)))
_USED = {c for language in languages() for text in language.texts.values() for c in str(text)}
# A character's code is its place here plus FIRST_GLYPH.
CHARACTERS = (_OWN + "".join(sorted(_USED & set(_LATIN) - set(_OWN))))[: FIRST_ICON - FIRST_GLYPH]


def glyph_size(small: bool) -> tuple[int, int]:
    return (5, 8) if small else (8, 14)


@cache
def _source(name: str) -> Image.Image:
    with Image.open(Path(__file__).parent / "fonts" / name) as file:
        return file.convert("1")


def _cell(index: int, small: bool) -> tuple[int, int, int, int]:
    (width, height), (row, column) = glyph_size(small), divmod(index, SHEET_COLUMNS)
    return column * width, row * height, (column + 1) * width, (row + 1) * height


def glyph(character: str, small: bool) -> Image.Image:
    name = "small" if small else "large"
    if character in _OWN:
        return _source(f"{name}.png").crop(_cell(_OWN.index(character), small))
    return _source(f"{name}-latin.png").crop(_cell(_LATIN.index(character), small))


@cache
def glyph_sheet(small: bool) -> Image.Image:
    """The game's own glyphs, and whichever other Latin letters its languages use."""
    width, bottom = SHEET_COLUMNS * glyph_size(small)[0], _cell(len(CHARACTERS) - 1, small)[3]
    sheet = Image.new("1", (width, bottom))
    for index, character in enumerate(CHARACTERS):
        sheet.paste(glyph(character, small), _cell(index, small))
    return sheet


def encode(text: str) -> bytes:
    """The game's own text, in which {red} stands for an icon. A missing glyph is an error."""
    encoded = bytearray()
    for icon, character in re.findall(r"\{(\w+)\}|(.)", text, re.DOTALL):
        if icon in ICONS:
            encoded += bytes([FIRST_ICON + ICONS.index(icon), FIRST_GLYPH])
        elif icon:
            raise ValueError(f"there is no icon {{{icon}}}, which {text!r} needs")
        elif character == "\n":
            encoded += b"\n"
        elif character in CHARACTERS:
            encoded.append(CHARACTERS.index(character) + FIRST_GLYPH)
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
    return "".join(CHARACTERS[code - FIRST_GLYPH] for code in encoded)


def draw_text(image: Image.Image, corner: tuple[int, int], text: str, colour: str) -> None:
    """In the large font."""
    for column, character in enumerate(text):
        shape = glyph(character, small=False)
        image.paste(colour, (corner[0] + column * shape.width, corner[1]), shape)
