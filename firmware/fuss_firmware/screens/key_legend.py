"""A map of the keys, for a device whose keys are blank."""

from __future__ import annotations

from fuss_firmware.hardware import wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.ui.page import Area

_LETTERS = "URDLABXYI"


def draw_legend(area: Area, row: int) -> None:
    symbols = area.console.say.all("buttons")  # the last is for a key that does nothing
    for keys in wiring("KEY_LEGEND", ()):
        text = b" ".join([symbols[_LETTERS.find(key)] for key in keys])
        row = area.write(row, text, column=area.columns - len(text))
