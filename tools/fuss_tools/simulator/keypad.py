"""`keypad`: keys are scanned now and then, and a change counts once it has lasted."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from fuss_tools.simulator.arguments import in_range
from fuss_tools.simulator.clock import Clock
from fuss_tools.simulator.pins import Peripheral, Pin, Pull, free_pin

_TICKS_A_SECOND = 1024


@dataclass
class Event:
    key_number: int = 0
    pressed: bool = True
    timestamp: int = field(default=0, compare=False)

    @property
    def released(self) -> bool:
        return not self.pressed


class EventQueue:
    def __init__(self, length: int, catch_up: Callable[[], None]) -> None:
        self._length, self._catch_up = length, catch_up
        self._events: deque[Event] = deque()
        self._overflowed = False

    @property
    def overflowed(self) -> bool:
        self._catch_up()
        return self._overflowed

    def __len__(self) -> int:
        self._catch_up()
        return len(self._events)

    def get(self) -> Event | None:
        self._catch_up()
        return self._events.popleft() if self._events else None

    def get_into(self, event: Event, /) -> bool:
        if oldest := self.get():
            vars(event).update(vars(oldest))
        return oldest is not None

    def clear(self) -> None:
        self._catch_up()
        self._events.clear()
        self._overflowed = False

    def _record(self, event: Event) -> None:
        if len(self._events) < self._length:
            self._events.append(event)
        else:
            self._overflowed = True


class Keys(Peripheral):
    """Scans are worked out afterwards, when the queue is read or before a pin changes."""

    def __init__(
        self,
        clock: Clock,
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
        self._claim(*map(free_pin, pins))
        for pin in self._pins if pull else ():
            pin.pull = Pull.DOWN if value_when_pressed else Pull.UP
        self.key_count = len(self._pins)
        self._clock, self._high_when_pressed = clock, bool(value_when_pressed)
        self._interval_ms = max(1, int(interval * _TICKS_A_SECOND)) * 1000 / _TICKS_A_SECOND
        # A change is reported as its key's count reaches zero. A new count starts there, so a key
        # that is already down is never reported as pressed.
        self._counts = [0] * self.key_count
        self._scan(clock.now)

    def reset(self) -> None:
        self._catch_up()
        self._counts = [-self._threshold] * self.key_count
        self._scan(self._clock.now)

    def _catch_up(self) -> None:
        while not self._at_rest and self._next_scan <= self._clock.now:
            self._scan(self._next_scan)

    def _scan(self, moment: float) -> None:
        self._next_scan, self._at_rest = moment + self._interval_ms, True
        for key, pin in enumerate(self._pins):
            pressed = pin.reads_high == self._high_when_pressed
            step = 1 if pressed else -1
            if self._counts[key] != step * self._threshold:
                self._at_rest = False
                self._counts[key] += step
                if self._counts[key] == 0:
                    self._counts[key] = step * self._threshold
                    self.events._record(Event(key, pressed, self._clock.ticks_at(moment)))

    def _expect_change(self) -> None:
        self._catch_up()
        if self._at_rest:  # the scans since then have found nothing new
            missed = (self._clock.now - self._next_scan) // self._interval_ms + 1
            self._next_scan += missed * self._interval_ms
            self._at_rest = False


def press(pin: Pin, down: bool) -> None:
    if isinstance(pin.owner, Keys):
        pin.owner._expect_change()
    pin.pressed = down
