"""NeoPixels, or what lights there are, showing a pattern of colours."""

from __future__ import annotations

from adafruit_ticks import ticks_diff, ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Final

RED: Final = 0xFF0000
YELLOW: Final = 0xFFB000
GREEN: Final = 0x00FF00
BLUE: Final = 0x0000FF
VIOLET: Final = 0x7000C0
WHITE: Final = 0xFFFFFF
OFF: Final = 0x000000
DARK = (OFF,)

_KEY_GLOW = (0x282828,) * 4 + (0x004000, 0x400000, 0x000050, 0x403000, 0x002828)
_BUDGET_MA: Final = 140
_CHANNEL_MA: Final = 20
_IDLE_MA: Final = 1
_STEP_MS: Final = 170  # between any two changes, so that no second holds more than three flashes


class Lights:
    def __init__(self, strip: Any, count: int, key_leds: dict[int, int]) -> None:
        """`strip` works like a `NeoPixel`. `key_leds` maps a button to the LED under it."""
        self._strip, self.count, self._keys = strip, count, key_leds
        self._pattern: Sequence[int] = DARK
        self._moving = self._is_due = False
        self._step = 0
        self._changed: int | None = None  # when, if that was less than a step ago

    def set_brightness(self, percent: int) -> None:
        """A share of the brightest that stays within the current budget."""
        if self.count:
            most = (_BUDGET_MA / self.count - _IDLE_MA) / (3 * _CHANNEL_MA)
            # Sixty-fourths are exact in the chip's short floats, so every machine rounds alike.
            self._strip.brightness = int(min(most, 1) * percent / 100 * 64) / 64
            self.repaint()

    def show(self, pattern: Sequence[int], moving: bool = False) -> None:
        """Repeat the pattern along the strip. A single LED shows its colours in turn."""
        moving = len(pattern) > 1 and (moving or self.count == 1)
        if (pattern, moving) != (self._pattern, self._moving):
            self._pattern, self._moving, self._step, self._is_due = pattern, moving, 0, True
            self.tick(ticks_ms())

    def glow(self, usable: Sequence[int]) -> None:
        """Where there are LEDs under the keys, light those that do something."""
        if self._keys and not self._moving:
            pattern = [OFF] * self.count
            for button, led in self._keys.items():
                if button in usable:
                    pattern[led] = _KEY_GLOW[button]
            self.show(pattern)

    def tick(self, now: int) -> None:
        if self._changed is not None and 0 <= ticks_diff(now, self._changed) < _STEP_MS:
            return
        self._changed = None
        if self._is_due or self._moving:
            if not self._is_due:
                self._step += 1
            self._changed, self._is_due = now, False
            self.repaint()

    def blank(self) -> None:
        """Go dark until `repaint`, and keep the pattern."""
        self._send(DARK)

    def repaint(self) -> None:
        self._send(self._pattern)

    def _send(self, pattern: Sequence[int]) -> None:
        if self.count:
            for led in range(self.count):
                self._strip[led] = pattern[(led + self._step) % len(pattern)]
            self._strip.show()
