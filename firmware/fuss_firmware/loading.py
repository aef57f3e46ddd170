"""What is loaded at start-up stays. Anything later is dropped again before the next screen."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_resident: list[str] = []


def claim_heap() -> object:
    """CircuitPython grows its heap in separate pieces, and only after collecting in vain.

    One large list makes it one large piece, which stays for as long as the result is kept.
    """
    room = [None] * (gc.mem_free() // 5)  # type: ignore[attr-defined]
    room.clear()
    return room


def load(name: str) -> Any:
    __import__(name)
    return sys.modules[name]


def keep_what_is_loaded() -> None:
    _resident.extend(sys.modules)


def unload_the_rest() -> None:
    for name in [name for name in sys.modules if name not in _resident]:
        del sys.modules[name]
        package, _, leaf = name.rpartition(".")
        if package in sys.modules:
            delattr(sys.modules[package], leaf)
    gc.collect()
