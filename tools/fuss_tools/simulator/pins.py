"""Pins, and the small peripherals that claim them."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(eq=False)
class Pin:
    name: str
    in_use: bool = False
    pressed: bool = False
    duty_cycle: int = 0
    frequency: int = 0

    def claim(self) -> "Pin":
        if self.in_use:
            raise ValueError(f"{self.name} in use")
        self.in_use = True
        return self


class DigitalInOut:
    def __init__(self, pin: Pin) -> None:
        self.pin = pin.claim()
        self.direction = "input"
        self.value = False

    def switch_to_output(self, value: bool = False) -> None:
        self.direction, self.value = "output", value


class PwmOut:
    def __init__(self, pin: Pin, *, frequency: int = 500, variable_frequency: bool = False) -> None:
        self._pin, self._variable = pin.claim(), variable_frequency
        pin.frequency = frequency

    @property
    def duty_cycle(self) -> int:
        return self._pin.duty_cycle

    @duty_cycle.setter
    def duty_cycle(self, value: int) -> None:
        if not isinstance(value, int) or not 0 <= value <= 0xFFFF:
            raise ValueError("duty_cycle must be 0-65535")
        self._pin.duty_cycle = value

    @property
    def frequency(self) -> int:
        return self._pin.frequency

    @frequency.setter
    def frequency(self, value: int) -> None:
        if not self._variable or value <= 0:
            raise ValueError("Invalid frequency")
        self._pin.frequency = value


class Encoder:
    def __init__(self, *pins: Pin) -> None:
        self.pins = [pin.claim() for pin in pins]
        self.position = 0


@dataclass
class Event:
    key_number: int = 0
    pressed: bool = True
    timestamp: int = 0


class Keys:
    """`keypad.Keys`, which is also its own queue of events. Debouncing is left to the firmware."""

    _QUEUE_LENGTH = 64

    def __init__(self, pins: Sequence[Pin], ticks: Callable[[], int]) -> None:
        self._pins, self._ticks = [pin.claim() for pin in pins], ticks
        self._queue: deque[Event] = deque()
        self.events = self
        self.overflowed = False
        self.reset()

    def reset(self) -> None:
        self._known = [False] * len(self._pins)
        self.scan()

    def scan(self) -> None:
        for number, pin in enumerate(self._pins):
            if pin.pressed != self._known[number]:
                self._known[number] = pin.pressed
                if len(self._queue) < self._QUEUE_LENGTH:
                    self._queue.append(Event(number, pin.pressed, self._ticks()))
                else:
                    self.overflowed = True

    def clear(self) -> None:
        self._queue.clear()
        self.overflowed = False

    def get_into(self, event: Event) -> bool:
        if not self._queue:
            return False
        vars(event).update(vars(self._queue.popleft()))
        return True
