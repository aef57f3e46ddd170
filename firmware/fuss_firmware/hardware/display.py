"""The device's own display, or an ST7789 that the device file wires up."""

from __future__ import annotations

import board
import displayio
from busdisplay import BusDisplay
from busio import SPI
from fourwire import FourWire

from fuss_firmware.hardware import pin, wiring

# Each command is followed by 0x80 plus its argument count, its arguments, and a wait in ms.
# The data sheet asks for 120 ms between a reset and Sleep Out, and 5 ms after Sleep Out.
_ST7789_START = (
    b"\x01\x80\x7d"  # software reset
    b"\x11\x80\x06"  # sleep out
    b"\x3a\x81\x55\x00"  # 16 bits a pixel
    b"\x36\x81\xc0\x00"  # mirror both axes, which is what rowstart=80 assumes
    b"\x21\x80\x00"  # these panels show true colours when inverted
    b"\x13\x80\x00"  # normal mode
    b"\x29\x80\x00"  # display on
)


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
        _ST7789_START,
        width=width,
        height=height,
        backlight_pin=pins.get("backlight"),
        brightness=0,  # the panel's memory is noise until the first refresh
        auto_refresh=False,
        **wiring("ST7789_PANEL", {}),
    )
