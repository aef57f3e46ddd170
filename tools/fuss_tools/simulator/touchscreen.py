"""The built-in module `touchscreen`, which the web page and the simulator's window both offer."""

from __future__ import annotations

_MOST_EVENTS = 16


class Touchscreen:
    def __init__(self) -> None:
        self._events: list[tuple[int, int] | str] = []
        self.wants_text = False  # then a key such as A is a letter, and not a button

    def add(self, event: tuple[int, int] | str) -> None:
        """A tap on a pixel, or a typed character."""
        if len(self._events) < _MOST_EVENTS:
            self._events.append(event)

    def next_event(self) -> tuple[int, int] | str | None:
        return self._events.pop(0) if self._events else None

    def want_text(self, wanted: bool) -> None:
        self.wants_text = wanted
