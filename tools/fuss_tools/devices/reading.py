"""Finds a device file, and reads its values without running it."""

import ast
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import fuss_firmware
from fuss_tools.devices.contradictions import contradictions, doubts
from fuss_tools.devices.device import Device
from fuss_tools.devices.values import check_values
from fuss_tools.errors import FussError, did_you_mean, quoted, warn
from fuss_tools.inputs import is_file, lookalike_hint, plain_stem
from fuss_tools.typed_files import read_text

DEFAULT_DEVICE = "pico-lcd13"

_SHIPPED = Path(fuss_firmware.__file__).parent / "devices"
_LONGEST = 65_000  # the device has to compile it
_REQUIRED = {"BOARD_ID": str, "SCREEN": tuple, "BUTTONS": dict}
_OPTIONAL = {
    "TITLE": str,
    "BOOTLOADER": str,
    "MONO": bool,
    "ST7789_PINS": dict,
    "ST7789_PANEL": dict,
    "ENCODER": tuple,
    "NEOPIXEL": str,
    "LED_COUNT": int,
    "LED_ORDER": str,
    "RGB_LED": tuple,
    "KEY_LEDS": dict,
    "KEY_LEGEND": tuple,
    "SPEAKER": str,
    "SPEAKER_ENABLE": str,
}


def _shipped_paths() -> dict[str, Path]:
    return {path.stem.replace("_", "-"): path for path in sorted(_SHIPPED.glob("[a-z]*.py"))}


def shipped_devices() -> list[Device]:
    return [find_device(name) for name in _shipped_paths()]


def find_device(name: str) -> Device:
    """A device that comes with the game, by name, or a maker's own file."""
    shipped = _shipped_paths()
    key = name.lower().replace("_", "-")
    if key in shipped:
        return replace(parse_device(key, read_text(shipped[key]), name), is_shipped=True)
    if name.lower().endswith(".py") or is_file(Path(name)):
        return parse_device(plain_stem(Path(name)), read_text(Path(name)), name)
    raise FussError(
        f"there is no device {quoted(name)}; choose from {', '.join(shipped)}, "
        "or give your own device file (see docs/devices.md)" + lookalike_hint(Path(name))
    )


def parse_device(name: str, source: str, origin: str) -> Device:
    """`origin` is what messages call the file."""
    try:
        device = Device(name, source, _read_values(source, origin))
        check_values(device)
    except FussError as error:
        raise FussError(f"{origin}: {error}") from error
    if problems := list(contradictions(device)):
        raise FussError("\n".join(f"{origin}: {problem}" for problem in problems))
    for doubt in doubts(device):
        warn(f"{origin}: {doubt}")
    return device


def _read_values(source: str, origin: str) -> dict[str, Any]:
    if len(source) > _LONGEST:
        raise FussError(f"too long for a device file; the limit is {_LONGEST:,} characters")
    try:
        module = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise FussError(f"not a device file: {error}") from error
    kinds = _REQUIRED | _OPTIONAL
    values: dict[str, Any] = {}
    for statement in module.body[ast.get_docstring(module) is not None :]:
        key, value = _assignment(statement)
        if key not in kinds:
            nearest = did_you_mean(key, map(str.lower, kinds), cutoff=0)
            warn(f"{origin}: unknown setting {key}{nearest}")
            continue
        for twice in [key] * (key in values) + _repeated_keys(statement):
            warn(f"{origin}: line {statement.lineno}: {twice} is given twice, and the last counts")
        values[key] = tuple(value) if isinstance(value, list) else value
        if not isinstance(values[key], kinds[key]):
            raise FussError(f"{key} must be a {kinds[key].__name__}, not {quoted(value)}")
    if missing := [key for key in _REQUIRED if key not in values]:
        raise FussError(f"{', '.join(missing)} must be given")
    return values


def _repeated_keys(statement: ast.stmt) -> list[str]:
    keys = Counter(
        quoted(key.value)
        for node in ast.walk(statement)
        if isinstance(node, ast.Dict)
        for key in node.keys
        if isinstance(key, ast.Constant)
    )
    return [key for key, times in keys.items() if times > 1]


def _assignment(statement: ast.stmt) -> tuple[str, object]:
    problem = FussError(
        f"line {statement.lineno}: a device file holds only NAME = value lines, with pin names "
        'in quotes, such as NEOPIXEL = "GP22"'
    )
    match statement:
        case ast.Assign(targets=[ast.Name(id=key)], value=value):
            try:
                return key, ast.literal_eval(value)
            except (ValueError, TypeError) as error:
                raise problem from error
    raise problem
