"""The program that stands in for the game while its files are changing.

CircuitPython runs code.txt in preference to code.py, so one rename switches the game off and one
removal switches it on. The program imports nothing from the drive.
"""

from fuss_firmware import drive, st7789
from fuss_tools.devices import Device

GUARD = drive.UPDATE_GUARD

_FIRST_LINE = "# FUSS update guard: `fuss flash` removes this file when it has finished.\n"
_PROGRAM = """\
import board, os, supervisor, time

supervisor.runtime.autoreload = False
try:
{open_display}
except Exception as error:
    print(error)  # the serial console still gets the message
print({message!r})
while "code.txt" in os.listdir("/"):
    time.sleep(0.5)
supervisor.runtime.autoreload = True
supervisor.reload()
"""
_BUILT_IN_DISPLAY = "    board.DISPLAY.brightness = 1  # the game may have been asleep"
_ST7789 = """\
    import busdisplay, busio, displayio, fourwire

    displayio.release_displays()
    pins = {{role: getattr(board, name) for role, name in {pins!r}.items()}}
    spi = busio.SPI(pins["sck"], pins["mosi"])
    bus = fourwire.FourWire(
        spi, command=pins["dc"], chip_select=pins["cs"], reset=pins.get("reset")
    )
    busdisplay.BusDisplay(bus, {start!r}, backlight_pin=pins.get("backlight"), **{panel!r})"""

# Three rows of 20 letters fit the smallest screen's console.
_UPDATE = "Update unfinished.\nIf this stays, run\nfuss flash again."
_UNDO = "Undo unfinished. Run\nfuss flash --undo\nagain."


def guard_program(device: Device | None, undoing: bool = False) -> bytes:
    open_display = _BUILT_IN_DISPLAY
    if device and "ST7789_PINS" in device.values:
        size = {"width": device.screen.width, "height": device.screen.height}
        panel = size | device.values.get("ST7789_PANEL", {})
        pins = device.values["ST7789_PINS"]
        open_display = _ST7789.format(pins=pins, start=st7789.START, panel=panel)
    message = _UNDO if undoing else _UPDATE
    return (_FIRST_LINE + _PROGRAM.format(open_display=open_display, message=message)).encode()


def is_guard(content: bytes) -> bool:
    return content.startswith(b"# FUSS update guard")
