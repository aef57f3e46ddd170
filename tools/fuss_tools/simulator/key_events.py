"""`keypad.Event` and `EventQueue`. The web page runs this file too."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Event:
    def __init__(self, key_number: int = 0, pressed: bool = True) -> None:
        self.key_number, self.pressed = key_number, pressed
        self.timestamp = 0


class EventQueue:
    """It calls `catch_up` before it is read, for the keys to record what has happened since."""

    def __init__(self, length: int, catch_up: Callable[[], None]) -> None:
        self._length, self._catch_up = length, catch_up
        self._events: list[tuple[int, bool, int]] = []
        self._overflowed = False

    @property
    def overflowed(self) -> bool:
        self._catch_up()
        return self._overflowed

    def get_into(self, event: Event, /) -> bool:
        self._catch_up()
        if not self._events:
            return False
        event.key_number, event.pressed, event.timestamp = self._events.pop(0)
        return True

    def clear(self) -> None:
        self._catch_up()
        self._events.clear()
        self._overflowed = False

    def record(self, key_number: int, pressed: bool, timestamp: int) -> None:
        if len(self._events) < self._length:
            self._events.append((key_number, pressed, timestamp))
        else:
            self._overflowed = True
