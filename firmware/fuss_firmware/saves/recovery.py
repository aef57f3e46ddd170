"""Choosing between the sector and a safety copy that a power cut has left behind."""

from __future__ import annotations

from fuss_firmware.saves import log
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.rewrite import is_flawless


def was_being_replaced(sector: bytes, image: bytes) -> bool:
    """A cut leaves its marks. A sector without any is as new as the copy, or newer."""
    if log.format_of(image) == 1:  # its header went first, and play could go on after it
        if sector.startswith(image):
            return False
        if image.startswith(sector[: log.used(sector)]):
            return True
    return not is_flawless(sector) and not _has_moved_on(sector, image)


def _has_moved_on(sector: bytes, image: bytes) -> bool:
    """Play goes on while a damaged folder hides the copy, and a new UF2 brings the copy back."""
    now, then = _tallies(sector), _tallies(image)
    return any(now[which] > then[which] for which in range(len(now)))


def _tallies(sector: bytes) -> list[int]:
    """Numbers that only play can raise. A cut can at most uncover an earlier, lower one."""
    fact = Contents(sector).fact
    values = fact(log.PLAYED)[: log.COUNT_SIZE], fact(log.PUZZLES), fact(log.LESSONS)
    return [int.from_bytes(value, "little") for value in values]
