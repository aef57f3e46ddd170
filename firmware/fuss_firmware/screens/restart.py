"""A restart for the sake of the save: only boot.py can write the copy that makes room safely."""

from __future__ import annotations

import microcontroller
from adafruit_ticks import ticks_diff, ticks_ms

from fuss_firmware.built import go
from fuss_firmware.menus.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.console import Console

# Some buttons are also BOOTSEL. Held at the reset, it keeps the chip in its boot ROM, and pressed
# in the next second it means safe mode. So the player's hands must have been off for a while.
_HANDS_OFF_MS = 1500


def show(console: Console) -> Next:
    Page(console, console.say("save.tidy_heading"), ()).centre(0, console.say("save.tidy"))
    touched = ticks_ms()
    while ticks_diff(ticks_ms(), touched) < _HANDS_OFF_MS:
        if console.poll() is not None or console.buttons.any_held():
            touched = ticks_ms()
        console.refresh()
        console.rest()
    microcontroller.reset()
    return go("title")
