"""Runs the game, and samples the heap at each refresh and while the coach thinks.

Drawing uses no heap and most of the emulator's time, so here a refresh draws nothing.
"""

from __future__ import annotations

import gc

from fuss_firmware.hardware.keys import Buttons
from fuss_firmware.runtime import runner
from fuss_firmware.runtime.console import Console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_least_free = 1 << 29
_polls_since_idle = 0
_poll, _idle, _wait_for_press = Buttons.poll, Console.idle, Console.wait_for_press


def _sample(_: object = None) -> None:
    global _least_free
    gc.collect()
    _least_free = min(_least_free, gc.mem_free())  # type: ignore[attr-defined]


def _sampled_poll(buttons: Buttons) -> int | None:
    """The coach polls for a press that cancels it, and is never idle in between."""
    global _polls_since_idle
    _polls_since_idle += 1
    if _polls_since_idle % 8 == 0:
        _sample()
    return _poll(buttons)


def _counted_idle(console: Console) -> None:
    global _polls_since_idle
    _polls_since_idle = 0
    _idle(console)


def _reported_wait(*arguments: Any, **options: Any) -> int:
    _sample()
    print("least free", _least_free, "bytes")
    return _wait_for_press(*arguments, **options)


Buttons.poll = _sampled_poll  # type: ignore[assignment]
Console.refresh, Console.idle = _sample, _counted_idle  # type: ignore[assignment]
Console.wait_for_press = _reported_wait  # type: ignore[method-assign]
runner.run()
