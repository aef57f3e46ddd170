"""One RGB LED, or a few plain ones, standing in for a strip of NeoPixels."""

from __future__ import annotations

from pwmio import PWMOut

from fuss_firmware.hardware import pin, wiring


class PwmLeds:
    def __init__(self, names: tuple[str, ...]) -> None:
        self._dark = 0xFFFF if wiring("LEDS_INVERTED") else 0
        # A pin may share its PWM slice with the backlight, which runs at this frequency.
        self._channels = [
            PWMOut(pin(name), duty_cycle=self._dark, frequency=50000) for name in names
        ]
        self._is_rgb = bool(wiring("RGB_LED"))
        self.brightness = 1.0

    def __setitem__(self, index: int, colour: int) -> None:
        levels = colour.to_bytes(3, "big")
        if not self._is_rgb:
            levels = bytes((max(levels),))
        for channel, level in zip(self._channels[index:], levels):
            channel.duty_cycle = int(level * 257 * self.brightness) ^ self._dark

    def show(self) -> None:
        pass  # they show at once
