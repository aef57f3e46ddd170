"""Turns taps and typing into presses, by what the waiting screen has offered.

The built-in module `touchscreen` is `fuss_tools.simulator.touchscreen.Touchscreen`.
"""

from __future__ import annotations

import touchscreen
from adafruit_ticks import ticks_diff, ticks_ms

from fuss_firmware.assets.texts import translate
from fuss_firmware.buttons import ANY_BUTTON, TAP, A, B, X, Y
from fuss_firmware.touch.hints import hints_on_screen
from fuss_firmware.touch.targets import nearest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Final

    from fuss_firmware.runtime.console import Console
    from fuss_firmware.touch.targets import Target

_DOUBLE_TAP_MS: Final = 350
_DOUBLE_TAP_PIXELS: Final = 12


class Offer:
    """What a screen takes besides its hints, for the length of one wait."""

    def __init__(
        self,
        targets: Sequence[Target] = (),
        miss: int | None = None,
        characters: Mapping[str, int] | None = None,
    ) -> None:
        """`miss` is the press for a tap on nothing, and `characters` has one for each key."""
        self.targets, self.miss, self.characters = list(targets), miss, characters or {}


class TouchInput:
    def __init__(self, console: Console) -> None:
        self._console, console.buttons.poll_touch = console, self.poll
        self.offer = Offer()  # for the next wait
        self._current = Offer()
        self._presses: list[int] = []  # what is left of the last tap's
        # Of the latest tap. A double one must not reach what its first half has brought up.
        self._point, self._tapped_at, self._page = (0, 0), ticks_ms(), console.canvas.page
        self._is_double = self._is_on_new_page = False
        self._last_press = TAP
        self._character = ""

    def begin_wait(self) -> None:
        self._current, self.offer = self.offer, Offer()

    def poll(self) -> int | None:
        """The next of a tap's presses, or TAP for a tap or a character that has just come."""
        if self._presses:
            return self._presses.pop(0)
        event = touchscreen.next_event()
        if event is None:
            return None
        now, self._character = ticks_ms(), event if isinstance(event, str) else ""
        if not self._character:
            moved = max(abs(event[0] - self._point[0]), abs(event[1] - self._point[1]))
            is_soon = 0 <= ticks_diff(now, self._tapped_at) < _DOUBLE_TAP_MS
            self._is_double = is_soon and moved <= _DOUBLE_TAP_PIXELS
            self._is_on_new_page = self._console.canvas.page is not self._page
            self._point, self._tapped_at, self._page = event, now, self._console.canvas.page
        self._console.buttons.pressed_at = now
        return TAP

    def early_press(self) -> int | None:
        """For a tap that ended an animation, when there were no hints to aim at."""
        targets = () if self._character else self._current.targets
        return self._first_press(nearest(targets, *self._point))

    def press_for_tap(self, usable: Sequence[int]) -> int | None:
        offer = self._current
        if self._character:
            return offer.characters.get(self._character)
        if self._is_double and self._is_on_new_page:
            return None
        hints = hints_on_screen(self._console)
        for hint in hints.values():  # one may have taken the place of another under the finger
            button = hint.presses[0]
            hint.ignores_double_tap = button in (B, X, Y) or button != self._last_press
        targets = offer.targets + [hint for hint in hints.values() if hint.presses[0] in usable]
        if target := nearest(targets, *self._point):
            return self._first_press(target)
        if offer.targets or offer.miss is not None:
            return offer.miss
        is_for_reading = translate("hint.next") in hints or list(hints) == [translate("hint.ok")]
        return A if is_for_reading or usable is ANY_BUTTON else None

    def _first_press(self, target: Target | None) -> int | None:
        if target is None or (target.ignores_double_tap and self._is_double):
            return None
        self._last_press, self._presses = target.presses[0], list(target.presses[1:])
        return self._last_press
