"""One LED on three PWM pins, standing in for a strip of one NeoPixel."""

from __future__ import annotations

from pwmio import PWMOut

from fuss_firmware.hardware import pin


class RgbLed:
    def __init__(self, names: tuple[str, ...]) -> None:
        # A pin may share its PWM slice with the backlight, which runs at this frequency.
        self._channels = [PWMOut(pin(name), frequency=50000) for name in names]
        self._colour = 0
        self.brightness = 1.0

    def __setitem__(self, _index: int, colour: int) -> None:
        self._colour = colour

    def show(self) -> None:
        for channel, shift in zip(self._channels, (16, 8, 0)):
            channel.duty_cycle = int((self._colour >> shift & 0xFF) * 257 * self.brightness)
