"""Screens that are seldom used are imported when needed, and dropped again to free their memory."""

from __future__ import annotations

import sys

_resident: list[str] = []


def keep_loaded_modules() -> None:
    _resident.extend(sys.modules)


def unload_screens() -> None:
    for name in list(sys.modules):
        if name not in _resident:
            del sys.modules[name]
            package, _, leaf = name.rpartition(".")
            if package in sys.modules:
                delattr(sys.modules[package], leaf)
