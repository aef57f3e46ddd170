"""`keypad`: keys are scanned at an interval, and debounced."""

from collections.abc import Sequence

from fuss_tools.simulator.arguments import in_range
from fuss_tools.simulator.chip import Chip
from fuss_tools.simulator.key_events import EventQueue
from fuss_tools.simulator.pins import Peripheral, Pin, Pull, require_free

_TICKS_PER_SECOND = 1024


class Keys(Peripheral):
    """Scans are worked out afterwards, when the queue is read or before a pin changes."""

    def __init__(
        self,
        chip: Chip,
        /,
        pins: Sequence[Pin],
        *,
        value_when_pressed: bool,
        pull: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
        debounce_threshold: int = 1,
    ) -> None:
        if interval < 0:
            raise ValueError("interval must be >= 0")
        self.events = EventQueue(in_range(max_events, 1, 1 << 30, "max_events"), self._catch_up)
        self._threshold = in_range(debounce_threshold, 1, 127, "debounce_threshold")
        self._claim(*map(require_free, pins))
        if pull:
            for pin in self._pins:
                pin.pull = Pull.DOWN if value_when_pressed else Pull.UP
        self.key_count = len(self._pins)
        self._chip = chip
        self._high_when_pressed = bool(value_when_pressed)
        self._interval_ms = max(1, int(interval * _TICKS_PER_SECOND)) * 1000 / _TICKS_PER_SECOND
        # A change is reported as its key's count reaches zero. A new count starts there, so a key
        # that is already down is never reported as pressed.
        self._counts = [0] * self.key_count
        self._scan(chip.now)

    def reset(self) -> None:
        self._catch_up()
        self._counts = [-self._threshold] * self.key_count
        self._scan(self._chip.now)

    def _catch_up(self) -> None:
        while not self._stable and self._next_scan <= self._chip.now:
            self._scan(self._next_scan)

    def _scan(self, moment: float) -> None:
        self._next_scan, self._stable = moment + self._interval_ms, True
        for key, pin in enumerate(self._pins):
            pressed = pin.reads_high == self._high_when_pressed
            step = 1 if pressed else -1
            if self._counts[key] != step * self._threshold:
                self._stable = False
                self._counts[key] += step
                if self._counts[key] == 0:
                    self._counts[key] = step * self._threshold
                    self.events.record(key, pressed, self._chip.ticks_at(moment))

    def _expect_change(self) -> None:
        self._catch_up()
        if self._stable:  # the scans since then have found nothing new
            missed = (self._chip.now - self._next_scan) // self._interval_ms + 1
            self._next_scan += missed * self._interval_ms
            self._stable = False


def press(pin: Pin, down: bool) -> None:
    if isinstance(pin.owner, Keys):
        pin.owner._expect_change()
    pin.pressed = down
