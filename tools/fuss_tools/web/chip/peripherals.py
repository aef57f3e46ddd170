"""The NeoPixels, the speaker and the buttons."""

from __future__ import annotations

from fuss_tools.simulator.key_events import EventQueue
from fuss_tools.web.chip import shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any


class DigitalInOut:
    def __init__(self, pin: str) -> None:
        self.pin = pin


def neopixel_write(_output: DigitalInOut, data: bytes) -> None:
    shell.set_leds(data.hex())


class PWMOut:
    """The speaker, which is all that this device has on PWM."""

    def __init__(
        self, _pin: str, *, duty_cycle: int = 0, frequency: int = 500, variable_frequency: bool
    ) -> None:
        self._set(frequency, duty_cycle)

    @property
    def frequency(self) -> int:
        return self._frequency

    @frequency.setter
    def frequency(self, frequency: int) -> None:
        self._set(frequency, self._duty_cycle)

    @property
    def duty_cycle(self) -> int:
        return self._duty_cycle

    @duty_cycle.setter
    def duty_cycle(self, duty_cycle: int) -> None:
        self._set(self._frequency, duty_cycle)

    def _set(self, frequency: int, duty_cycle: int) -> None:
        self._frequency, self._duty_cycle = frequency, duty_cycle
        shell.set_tone(frequency if 0 < duty_cycle < 0xFFFF else 0)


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
