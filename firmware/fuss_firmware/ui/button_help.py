"""Help that depends on the buttons that a device has."""

from __future__ import annotations

from fuss_firmware.built import BUTTON_SYMBOLS, glyphs, table
from fuss_firmware.buttons import NAMES, X, Y
from fuss_firmware.hardware import wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.ui.area import Area


def for_these_buttons(console: Console, text: int) -> int:
    """A text that names X or Y has a twin for devices that lack them."""
    if console.buttons.has(X) and console.buttons.has(Y):
        return text
    twins: dict[int, int] = dict(table("six_button_texts"))
    return twins.get(text, text)


def draw_legend(area: Area, row: int) -> None:
    """A map of keys that are blank. The device file gives each as its button's first letter."""
    letters = "".join([name[0] for name in NAMES]).upper()
    symbols = BUTTON_SYMBOLS + glyphs("·")
    for keys in wiring("KEY_LEGEND", ()):
        text = b" ".join([bytes((symbols[letters.find(key)],)) for key in keys])
        row = area.write(row, text, column=area.columns - len(text))
