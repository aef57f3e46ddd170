"""Time passes only while the firmware sleeps, and only as far as the shell lets it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_TICKS_PERIOD = 1 << 29
_FIRST_WRAP_MS = 1 << 16


class Clock:
    def __init__(self, wait_for_more: Callable[[], None]) -> None:
        self._wait_for_more = wait_for_more
        self._now = self._deadline = 0

    def allow(self, ms: int) -> None:
        self._deadline = self._now + ms

    def ticks_ms(self) -> int:
        return (self._now - _FIRST_WRAP_MS) % _TICKS_PERIOD

    def sleep(self, seconds: float) -> None:
        wake = self._now + max(1, int(1000 * seconds + 0.5))
        while wake >= self._deadline:
            self._now = self._deadline
            self._wait_for_more()
        self._now = wake
