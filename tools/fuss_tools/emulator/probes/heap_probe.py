"""Runs the game, and samples the heap at each refresh, picture load and thought of the coach.

Drawing uses no heap and most of the emulator's time, so here a refresh draws nothing.
"""

from __future__ import annotations

import gc
import zlib

from fuss_firmware.assets import sprites
from fuss_firmware.runtime import runner
from fuss_firmware.runtime.console import Console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_least = [1 << 29]
_polls_without_rest = [0]
_console: Any = Console
_poll, _rest, _press = _console.poll, _console.idle, _console.wait_for_press


def _free() -> int:
    gc.collect()
    free: int = gc.mem_free()  # type: ignore[attr-defined]
    _least[0] = min(_least[0], free)
    return free


class _Unpacker:
    def decompress(self, packed: bytes) -> bytes:
        pixels = zlib.decompress(packed)
        _free()
        return pixels


def _measured_poll(console: Console) -> Any:
    _polls_without_rest[0] += 1
    if _polls_without_rest[0] % 8 == 0:
        _free()
    return _poll(console)


def _counted_rest(console: Console) -> None:
    _polls_without_rest[0] = 0
    _rest(console)


def _measured_press(*arguments: Any, **options: Any) -> Any:
    print("heap", _free(), _least[0], "bytes")
    return _press(*arguments, **options)


_console.refresh, _console.poll = lambda _: _free(), _measured_poll
_console.idle, _console.wait_for_press = _counted_rest, _measured_press
sprites.zlib = _Unpacker()  # type: ignore[attr-defined, assignment]
runner.run()
