"""Darkness, after `console.SLEEP_AFTER_MS` alone. Deep sleep is unreliable on the RP2040."""

from __future__ import annotations

import time

from displayio import Group

from fuss_firmware.hardware import set_backlight

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.runtime.console import Console


def sleep_until_pressed(console: Console) -> None:
    display, shown = console.display, console.display.root_group
    console.lights.blank()
    set_backlight(display, False)
    display.root_group = Group()  # an OLED at brightness 0 still glows
    display.refresh()
    while console.buttons.poll() is None:
        time.sleep(0.1)
        console.reload_if_updated()
    display.root_group = shown
    display.refresh()
    set_backlight(display, True)
    console.lights.repaint()
