"""Adafruit's port of `displayio` to CPython, loaded without the hardware that it expects."""

import importlib
import sys
from types import ModuleType
from typing import Any

# Blinka's own versions of these would probe this computer for GPIO hardware, for the sake of
# class names that displayio uses only in annotations.
_UNWANTED = {"busio": ("SPI", "I2C"), "digitalio": (), "microcontroller": ("Pin",)}
_WANTED = ("displayio", "busdisplay", "fourwire", "fontio", "vectorio", "bitmaptools")


def _load() -> list[Any]:
    placeholders = [name for name in _UNWANTED if name not in sys.modules]
    for name in placeholders:
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(dict.fromkeys(_UNWANTED[name], object))
    try:
        return [importlib.import_module(name) for name in _WANTED]
    finally:
        for name in placeholders:
            del sys.modules[name]


displayio, busdisplay, fourwire, fontio, vectorio, bitmaptools = _load()
displayio._stop_background()  # the simulator's clock is its own, so nothing refreshes by itself


def draw_quickly(*subclasses: type) -> None:
    """Blinka keeps its fast loops for its own exact classes. Let these take their places."""
    for module in (displayio._tilegrid, vectorio._vectorshape):
        vars(module).update({subclass.__name__: subclass for subclass in subclasses})
