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


class PixelBuf:
    """`adafruit_pixelbuf.PixelBuf` for three colours, with the chip's arithmetic."""

    def __init__(
        self, size: int, *, byteorder: str, brightness: float = 0, auto_write: bool = False
    ) -> None:
        self.byteorder, self.auto_write = byteorder, auto_write
        self._colours: list[Sequence[int]] = [(0, 0, 0)] * size
        self._brightness = brightness

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, brightness: float) -> None:
        self._brightness = min(max(brightness, 0), 1)
        self._changed()

    def __len__(self) -> int:
        return len(self._colours)

    def __getitem__(self, index: int) -> Sequence[int]:
        return self._colours[index]

    def __setitem__(self, index: int, colour: int | Sequence[int]) -> None:
        self._colours[index] = _channels(colour)
        self._changed()

    def fill(self, colour: int | Sequence[int]) -> None:
        self._colours = [_channels(colour)] * len(self._colours)
        self._changed()

    def show(self) -> None:
        scale, order = int(self._brightness * 256), ["RGB".index(name) for name in self.byteorder]
        self._transmit(bytes(colour[at] * scale // 256 for colour in self._colours for at in order))

    def _changed(self) -> None:
        if self.auto_write:
            self.show()

    def _transmit(self, data: bytes) -> None:
        raise NotImplementedError("a strip's own class sends the bytes")


def _channels(colour: int | Sequence[int]) -> Sequence[int]:
    return tuple(colour.to_bytes(3, "big") if isinstance(colour, int) else colour)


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


class Buttons:
    """They outlive each `Keys`. The browser has debounced them, so a change is an event at once."""

    def __init__(self, ticks_ms: Callable[[], int]) -> None:
        self.down: set[str] = set()
        self._ticks_ms = ticks_ms
        self._keys: Keys | None = None

    def open_keys(self, pins: Sequence[str], max_events: int = 64, **_scan_options: Any) -> Keys:
        """`keypad.Keys`."""
        self._keys = Keys(self, list(pins), max_events)
        return self._keys

    def set_state(self, pin: str, down: bool) -> None:
        if down:
            self.down.add(pin)
        else:
            self.down.discard(pin)
        if self._keys and pin in self._keys.pins:
            self._keys.events.record(self._keys.pins.index(pin), down, self._ticks_ms())


class Keys:
    def __init__(self, buttons: Buttons, pins: list[str], max_events: int) -> None:
        self._buttons = buttons
        self.pins, self.key_count = pins, len(pins)
        self.events = EventQueue(max_events, lambda: None)

    def reset(self) -> None:
        """Report again each key that is down."""
        for pin in self.pins:
            if pin in self._buttons.down:
                self._buttons.set_state(pin, True)
