"""NeoPixels, or one RGB LED, showing a pattern of colours."""

from __future__ import annotations

from fuss_firmware.buttons import NAMES
from fuss_firmware.hardware import pin, wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

RED, YELLOW, GREEN, BLUE = 0xFF0000, 0xFFB000, 0x00FF00, 0x0000FF
VIOLET, WHITE, OFF = 0x7000C0, 0xFFFFFF, 0x000000

# An LED cannot shine black, so the black alien is violet with gaps.
ALIEN_COLOURS = (RED, YELLOW, GREEN, BLUE, VIOLET, WHITE)
ALIEN_PATTERNS = ((RED,), (YELLOW,), (GREEN,), (BLUE,), (VIOLET, OFF), (WHITE,))
NOBODY = (0x006060, OFF, OFF, OFF)
CAPTURE = (RED, RED, WHITE, OFF)
VICTORY = (YELLOW, 0xFF0060, YELLOW, 0x00FFFF)
DARK = (OFF,)

_KEY_GLOW = (0x282828,) * 4 + (0x004000, 0x400000, 0x000050, 0x403000, 0x002828)
_BUDGET_MA = 140
_CHANNEL_MA = 20
_IDLE_MA = 1
_STEP_MS = 128


class Lights:
    def __init__(self) -> None:
        self._count = 0
        self._keys = {NAMES.index(name): led for name, led in wiring("KEY_LEDS", {}).items()}
        self._pattern: Sequence[int] = DARK
        self._moving = False
        self._step = 0
        if wiring("NEOPIXEL"):
            from neopixel import NeoPixel

            self._count, order = wiring("LED_COUNT"), wiring("LED_ORDER", "GRB")
            self._strip = NeoPixel(
                pin(wiring("NEOPIXEL")),
                self._count,
                bpp=len(order),
                pixel_order=order,
                auto_write=False,
            )
        elif wiring("RGB_LED"):
            from fuss_firmware.hardware.rgb_led import RgbLed

            self._count, self._strip = 1, RgbLed(wiring("RGB_LED"))

    def set_brightness(self, percent: int) -> None:
        """A share of the brightest that stays within the current budget."""
        if self._count:
            most = (_BUDGET_MA / self._count - _IDLE_MA) / (3 * _CHANNEL_MA)
            # Sixty-fourths are exact in the chip's short floats, so every machine rounds alike.
            self._strip.brightness = int(min(most, 1) * percent / 100 * 64) / 64
            self.repaint()

    def show(self, pattern: Sequence[int], moving: bool = False) -> None:
        """Repeat the pattern along the strip. A single LED shows its colours in turn."""
        self._pattern, self._step = pattern, 0
        self._moving = len(pattern) > 1 and (moving or self._count == 1)
        self.repaint()

    def glow(self, usable: Sequence[int]) -> None:
        """Where there are LEDs under the keys, light those that do something."""
        if self._keys and not self._moving:
            pattern = [OFF] * self._count
            for button, led in self._keys.items():
                if button in usable:
                    pattern[led] = _KEY_GLOW[button]
            self.show(pattern)

    def tick(self, now: int) -> None:
        if self._moving and now // _STEP_MS != self._step:
            self._step = now // _STEP_MS
            self.repaint()

    def blank(self) -> None:
        """Go dark until `repaint`, and keep the pattern."""
        self._send(DARK)

    def repaint(self) -> None:
        self._send(self._pattern)

    def _send(self, pattern: Sequence[int]) -> None:
        if self._count:
            for led in range(self._count):
                self._strip[led] = pattern[(led + self._step) % len(pattern)]
            self._strip.show()
