"""A restart for the sake of the save: only boot.py can write the copy that makes room safely."""

from __future__ import annotations

from adafruit_ticks import ticks_diff, ticks_ms

from fuss_firmware.built import go
from fuss_firmware.menus.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.console import Console

_READING_MS = 1500  # BOOTSEL, if pressed in the first second after the reset, means safe mode


def show(console: Console) -> Next:
    Page(console, console.say("save.tidy_heading"), ()).centre(0, console.say("save.tidy"))
    start = ticks_ms()
    while ticks_diff(ticks_ms(), start) < _READING_MS:
        console.refresh()
        console.rest()
    console.restart()
    return go("title")
