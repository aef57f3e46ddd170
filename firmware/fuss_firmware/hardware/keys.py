"""Buttons and the encoder, as one stream of presses."""

from __future__ import annotations

import keypad
from adafruit_ticks import ticks_diff

from fuss_firmware.buttons import NAMES, TURN_BACK, TURN_ON
from fuss_firmware.hardware import pin, wiring

_BOUNCE_MS = 40  # no finger presses twice this fast; a worn switch does


class Buttons:
    def __init__(self) -> None:
        wired = list(wiring("BUTTONS").items())
        self._buttons = [NAMES.index(name) for _, name in wired]
        self._down = [False] * len(wired)
        self._keys = keypad.Keys(
            [pin(name) for name, _ in wired],
            value_when_pressed=False,
            pull=True,
            interval=0.003,
            debounce_threshold=2,
        )
        self._keys.reset()  # or a key that is down already would go unreported
        self._event = keypad.Event()
        self._last_key = -1
        self.pressed_at = 0  # when the last press was made, which may be before it was polled
        self._encoder = None
        self._detents = 0
        if wiring("ENCODER"):
            from rotaryio import IncrementalEncoder

            first, second = wiring("ENCODER")
            self._encoder = IncrementalEncoder(pin(first), pin(second))

    def poll(self) -> int | None:
        """The next press, if there is one."""
        event, events = self._event, self._keys.events
        if events.overflowed:  # releases were lost, so start again from what is down now
            events.clear()
            self._down = [False] * len(self._down)
            self._keys.reset()
        while events.get_into(event):
            key = event.key_number
            self._down[key] = event.pressed
            since = ticks_diff(event.timestamp, self.pressed_at)
            if event.pressed and not (key == self._last_key and 0 <= since < _BOUNCE_MS):
                self._last_key, self.pressed_at = key, event.timestamp
                return self._buttons[key]
        if self._encoder and self._encoder.position != self._detents:
            onward = self._encoder.position > self._detents
            self._detents += 1 if onward else -1
            return TURN_ON if onward else TURN_BACK
        return None

    def has(self, button: int) -> bool:
        return button in self._buttons

    def any_held(self) -> bool:
        """As of the last `poll`."""
        return any(self._down)

    def is_held(self, button: int) -> bool:
        """As of the last `poll`."""
        return any(down and name == button for down, name in zip(self._down, self._buttons))
