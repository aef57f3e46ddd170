"""Starts the panel that a device file wires up.

The update guard holds a copy of this module, so it imports nothing from the drive.
"""

from __future__ import annotations

import displayio
from busdisplay import BusDisplay
from busio import I2C, SPI
from fourwire import FourWire
from i2cdisplaybus import I2CDisplayBus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Final

    from microcontroller import Pin

I2C_SPEED: Final = 400_000
I2C_ADDRESS: Final = 0x3C


def open_panel(
    row: dict[str, Any], wiring: Callable[..., Any], pin: Callable[[str], Pin], lit: bool
) -> BusDisplay:
    """`row` is the panel's in panels.toml. Unless `lit`, it stays dark until it is drawn on."""
    names = wiring("PANEL_PINS") or wiring("ST7789_PINS")
    pins = {role: pin(name) for role, name in names.items()}
    start, options = bytes(row["start"]), dict(row["options"])
    if "scl" in pins:
        options["speed"] = I2C_SPEED
    options.update(wiring("PANEL_OPTIONS") or wiring("ST7789_PANEL", {}))
    for name, commands in row["switches"].items():
        start += bytes(commands[options.pop(name)])
    displayio.release_displays()  # a display outlives a reload, and keeps its pins
    speed = options.pop("speed")
    # Until a display holds the bus, only this name keeps the wires from the garbage collector.
    wires: I2C | SPI
    bus: I2CDisplayBus | FourWire
    if "scl" in pins:
        wires = I2C(pins["scl"], pins["sda"], frequency=speed)
        bus = _on_i2c(wires, pins, options.pop("address", I2C_ADDRESS))
    else:
        wires = SPI(pins["sck"], pins["mosi"])
        bus = _on_spi(wires, pins, speed)
    options["width"], options["height"] = wiring("SCREEN")
    backlight = pins.get("backlight")
    display = BusDisplay(
        bus, start, backlight_pin=backlight, brightness=int(lit), auto_refresh=lit, **options
    )
    if not (lit or backlight):  # its memory is noise, and on show already
        display.root_group = displayio.Group()
        display.refresh()
    return display


def _on_i2c(wires: I2C, pins: dict[str, Pin], address: int) -> I2CDisplayBus:
    try:
        return I2CDisplayBus(wires, device_address=address, reset=pins.get("reset"))
    except ValueError:
        wires.try_lock()
        raise OSError(address, wires.scan())  # noqa: B904 - the chip chains no exceptions


def _on_spi(wires: SPI, pins: dict[str, Pin], speed: int) -> FourWire:
    # With no CS the clock has to idle high, and from before the reset, or a stray edge counts.
    mode = int("cs" not in pins)
    wires.try_lock()
    wires.configure(polarity=mode, phase=mode)
    wires.unlock()
    return FourWire(
        wires,
        command=pins["dc"],
        chip_select=pins.get("cs"),
        reset=pins.get("reset"),
        baudrate=speed,
        polarity=mode,
        phase=mode,
    )
