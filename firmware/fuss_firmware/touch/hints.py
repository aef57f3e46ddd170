"""The hints as targets. They are read off the display, so a screen need not declare them."""

from __future__ import annotations

from displayio import Group, TileGrid

from fuss_firmware.assets.formats import FIRST_GLYPH
from fuss_firmware.built import SMALL, glyphs
from fuss_firmware.buttons import DOWN, INFO, LEFT, RIGHT, A, B, X, Y
from fuss_firmware.touch.targets import Target

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Final

    from fuss_firmware.assets.sprites import Sheet
    from fuss_firmware.runtime.console import Console

_SYMBOLS: Final = glyphs("ⒶⒷⓍⓎⓘ←→↔↕✚")
_BUTTONS = (A, B, X, Y, INFO, LEFT, RIGHT, RIGHT, DOWN, None)
_REACH: Final = 3 if SMALL else 10


def hints_on_screen(console: Console) -> dict[bytes, Target]:
    """By their words. Above the last line, a symbol with no word joined to it is only prose."""
    font, found = console.style.font, {}
    for x, y, text in _lines(console.canvas.page, font, 0, 0):
        is_last = y + font.height == console.style.height
        starts = [at for at in range(len(text)) if text[at : at + 1] in _SYMBOLS]
        for start, end in zip(starts, starts[1:] + [len(text)]):
            hint = text[start:end].rstrip()
            button = _BUTTONS[_SYMBOLS.find(hint[:1])]
            if button is not None and (is_last or hint[1:2].isalpha()):
                box = x + start * font.width, y, len(hint) * font.width, font.height
                found[hint] = Target(box, (button,), _REACH if is_last else _REACH // 2)
    return found


def _lines(group: Group, font: Sheet, left: int, top: int) -> Iterator[tuple[int, int, bytes]]:
    """The corner and the text of each line in letters of the usual size."""
    for at in range(len(group)):
        layer = group[at]
        x, y = left + layer.x, top + layer.y
        if isinstance(layer, Group):
            if layer.scale == 1 and not layer.hidden:
                yield from _lines(layer, font, x, y)
        elif isinstance(layer, TileGrid) and layer.bitmap is font.bitmap:
            yield x, y, bytes([FIRST_GLYPH + layer[column] for column in range(layer.width)])
