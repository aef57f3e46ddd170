"""CircuitPython's built-in modules, as far as they differ from MicroPython's."""

from __future__ import annotations

import os
import sys
from collections import namedtuple

from fuss_tools.web.chip import displayio, keypad, outputs, shell
from fuss_tools.web.chip.display import Display
from fuss_tools.web.chip.facts import FACTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from fuss_tools.web.chip.machine import Machine

Glyph = namedtuple("Glyph", "bitmap tile_index width height dx dy shift_x shift_y")


class Restart(BaseException):
    """Ends the firmware's run, so that the next can begin."""


class _Names:
    def __init__(self, **members: Any) -> None:
        for name, member in members.items():
            setattr(self, name, member)


def built_in_modules(machine: Machine) -> dict[str, Any]:
    pins = {pin: pin for pin in FACTS["pins"]}
    return {
        "adafruit_pixelbuf": _Names(PixelBuf=outputs.PixelBuf),
        "board": _Names(DISPLAY=machine.display, board_id="browser", **pins),
        "busdisplay": _Names(BusDisplay=Display),
        "busio": _Names(SPI=_no_bus, I2C=_no_bus),
        "digitalio": _Names(DigitalInOut=outputs.DigitalInOut, Direction=_Names(OUTPUT="out")),
        "displayio": displayio,
        "fontio": _Names(Glyph=Glyph),
        "fourwire": _Names(FourWire=_no_bus),
        # The shell collects, and the heap grows by itself: there is nothing for the game to claim.
        "gc": _Names(collect=lambda: None, mem_free=lambda: 0),
        "i2cdisplaybus": _Names(I2CDisplayBus=_no_bus),
        "keypad": _Names(Keys=machine.switches.watch, Event=keypad.Event),
        "microcontroller": _Names(nvm=machine.nvm, reset=_restart),
        "neopixel_write": _Names(neopixel_write=outputs.neopixel_write),
        "os": _Names(listdir=os.listdir, stat=os.stat, urandom=_urandom),
        "pwmio": _Names(PWMOut=outputs.PWMOut),
        "storage": _Names(remount=lambda _path, readonly=False: None),  # no computer shares it
        "supervisor": _Names(ticks_ms=machine.clock.ticks_ms, runtime=_Names(), reload=_restart),
        "time": _Names(sleep=machine.clock.sleep),
        "traceback": _Names(print_exception=print_exception),
    }


def print_exception(error: BaseException, file: Any = sys.stdout) -> None:
    sys.print_exception(error, file)  # type: ignore[attr-defined]


def _urandom(size: int) -> bytes:
    return bytes(shell.random_byte() for _ in range(size))


def _restart() -> NoReturn:
    raise Restart


def _no_bus(*_pins: Any, **_options: Any) -> NoReturn:
    raise ValueError("a browser has no bus; its display is board.DISPLAY")
