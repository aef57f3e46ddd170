"""Buttons and the encoder, as one stream of presses."""

from __future__ import annotations

import keypad
from adafruit_ticks import ticks_diff

from fuss_firmware.built import TOUCH
from fuss_firmware.buttons import ANTICLOCKWISE, CLOCKWISE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Final

    from rotaryio import IncrementalEncoder

_BOUNCE_MS: Final = 40  # no finger presses twice this fast; a worn switch does


class Buttons:
    def __init__(
        self, keys: keypad.Keys, buttons: list[int], encoder: IncrementalEncoder | None
    ) -> None:
        """`buttons` says which each of the `keys` is."""
        self._keys, self._buttons, self._encoder = keys, buttons, encoder
        self.down = [False] * len(buttons)  # by key, as of the last `poll`
        self._event = keypad.Event()
        self.last_key = -1  # the number of the key that was pressed last
        self._detents = 0
        self.pressed_at = 0  # when the last press was made, which may be before it was polled
        if TOUCH:
            self.poll_touch: Callable[[], int | None] = lambda: None

    def poll(self) -> int | None:
        """The next press, if there is one."""
        if TOUCH and (touched := self.poll_touch()) is not None:
            return touched
        event, events = self._event, self._keys.events
        if events.overflowed:  # releases were lost, so start again from what is down now
            events.clear()
            self.down = [False] * len(self.down)
            self._keys.reset()
        while events.get_into(event):
            key = event.key_number
            self.down[key] = event.pressed
            since = ticks_diff(event.timestamp, self.pressed_at)
            if event.pressed and not (key == self.last_key and 0 <= since < _BOUNCE_MS):
                self.last_key, self.pressed_at = key, event.timestamp
                return self._buttons[key]
        if self._encoder and self._encoder.position != self._detents:
            onward = self._encoder.position > self._detents
            self._detents += 1 if onward else -1
            return CLOCKWISE if onward else ANTICLOCKWISE
        return None

    def has(self, button: int) -> bool:
        return button in self._buttons

    def any_held(self) -> bool:
        """As of the last `poll`."""
        return any(self.down)

    def is_held(self, button: int) -> bool:
        """As of the last `poll`."""
        return any(down and name == button for down, name in zip(self.down, self._buttons))
