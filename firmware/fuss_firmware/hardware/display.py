"""The device's own display, or an ST7789 that the device file wires up."""

from __future__ import annotations

import board
import displayio
from busdisplay import BusDisplay
from busio import SPI
from fourwire import FourWire

from fuss_firmware import st7789
from fuss_firmware.hardware import pin, wiring


def open_display() -> BusDisplay:
    names = wiring("ST7789_PINS")
    if names is None:
        built_in: BusDisplay = getattr(board, "DISPLAY")  # noqa: B009 - not every board has one
        built_in.auto_refresh = False
        return built_in
    displayio.release_displays()  # a display outlives a reload, and keeps its pins
    pins = {role: pin(name) for role, name in names.items()}
    # Until a display holds the bus, only this name keeps the SPI from the garbage collector.
    spi = SPI(pins["sck"], pins["mosi"])
    bus = FourWire(
        spi,
        command=pins["dc"],
        chip_select=pins["cs"],
        reset=pins.get("reset"),
        baudrate=62_500_000,
    )
    width, height = wiring("SCREEN")
    return BusDisplay(
        bus,
        st7789.START,
        width=width,
        height=height,
        backlight_pin=pins.get("backlight"),
        brightness=0,  # the panel's memory is noise until the first refresh
        auto_refresh=False,
        **wiring("ST7789_PANEL", {}),
    )


def set_backlight(display: BusDisplay, on: bool) -> None:
    try:
        display.brightness = int(on)
    except RuntimeError:
        pass  # it has no pin, and is always on
