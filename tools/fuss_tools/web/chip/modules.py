"""CircuitPython's built-in modules, as far as they differ from MicroPython's."""

from __future__ import annotations

import os
import sys

from fuss_tools.simulator import displayio
from fuss_tools.simulator.key_events import Event
from fuss_tools.web.chip import FACTS, peripherals, shell
from fuss_tools.web.chip.display import Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from fuss_tools.web.chip.machine import Machine


class Restart(BaseException):
    """Ends the firmware's run, so that the next can begin."""


class _Namespace:
    def __init__(self, **members: Any) -> None:
        for name, member in members.items():
            setattr(self, name, member)


def built_in_modules(machine: Machine) -> dict[str, Any]:
    pins = {pin: pin for pin in FACTS["pins"]}
    return {
        "board": _Namespace(DISPLAY=machine.display, board_id="browser", **pins),
        "busdisplay": _Namespace(BusDisplay=Display),
        "busio": _Namespace(SPI=_no_bus, I2C=_no_bus),
        "digitalio": _Namespace(
            DigitalInOut=peripherals.DigitalInOut, Direction=_Namespace(OUTPUT="out")
        ),
        "displayio": displayio,
        "fontio": _Namespace(Glyph=displayio.Glyph),
        "fourwire": _Namespace(FourWire=_no_bus),
        # Garbage is collected between frames (see shell/runtime.js), and the heap grows by itself.
        "gc": _Namespace(collect=lambda: None, mem_free=lambda: 0),
        "i2cdisplaybus": _Namespace(I2CDisplayBus=_no_bus),
        "keypad": _Namespace(Keys=machine.keys.open, Event=Event),
        "microcontroller": _Namespace(nvm=machine.nvm, reset=_restart),
        "neopixel_write": _Namespace(neopixel_write=peripherals.neopixel_write),
        "os": _Namespace(listdir=os.listdir, stat=os.stat, urandom=_urandom),
        "pwmio": _Namespace(PWMOut=peripherals.PWMOut),
        "storage": _Namespace(remount=lambda _path, readonly=False: None),
        "supervisor": _Namespace(
            ticks_ms=machine.clock.ticks_ms, runtime=_Namespace(), reload=_restart
        ),
        "time": _Namespace(sleep=machine.clock.sleep),
        "traceback": _Namespace(print_exception=print_exception),
    }


def print_exception(error: BaseException, file: Any = sys.stdout) -> None:
    sys.print_exception(error, file)  # type: ignore[attr-defined]


def _urandom(size: int) -> bytes:
    return bytes(shell.random_byte() for _ in range(size))


def _restart() -> NoReturn:
    raise Restart


def _no_bus(*_pins: Any, **_options: Any) -> NoReturn:
    raise ValueError("a browser has no bus; its display is board.DISPLAY")
