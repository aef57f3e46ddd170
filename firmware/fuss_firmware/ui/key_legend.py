"""A map of the keys, for a device whose keys are blank."""

from __future__ import annotations

from fuss_firmware.built import BUTTON_SYMBOLS, glyphs
from fuss_firmware.buttons import NAMES
from fuss_firmware.hardware import wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.ui.area import Area


def draw_legend(area: Area, row: int) -> None:
    """The device file gives each key as its button's first letter."""
    letters = "".join([name[0] for name in NAMES]).upper()
    symbols = BUTTON_SYMBOLS + glyphs("·")
    for keys in wiring("KEY_LEGEND", ()):
        text = b" ".join([bytes((symbols[letters.find(key)],)) for key in keys])
        row = area.write(row, text, column=area.columns - len(text))
