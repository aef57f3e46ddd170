"""CircuitPython's built-in modules, and of each only what has been read against its C source."""

import binascii
import io
import json
import traceback
import zlib
from functools import partial
from types import SimpleNamespace
from typing import Any

import adafruit_pixelbuf

from fuss_tools.simulator import bitmap, blinka, bus, i2c, keypad, layers, pins, pwm, structs
from fuss_tools.simulator.chip import Chip, ResetReason

_SHORTEST_SLEEP_MS = 0.1  # even a loop of sleep(0) takes time


class Restart(BaseException):
    """The firmware asked for a reset, or if not `hard`, for code.py to run again."""

    def __init__(self, hard: bool) -> None:
        self.hard = hard


def built_in_modules(chip: Chip) -> dict[str, Any]:
    displays, drive = chip.displays, chip.drive
    members: dict[str, dict[str, Any]] = {
        "adafruit_pixelbuf": {"PixelBuf": adafruit_pixelbuf.PixelBuf},
        "binascii": _some(binascii, "crc32 hexlify"),
        "bitmaptools": _some(bitmap, "readinto"),
        "board": {
            **chip.pins,
            **({"DISPLAY": chip.display} if chip.built_in_panel else {}),
            "board_id": chip.device.board_id,
        },
        "busdisplay": {"BusDisplay": displays.bus_display},
        "busio": {"SPI": bus.SPI, "I2C": partial(i2c.I2C, chip.panel)},
        "digitalio": _some(pins, "DigitalInOut Direction Pull"),
        "displayio": {
            **_some(layers, "Bitmap Group Palette TileGrid"),
            "release_displays": displays.release,
        },
        "fontio": _some(blinka.fontio, "Glyph"),
        "fourwire": {"FourWire": partial(displays.open_bus, bus.FourWire)},
        "gc": {"collect": lambda: None, "mem_free": lambda: 0},  # the heap is not simulated
        "i2cdisplaybus": {"I2CDisplayBus": partial(displays.open_bus, i2c.I2CDisplayBus)},
        "io": _some(io, "BytesIO"),
        "json": {"load": _load_json, "loads": _parse_json},
        "keypad": {"Keys": partial(keypad.Keys, chip), "Event": keypad.Event},
        "microcontroller": {
            "cpu": SimpleNamespace(reset_reason=chip.reset_reason),
            "nvm": chip.nvm,
            "reset": partial(_reset, chip),
            "ResetReason": ResetReason,
        },
        "micropython": {"const": lambda value: value},
        "neopixel_write": {"neopixel_write": chip.write_leds},
        "os": {**_some(drive, "listdir stat"), "urandom": chip.entropy.randbytes},
        "pwmio": _some(pwm, "PWMOut"),
        "rotaryio": _some(pins, "IncrementalEncoder"),
        "storage": _some(drive, "remount"),
        "struct": _some(structs, "calcsize pack pack_into unpack unpack_from"),
        "supervisor": {"ticks_ms": chip.ticks_ms, "runtime": chip.runtime, "reload": _reload},
        "time": {"sleep": partial(_sleep, chip)},
        "traceback": _some(traceback, "print_exception"),
        "vectorio": _some(layers, "Rectangle"),
        "zlib": _some(zlib, "decompress"),
    }
    return {name: SimpleNamespace(**values) for name, values in members.items()}


def _some(module: object, names: str) -> dict[str, Any]:
    return {name: getattr(module, name) for name in names.split()}


def _load_json(file: Any, /) -> Any:
    return _parse_json(file.read())


def _parse_json(text: Any, /) -> Any:
    try:
        return json.loads(text if isinstance(text, str) else str(text, "utf-8"))
    except ValueError:
        raise ValueError("syntax error in JSON") from None


def _sleep(chip: Chip, seconds: float, /) -> None:
    ms = int(1000 * seconds + 0.5)
    if ms < 0:
        raise ValueError("seconds must be >= 0")
    chip.sleep(ms or _SHORTEST_SLEEP_MS)


def _reset(chip: Chip) -> None:
    chip.halt()  # at once, so that no `with` on the way out can still close its file
    raise Restart(hard=True)


def _reload() -> None:
    raise Restart(hard=False)
