"""Plays notes while the game goes on. Each effect and screen has its own tunes."""

from __future__ import annotations

from adafruit_ticks import ticks_add, ticks_less, ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Final

    from digitalio import DigitalInOut
    from pwmio import PWMOut

ALIEN_NOTES = (262, 330, 392, 523, 196, 659)

_NOTE_MS: Final = 70


def alarm(level: int) -> Sequence[int]:
    """Three rising notes, higher for each level."""
    return [440 + 70 * level + 90 * note for note in range(3)]


class Sound:
    def __init__(self, speaker: PWMOut | None, amplifier: DigitalInOut | None) -> None:
        self.speaker, self._amplifier = speaker, amplifier
        self.enabled = True
        self._notes: list[int] = []
        self._note_ends: int | None = None

    def play(self, notes: Sequence[int]) -> None:
        if notes and self.enabled and self.speaker:
            self._notes = list(notes)
            self._note_ends = ticks_ms()

    def tick(self, now: int) -> None:
        if self._note_ends is not None and not ticks_less(now, self._note_ends):
            self._note_ends = ticks_add(now, _NOTE_MS) if self._notes else None
            self._sound(self._notes.pop(0) if self._notes else 0)

    def stop(self) -> None:
        if self._note_ends is not None:
            self._notes, self._note_ends = [], None
            self._sound(0)

    def _sound(self, frequency: int) -> None:
        if self.speaker:
            if frequency:
                self.speaker.frequency = frequency
            self.speaker.duty_cycle = 0x4000 if frequency else 0
        if self._amplifier:
            self._amplifier.value = bool(frequency)
