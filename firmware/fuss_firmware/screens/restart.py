"""A restart for the sake of the save: only boot.py can write the copy that makes room safely."""

from __future__ import annotations

import microcontroller
from adafruit_ticks import ticks_diff, ticks_ms

from fuss_firmware.assets.texts import translate
from fuss_firmware.built import BUTTON_SYMBOLS
from fuss_firmware.buttons import NAMES
from fuss_firmware.runtime.routes import go
from fuss_firmware.ui.page import Page
from fuss_firmware.ui.style import ALERT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

# Some buttons are also BOOTSEL. Held at the reset, it keeps the chip in its boot ROM, and pressed
# in the next second it means safe mode. So the player's hands must have been off for a while.
_HANDS_OFF_MS: Final = 1500


def show(console: Console) -> Route:
    page = Page(console, translate("save.tidy_heading"), (), skyline=False, use_label=True)
    plea = page.line(page.centre(0, translate("save.tidy")) + 1, 0)
    touched = pressed = ticks_ms()
    while ticks_diff(ticks_ms(), touched) < _HANDS_OFF_MS:
        if console.poll() is not None:
            touched = pressed = ticks_ms()
        held = [button for button in range(len(NAMES)) if console.buttons.is_held(button)]
        if held:
            touched = ticks_ms()
        if held and ticks_diff(touched, pressed) > _HANDS_OFF_MS:
            plea.set(translate("save.stuck") % BUTTON_SYMBOLS[held[0] : held[0] + 1], ALERT)
            console.sleep_if_idle()
        elif not held:
            plea.set(b"")
        console.refresh()
        console.idle()
    microcontroller.reset()
    return go("title")
