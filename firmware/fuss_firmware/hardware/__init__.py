"""The drivers of the screen, the buttons, the lights and the sound."""

from __future__ import annotations

import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from busdisplay import BusDisplay
    from microcontroller import Pin


def wiring(name: str, default: Any = None) -> Any:
    """A value from the device file, which is unloaded again at the next change of screen."""
    import fuss_device

    return getattr(fuss_device, name, default)


def pin(name: str) -> Pin:
    found: Pin | None = getattr(board, name, None)
    if found is None:
        raise ValueError('fuss_device.py names a pin "%s", which this board lacks' % name)
    return found


def set_backlight(display: BusDisplay, on: bool) -> None:
    try:
        display.brightness = int(on)
    except RuntimeError:
        pass  # it has no pin, and is always on
