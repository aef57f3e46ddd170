"""CircuitPython's built-in modules, as far as they differ from MicroPython's."""

from __future__ import annotations

import os
import sys

from fuss_tools.simulator import displayio
from fuss_tools.simulator.key_events import Event, EventQueue
from fuss_tools.web.chip import FACTS, shell
from fuss_tools.web.chip.display import Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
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
        "browser": machine.browser,
        "busdisplay": _Namespace(BusDisplay=Display),
        "busio": _Namespace(SPI=_no_bus, I2C=_no_bus),
        "digitalio": _Namespace(DigitalInOut=DigitalInOut, Direction=_Namespace(OUTPUT="out")),
        "displayio": displayio,
        "fontio": _Namespace(Glyph=displayio.Glyph),
        "fourwire": _Namespace(FourWire=_no_bus),
        # Garbage is collected between frames (see shell/runtime.js), and the heap grows by itself.
        "gc": _Namespace(collect=lambda: None, mem_free=lambda: 0),
        "i2cdisplaybus": _Namespace(I2CDisplayBus=_no_bus),
        "keypad": _Namespace(Keys=machine.keys.open, Event=Event),
        "microcontroller": _Namespace(nvm=machine.nvm, reset=_restart),
        "neopixel_write": _Namespace(neopixel_write=neopixel_write),
        "os": _Namespace(listdir=os.listdir, stat=os.stat, urandom=_urandom),
        "pwmio": _Namespace(PWMOut=PWMOut),
        "storage": _Namespace(remount=lambda _path, readonly=False: None),
        "supervisor": _Namespace(
            ticks_ms=machine.clock.ticks_ms, runtime=_Namespace(), reload=_restart
        ),
        "time": _Namespace(sleep=machine.clock.sleep),
        "touchscreen": machine.touchscreen,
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


class DigitalInOut:
    def __init__(self, pin: str) -> None:
        self.pin = pin


def neopixel_write(_output: DigitalInOut, data: bytes) -> None:
    shell.set_leds(data.hex())


class PWMOut:
    """The speaker, which is all that this device has on PWM."""

    frequency = duty_cycle = 0

    def __init__(
        self, _pin: str, *, duty_cycle: int = 0, frequency: int = 500, variable_frequency: bool
    ) -> None:
        self.frequency, self.duty_cycle = frequency, duty_cycle

    def __setattr__(self, name: str, value: int) -> None:
        object.__setattr__(self, name, value)
        shell.set_tone(self.frequency if 0 < self.duty_cycle < 0xFFFF else 0)


class Keys:
    """`keypad.Keys`. The browser has debounced the buttons, so a change is an event at once."""

    def __init__(self, ticks_ms: Callable[[], int]) -> None:
        self._ticks_ms = ticks_ms
        self._down: set[str] = set()
        self.open(())

    def open(self, pins: Sequence[str], max_events: int = 64, **_scan_options: Any) -> Keys:
        """The firmware's constructor. There is one instance, as buttons stay down at a restart."""
        self._pins, self.key_count = list(pins), len(pins)
        self.events = EventQueue(max_events, lambda: None)
        return self

    def reset(self) -> None:
        """Report again each key that is down."""
        for pin in self._pins:
            if pin in self._down:
                self.set_button(pin, True)

    def set_button(self, pin: str, down: bool) -> None:
        if down:
            self._down.add(pin)
        else:
            self._down.discard(pin)
        if pin in self._pins:
            self.events.record(self._pins.index(pin), down, self._ticks_ms())
