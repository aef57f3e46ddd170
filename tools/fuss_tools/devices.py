"""Device files, as the laptop sees them. They are read as data and never run."""

import ast
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import fuss_firmware
from fuss_tools.errors import FussError, did_you_mean, quoted, warn
from fuss_tools.typed_files import is_whole, read_text

DEFAULT_DEVICE = "pico-lcd13"
BUTTON_NAMES = ("up", "right", "down", "left", "a", "b", "x", "y", "info")

_SHIPPED = Path(fuss_firmware.__file__).parent / "devices"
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
_DISPLAY_PINS = ("sck", "mosi", "dc", "cs", "reset", "backlight")
_PANEL_OPTIONS = ("rowstart", "colstart", "rotation")


@dataclass(frozen=True)
class Screen:
    width: int
    height: int
    mono: bool


@dataclass(frozen=True)
class Device:
    name: str
    source: str = field(repr=False)
    values: dict[str, Any] = field(compare=False, repr=False)

    @property
    def board_id(self) -> str:
        return str(self.values["BOARD_ID"])

    @property
    def title(self) -> str:
        return str(self.values.get("TITLE", self.name))

    @property
    def bootloader(self) -> str:
        """How a person gets the RPI-RP2 drive to appear."""
        return str(self.values.get("BOOTLOADER", "Hold BOOTSEL while you plug the device in."))

    @property
    def screen(self) -> Screen:
        width, height = self.values["SCREEN"]
        return Screen(width, height, self.values.get("MONO", False))

    @property
    def buttons(self) -> dict[str, str]:
        """The button on each pin."""
        return dict(self.values["BUTTONS"])

    @property
    def pins(self) -> list[str]:
        """Every pin name that the file uses."""
        values = self.values
        singles = [
            values[key] for key in ("NEOPIXEL", "SPEAKER", "SPEAKER_ENABLE") if key in values
        ]
        groups = [*values.get("ENCODER", ()), *values.get("RGB_LED", ())]
        return [*self.buttons, *values.get("ST7789_PINS", {}).values(), *singles, *groups]


@cache
def known_pins() -> dict[str, dict[str, int]]:
    """For each CircuitPython board id that we know, the GPIO number behind each pin name."""
    return tomllib.loads(Path(__file__).with_name("pins.toml").read_text(encoding="utf-8"))


def _shipped_paths() -> dict[str, Path]:
    return {path.stem.replace("_", "-"): path for path in sorted(_SHIPPED.glob("[a-z]*.py"))}


def shipped_devices() -> list[Device]:
    return [find_device(name) for name in _shipped_paths()]


def find_device(name: str) -> Device:
    """A device that comes with the game, by name, or a maker's own file."""
    shipped = _shipped_paths()
    key = name.lower().replace("_", "-")
    if key in shipped:
        return parse_device(key, read_text(shipped[key]), name)
    if name.lower().endswith(".py") or Path(name).is_file():
        return parse_device(Path(name).stem, read_text(Path(name)), name)
    raise FussError(
        f"there is no device {quoted(name)}; choose from {', '.join(shipped)}, "
        "or give your own device file (see docs/devices.md)"
    )


def parse_device(name: str, source: str, origin: str) -> Device:
    """`origin` is what messages call the file."""
    try:
        device = Device(name, source, _read_values(source, origin))
        _check_screen(device.values)
        _check_controls(device.values)
        _check_pins(device)
    except FussError as error:
        raise FussError(f"{origin}: {error}") from error
    return device


def _read_values(source: str, origin: str) -> dict[str, Any]:
    try:
        module = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise FussError(f"not a device file: {error}") from error
    kinds = _REQUIRED | _OPTIONAL
    values = {}
    for statement in module.body[ast.get_docstring(module) is not None :]:
        key, value = _assignment(statement)
        if key not in kinds:
            nearest = did_you_mean(key, map(str.lower, kinds), cutoff=0)
            warn(f"{origin}: unknown setting {key}{nearest}")
            continue
        values[key] = tuple(value) if isinstance(value, list) else value
        if not isinstance(values[key], kinds[key]):
            raise FussError(f"{key} must be a {kinds[key].__name__}, not {quoted(value)}")
    if missing := [key for key in _REQUIRED if key not in values]:
        raise FussError(f"{', '.join(missing)} must be given")
    return values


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


def _check_names(key: str, given: list[Any], known: tuple[str, ...], needed: int = 0) -> None:
    """`given` may hold only `known` names, and must hold the first `needed` of them."""
    for name in given:
        if name not in known:
            raise FussError(f"{key}: {quoted(name)} is not one of {', '.join(known)}")
    if missing := [name for name in known[:needed] if name not in given]:
        raise FussError(f"{key} lacks {', '.join(missing)}")


def _check_screen(values: dict[str, Any]) -> None:
    size, smallest = values["SCREEN"], (128, 64) if values.get("MONO") else (240, 240)
    if len(size) != 2 or not all(
        is_whole(n, low, 320) for n, low in zip(size, smallest, strict=True)
    ):
        raise FussError(f"SCREEN must be (width, height), from {smallest} up to (320, 320)")
    if "ST7789_PINS" in values:
        _check_names("ST7789_PINS", list(values["ST7789_PINS"]), _DISPLAY_PINS, needed=4)
    panel = values.get("ST7789_PANEL", {})
    _check_names("ST7789_PANEL", list(panel), _PANEL_OPTIONS)
    if not all(is_whole(n, 0, 320) for n in panel.values()) or panel.get("rotation", 0) % 90:
        raise FussError("ST7789_PANEL takes whole numbers, and a rotation of 0, 90, 180 or 270")


def _check_controls(values: dict[str, Any]) -> None:
    needed = 9 if values.get("MONO") else 8
    _check_names("BUTTONS", list(values["BUTTONS"].values()), BUTTON_NAMES, needed)
    _check_names("KEY_LEDS", list(values.get("KEY_LEDS", ())), BUTTON_NAMES)
    for key, length in (("ENCODER", 2), ("RGB_LED", 3)):
        if len(values.get(key, range(length))) != length:
            raise FussError(f"{key} must name {length} pins")
    count = values.get("LED_COUNT", 0)
    if "NEOPIXEL" in values and not is_whole(count, 1, 64):
        raise FussError("LED_COUNT must say how many NeoPixels there are, from 1 to 64")
    if not all(is_whole(led, 0, count - 1) for led in values.get("KEY_LEDS", {}).values()):
        raise FussError("KEY_LEDS must give each button an LED, counted from 0, below LED_COUNT")
    if sorted(values.get("LED_ORDER", "GRB")) not in (sorted("RGB"), sorted("RGBW")):
        raise FussError('LED_ORDER must be an order of R, G and B, such as "GRB" or "GRBW"')
    if not all(isinstance(row, str) and row.isascii() for row in values.get("KEY_LEGEND", ())):
        raise FussError("KEY_LEGEND must be rows of plain letters in quotes")


def _check_pins(device: Device) -> None:
    """A board that we do not know has its pin names checked on the device instead."""
    known = known_pins().get(device.board_id)
    used: dict[object, str] = {}
    for pin in device.pins:
        if not isinstance(pin, str):
            raise FussError(f'{quoted(pin)} is not a pin name in quotes, such as "GP2"')
        if known is not None and pin not in known:
            raise FussError(
                f"{device.board_id} has no pin {quoted(pin)}; it has {', '.join(known)}"
            )
        gpio = known[pin] if known else pin
        if gpio in used:
            raise FussError(f"pin {quoted(pin)} is already used, as {quoted(used[gpio])}")
        used[gpio] = pin
