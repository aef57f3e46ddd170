"""Runs files from the simulated drive, with CircuitPython's built-in modules.

Each module has only the members that the game or a library uses, checked against its C source.
"""

import __future__

import binascii
import builtins
import json
import struct
import traceback
import zlib
from collections.abc import Sequence
from functools import cache, partial
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

import adafruit_pixelbuf

from fuss_tools.simulator import bus, displayio, keypad, pins
from fuss_tools.simulator.chip import Chip, ResetReason
from fuss_tools.simulator.key_events import Event

_SEARCH_PATH = ("", "lib/")
_IMPORT_MS = 1  # any import takes longer on the chip, and keys are scanned meanwhile

_SHORTEST_SLEEP_MS = 0.1  # even a loop of sleep(0) takes time


@cache
def _compiled(source: bytes, path: str) -> CodeType:
    # CircuitPython never evaluates an annotation.
    code: CodeType = compile(source, path, "exec", __future__.annotations.compiler_flag)
    return code


class Interpreter:
    def __init__(self, chip: Chip) -> None:
        self.modules: dict[str, ModuleType] = {}
        self._chip, self._files = chip, chip.drive.files
        implementation = SimpleNamespace(name="circuitpython", version=(10, 2, 1))
        self._built_in = {
            **_built_in_modules(chip),
            "sys": SimpleNamespace(
                modules=self.modules, stdout=chip.serial, implementation=implementation
            ),
            "__future__": __future__,
        }
        self._builtins = {
            **vars(builtins),
            "__import__": self._import,
            "open": chip.drive.open,
            "print": partial(print, file=chip.serial),
        }

    def run(self, *candidates: str) -> None:
        """Run the first of these files that exists."""
        for path in candidates:
            if path in self._files:
                self._execute(ModuleType("__main__"), path)
                return

    def _execute(self, module: ModuleType, path: str) -> None:
        vars(module).update(__builtins__=self._builtins, __file__=path)
        exec(_compiled(self._files[path], path), vars(module))

    def _import(
        self,
        name: str,
        _globals: Any = None,
        _locals: Any = None,
        fromlist: Sequence[str] = (),
        _level: int = 0,
    ) -> Any:
        module = self._load(name)
        for member in fromlist or ():
            if not hasattr(module, member):
                self._load(f"{name}.{member}")
        return module if fromlist else self._load(name.partition(".")[0])

    def _load(self, name: str) -> Any:
        if name in self._built_in or name in self.modules:
            return self._built_in.get(name) or self.modules[name]
        package, _, leaf = name.rpartition(".")
        parent = self._load(package) if package else None
        stem = name.replace(".", "/")
        paths = [f"{top}{stem}{end}" for top in _SEARCH_PATH for end in ("/__init__.py", ".py")]
        path = next((path for path in paths if path in self._files), None)
        folders = tuple(f"{top}{stem}/" for top in _SEARCH_PATH)
        if path is None and not any(file.startswith(folders) for file in self._files):
            raise ImportError(f"no module named '{name}'")
        self._chip.now += _IMPORT_MS
        module = self.modules[name] = ModuleType(name)
        try:
            if path:  # a package needs no __init__.py
                self._execute(module, path)
        except BaseException:
            del self.modules[name]
            raise
        if parent:
            setattr(parent, leaf, module)
        return module


class Restart(BaseException):
    """The firmware asked for a reset, or if not `hard`, for code.py to run again."""

    def __init__(self, hard: bool) -> None:
        self.hard = hard


def _built_in_modules(chip: Chip) -> dict[str, Any]:
    displays, drive = chip.displays, chip.drive
    members: dict[str, dict[str, Any]] = {
        "adafruit_pixelbuf": {"PixelBuf": adafruit_pixelbuf.PixelBuf},
        "binascii": _pick(binascii, "crc32 hexlify"),
        "board": {
            **chip.pins,
            **({"DISPLAY": chip.display} if chip.built_in_panel else {}),
            "board_id": chip.device.board_id,
        },
        "busdisplay": {"BusDisplay": displays.bus_display},
        "busio": {"SPI": bus.SPI, "I2C": partial(bus.I2C, chip.panel)},
        "digitalio": _pick(pins, "DigitalInOut Direction Pull"),
        "displayio": {
            **_pick(displayio, "Bitmap Group Palette TileGrid"),
            "release_displays": displays.release,
        },
        "fontio": _pick(displayio, "Glyph"),
        "fourwire": {"FourWire": partial(displays.open_bus, bus.FourWire)},
        "gc": {"collect": lambda: None, "mem_free": lambda: 0},  # the heap is not simulated
        "i2cdisplaybus": {"I2CDisplayBus": partial(displays.open_bus, bus.I2CDisplayBus)},
        "json": {"loads": _parse_json},
        "keypad": {"Keys": partial(keypad.Keys, chip), "Event": Event},
        "microcontroller": {
            "cpu": SimpleNamespace(reset_reason=chip.reset_reason),
            "nvm": chip.nvm,
            "reset": partial(_reset, chip),
            "ResetReason": ResetReason,
        },
        "micropython": {"const": lambda value: value},
        "neopixel_write": {"neopixel_write": chip.write_leds},
        "os": {**_pick(drive, "listdir stat"), "urandom": chip.entropy.randbytes},
        "pwmio": _pick(pins, "PWMOut"),
        "rotaryio": _pick(pins, "IncrementalEncoder"),
        "storage": _pick(drive, "remount"),
        "struct": {
            "calcsize": _calcsize,
            "pack": _pack,
            "unpack": _unpack,
            "unpack_from": _unpack_from,
        },
        "supervisor": {"ticks_ms": chip.ticks_ms, "runtime": chip.runtime, "reload": _reload},
        "time": {"sleep": partial(_sleep, chip), "monotonic_ns": lambda: int(chip.now * 1e6)},
        "traceback": _pick(traceback, "print_exception"),
        "zlib": _pick(zlib, "decompress"),
    }
    if chip.device.screen.touch:
        members["touchscreen"] = _pick(chip.touchscreen, "next_event want_text")
    return {name: SimpleNamespace(**values) for name, values in members.items()}


def _pick(module: object, names: str) -> dict[str, Any]:
    return {name: getattr(module, name) for name in names.split()}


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


@cache
def _struct(text: str) -> struct.Struct:
    """In CircuitPython a long has 32 bits, and some typecodes are missing."""
    if set(text) & set("?cnNp"):
        raise ValueError("bad typecode")
    return struct.Struct(text.replace("l", "i").replace("L", "I"))


def _calcsize(layout: str, /) -> int:
    return _struct(layout).size


def _pack(layout: str, /, *values: Any) -> bytes:
    try:
        return _struct(layout).pack(*values)
    except struct.error as error:
        if "<= number <=" in str(error) or "out of range" in str(error):
            raise OverflowError("value must fit in its bytes") from error
        raise TypeError(str(error)) from error


def _unpack(layout: str, buffer: Any, /) -> tuple[Any, ...]:
    view = memoryview(buffer)
    if view.nbytes != _calcsize(layout):
        raise RuntimeError("buffer size must match format")
    return _struct(layout).unpack(view)


def _unpack_from(layout: str, /, buffer: Any, offset: int = 0) -> tuple[Any, ...]:
    view = memoryview(buffer)
    start = offset + view.nbytes if offset < 0 else offset
    if not 0 <= start <= view.nbytes - _calcsize(layout):
        raise RuntimeError("buffer too small")
    return _struct(layout).unpack_from(view, offset)
