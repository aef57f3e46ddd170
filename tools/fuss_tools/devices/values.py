"""Checks of each value in a device file, by itself."""

from typing import Any

from fuss_tools.devices.device import BUTTON_NAMES, Device
from fuss_tools.errors import FussError, quoted
from fuss_tools.typed_files import is_whole

_DISPLAY_PINS = ("sck", "mosi", "dc", "cs", "reset", "backlight")
_PANEL_OPTIONS = ("rowstart", "colstart", "rotation")


def check_values(device: Device) -> None:
    _check_screen(device.values)
    _check_controls(device.values)
    _check_pins(device)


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
        unless = "" if values.get("MONO") else "; a black-and-white one needs MONO = True"
        raise FussError(f"SCREEN must be (width, height), from {smallest} up to (320, 320){unless}")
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
    known = device.product.pins
    used: dict[object, str] = {}
    for pin in device.pins:
        if not isinstance(pin, str):
            raise FussError(f'{quoted(pin)} is not a pin name in quotes, such as "GP2"')
        if known and pin not in known:
            raise FussError(
                f"{device.board_id} has no pin {quoted(pin)}; it has {', '.join(known)}"
            )
        gpio = device.product.place(pin)
        if gpio in used:
            raise FussError(f"pin {quoted(pin)} is already used, as {quoted(used[gpio])}")
        used[gpio] = pin
