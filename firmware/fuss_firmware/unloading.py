"""Play stays in memory. Everything else is imported when needed, and dropped again."""

from __future__ import annotations

import sys

# What the title and most of its menus need, and need not load again on the way back.
TITLE = ("screens", "screens.routes", "screens.title", "ui.dialogs", "ui.menu", "ui.page")
COACH = ("coach", "coach_features", "coach_weights")

_resident: list[str] = []


def keep_loaded_modules() -> None:
    _resident.extend(sys.modules)


def unload_screens(keep: tuple[str, ...] = ()) -> None:
    for name in list(sys.modules):
        if name not in _resident and name.partition(".")[2] not in keep:
            del sys.modules[name]
            package, _, leaf = name.rpartition(".")
            if package in sys.modules:
                delattr(sys.modules[package], leaf)
