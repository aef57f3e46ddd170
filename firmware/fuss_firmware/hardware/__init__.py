"""Drivers that turn a device file's values into a screen, buttons, lights and sound."""

from __future__ import annotations

import board
import fuss_device

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from microcontroller import Pin


def wiring(name: str, default: Any = None) -> Any:
    """A value from the device file."""
    return getattr(fuss_device, name, default)


def pin(name: str) -> Pin:
    found: Pin | None = getattr(board, name, None)
    if found is None:
        raise ValueError('fuss_device.py names a pin "%s", which this board lacks' % name)
    return found
