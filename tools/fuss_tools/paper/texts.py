"""The paper game's texts and typeface, and a user's text made fit to print in it."""

import unicodedata
from functools import cache
from pathlib import Path

from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from fuss_tools.boards.plan import Plan
from fuss_tools.files.languages import find_language, languages

LANGUAGES = tuple(language.code for language in languages())

_FAMILY = "fuss-regular", "fuss-bold"
_LONGEST_NAME = 200


class Texts:
    def __init__(self, language: str) -> None:
        self.language = language
        self._texts = find_language(language).paper

    def __call__(self, key: str, **values: object) -> str:
        """The text under "section.name", with its {fields} filled in."""
        return self._texts[key].format(**values)


@cache
def _fonts() -> list[TTFont]:
    folder = Path(__file__).with_name("fonts")
    fonts = [TTFont(name, str(folder / f"{name.removeprefix('fuss-')}.ttf")) for name in _FAMILY]
    for font in fonts:
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(_FAMILY[0], *_FAMILY)
    return fonts


def font_name(bold: bool = False) -> str:
    return _fonts()[1 if bold else 0].fontName


def text_width(text: str, size: float, bold: bool = False) -> float:
    """In millimetres, for a size in points."""
    return pdfmetrics.stringWidth(text, font_name(bold), size) / mm


def has_glyph(character: str) -> bool:
    return ord(character) in _fonts()[1].face.charToGlyph


def plain_name(name: str) -> str:
    """One line without control characters, and not much longer than a page could show."""
    words = unicodedata.normalize("NFC", name).split()
    visible = "".join(filter(str.isprintable, " ".join(words))).strip()
    return visible if len(visible) <= _LONGEST_NAME else visible[:_LONGEST_NAME] + "…"


def space_number(plan: Plan, space: int) -> str:
    """The right-hand rule's last tie goes by name. Numbers in that order fit and need no font."""
    return f"#{sorted(plan.names).index(plan.names[space]) + 1}"


def nearest_glyphs(text: str) -> str:
    """A letter that the font lacks loses its accents, or failing that becomes a question mark."""
    shown = (c if has_glyph(c) else unicodedata.normalize("NFKD", c)[0] for c in text)
    return "".join(c if has_glyph(c) else "?" for c in shown)


def fitted(text: str, width: float, largest: int, smallest: int) -> tuple[str, int]:
    """A bold line and its size: made smaller to fit the width, and cut only after that."""
    for size in range(largest, smallest - 1, -1):
        if text_width(text, size, bold=True) <= width:
            return text, size
    while text_width(text + "…", smallest, bold=True) > width:
        text = text[:-1]
    return text + "…", smallest
