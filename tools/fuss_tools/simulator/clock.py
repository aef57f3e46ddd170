"""Simulated time."""

_TICKS_PERIOD = 1 << 29
FIRST_WRAP_MS = 1 << 16


class Clock:
    def __init__(self) -> None:
        self.now: float = 0  # milliseconds
        self._ticks_at_zero: float = 0

    def ticks_at(self, moment: float) -> int:
        """What `supervisor.ticks_ms` says at that moment."""
        return int((moment + self._ticks_at_zero) % _TICKS_PERIOD)

    def start_ticks_at(self, ticks: int) -> None:
        self._ticks_at_zero = ticks - self.now
