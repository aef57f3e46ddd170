"""`keypad`. The browser has debounced the keys already, so each change is an event at once."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any


class Event:
    def __init__(self, key_number: int = 0, pressed: bool = True) -> None:
        self.key_number, self.pressed, self.timestamp = key_number, pressed, 0

    @property
    def released(self) -> bool:
        return not self.pressed


class EventQueue:
    def __init__(self, length: int) -> None:
        self._length = length
        self.clear()

    def __len__(self) -> int:
        return len(self._events)

    def clear(self) -> None:
        self._events: list[tuple[int, bool, int]] = []
        self.overflowed = False

    def get(self) -> Event | None:
        event = Event()
        return event if self.get_into(event) else None

    def get_into(self, event: Event) -> bool:
        if not self._events:
            return False
        event.key_number, event.pressed, event.timestamp = self._events.pop(0)
        return True

    def record(self, key_number: int, pressed: bool, timestamp: int) -> None:
        if len(self._events) < self._length:
            self._events.append((key_number, pressed, timestamp))
        else:
            self.overflowed = True


class Switches:
    """The buttons themselves, which outlive each `Keys` that watches them."""

    def __init__(self, ticks_ms: Callable[[], int]) -> None:
        self.down: set[str] = set()
        self._ticks_ms = ticks_ms
        self._keys: Keys | None = None

    def watch(self, pins: Sequence[str], max_events: int = 64, **_scanning: Any) -> Keys:
        """`keypad.Keys`."""
        self._keys = Keys(self, list(pins), max_events)
        return self._keys

    def move(self, pin: str, down: bool) -> None:
        (self.down.add if down else self.down.discard)(pin)
        if self._keys and pin in self._keys.pins:
            self._keys.events.record(self._keys.pins.index(pin), down, self._ticks_ms())


class Keys:
    def __init__(self, switches: Switches, pins: list[str], max_events: int) -> None:
        self._switches, self.pins, self.key_count = switches, pins, len(pins)
        self.events = EventQueue(max_events)

    def reset(self) -> None:
        """Report anew each key that is down."""
        for pin in self.pins:
            if pin in self._switches.down:
                self._switches.move(pin, True)
