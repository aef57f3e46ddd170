"""Checks of each value in a device file, by itself."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from fuss_tools.devices.device import BUTTON_NAMES, Device
from fuss_tools.devices.panel_table import panel_rows
from fuss_tools.errors import quoted
from fuss_tools.files.reading import is_whole

SPI_PINS = ("sck", "mosi", "dc", "cs", "reset", "backlight")
I2C_PINS = ("sda", "scl", "reset")
NEEDED_BUTTONS = 6
SMALLEST_MONO, SMALLEST_COLOUR, LARGEST_SCREEN = (128, 64), (128, 128), 320
FASTEST_I2C, FASTEST_SPI = 1_000_000, 80_000_000


def value_problems(device: Device) -> Iterator[tuple[str, str]]:
    """Each with the key that it spoils."""
    checks: dict[str, Callable[[Device, Any], Iterable[str]]] = {
        "PANEL": _panel,
        "SCREEN": _screen,
        device.pins_key: _panel_pins,
        device.options_key: _panel_options,
        "BUTTONS": _buttons,
        "ENCODER": lambda _, pins: ["ENCODER must name 2 pins"] * (len(pins) != 2),
        "RGB_LED": lambda _, pins: ["RGB_LED must name 3 pins"] * (len(pins) != 3),
        "NEOPIXEL": _led_count,
        "LED_ORDER": _led_order,
        "KEY_LEDS": _key_leds,
        "KEY_LEGEND": _key_legend,
    }
    for key, check in checks.items():
        for problem in check(device, device.values[key]) if key in device.values else ():
            yield key, problem
    for key, pins in device.pins_by_key.items():
        for pin in pins:
            if not isinstance(pin, str):
                yield key, f'{quoted(pin)} is not a pin name in quotes, such as "GP2"'


def pin_problems(device: Device) -> Iterator[str]:
    """A board that we do not know has its pin names checked on the device instead."""
    known = device.product.pins
    used: dict[object, str] = {}
    for pin in filter(lambda pin: isinstance(pin, str), device.pins):
        gpio = device.product.place(pin)
        if known and pin not in known:
            yield f"{device.board_id} has no pin {quoted(pin)}; it has {', '.join(known)}"
        elif gpio in used:
            yield f"pin {quoted(pin)} is already used, as {quoted(used[gpio])}"
        used.setdefault(gpio, pin)


def _names(key: str, given: Sequence[Any], known: Sequence[str], needed: int = 0) -> Iterator[str]:
    """`given` may hold only `known` names, and must hold the first `needed` of them."""
    for name in given:
        if name not in known:
            yield f"{key}: {quoted(name)} is not one of {', '.join(known)}"
    if missing := [name for name in known[:needed] if name not in given]:
        yield f"{key} lacks {', '.join(missing)}"


def _panel(_: Device, name: str) -> Iterator[str]:
    return _names("PANEL", [name], list(panel_rows()))


def _screen(device: Device, size: tuple[Any, ...]) -> Iterator[str]:
    """A PANEL that we do not know might be a mono one."""
    mono = device.is_mono or device.values.get("PANEL") not in (None, *panel_rows())
    smallest = SMALLEST_MONO if mono else SMALLEST_COLOUR
    if len(size) != 2 or not all(
        is_whole(n, low, LARGEST_SCREEN) for n, low in zip(size, smallest, strict=True)
    ):
        unless = "" if mono else "; a black-and-white one needs MONO = True"
        largest = (LARGEST_SCREEN,) * 2
        yield f"SCREEN must be (width, height), from {smallest} up to {largest}{unless}"


def _panel_pins(device: Device, pins: dict[Any, Any]) -> Iterator[str]:
    known, needed = (I2C_PINS, 2) if device.is_on_i2c else (SPI_PINS, 3)
    return _names(device.pins_key, list(pins), known, needed)


def _panel_options(device: Device, options: dict[Any, Any]) -> Iterator[str]:
    key, switches = device.options_key, device.panel.switches
    fastest = FASTEST_I2C if device.is_on_i2c else FASTEST_SPI
    limits = {"rowstart": (0, 320), "colstart": (0, 320), "speed": (10_000, fastest)}
    limits |= {"address": (0x08, 0x77)} if device.is_on_i2c else {}
    yield from _names(key, list(options), ["rotation", *switches, *limits])
    for name, value in options.items():
        if name == "rotation" and not (is_whole(value, 0, 270) and value % 90 == 0):
            yield f"{key}: rotation must be 0, 90, 180 or 270"
        elif name in switches and not isinstance(value, bool):
            yield f"{key}: {name} must be True or False"
        elif name in limits and not is_whole(value, *limits[name]):
            yield "{}: {} must be a whole number from {:,} to {:,}".format(key, name, *limits[name])


def _buttons(_: Device, buttons: dict[Any, Any]) -> Iterator[str]:
    return _names("BUTTONS", list(buttons.values()), BUTTON_NAMES, NEEDED_BUTTONS)


def _led_count(device: Device, _: str) -> Iterator[str]:
    if not is_whole(device.values.get("LED_COUNT", 0), 1, 64):
        yield "LED_COUNT must say how many NeoPixels there are, from 1 to 64"


def _led_order(_: Device, order: str) -> Iterator[str]:
    if sorted(order) not in (sorted("RGB"), sorted("RGBW")):
        yield 'LED_ORDER must be an order of R, G and B, such as "GRB" or "GRBW"'


def _key_leds(device: Device, leds: dict[Any, Any]) -> Iterator[str]:
    yield from _names("KEY_LEDS", list(leds), BUTTON_NAMES)
    if not all(is_whole(led, 0, device.values.get("LED_COUNT", 0) - 1) for led in leds.values()):
        yield "KEY_LEDS must give each button an LED, counted from 0, below LED_COUNT"


def _key_legend(_: Device, rows: tuple[Any, ...]) -> Iterator[str]:
    if not all(isinstance(row, str) and row.isascii() for row in rows):
        yield "KEY_LEGEND must be rows of plain letters in quotes"
